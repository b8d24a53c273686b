"""A match on one page: every round, those that wait for the reader first."""

from datetime import date
from typing import NamedTuple

from flask import request
from werkzeug import Response

from lamapost_service.games import matches, tables
from lamapost_service.games.matches import MatchView
from lamapost_service.games.model.table import Board, Table
from lamapost_service.games.model.view_types import View
from lamapost_service.notifications.story import Ending
from lamapost_service.results import daily_results
from lamapost_service.web import live, rounds
from lamapost_service.web.play import chart, news, standing_orders, story
from lamapost_service.web.play.table import story_of, surroundings
from lamapost_service.web.play.table_forms import forms
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, open_to, private
from lamapost_service.web.visits import Visit, this_visit

# A round's own table has the longer story.
_MOST_MOVES = 15


class Round(NamedTuple):
    view: View
    own: standing_orders.Shown | None
    recent: news.Recent | None
    ending: Ending | None


@private.route("/matches/<match_id>", methods=GET_AND_POST)
@open_to("watchers")
def match(match_id: str) -> Response:
    visit = this_visit()
    if request.method == "POST":
        whole = matches.seen_by(visit.reader, _look(visit, match_id))
        # A form about one round names it. The others are about the match, through any round.
        game_id = request.form.get("game", rounds.leading(whole)["id"])
        if all(view["id"] != game_id for view in whole["games"]):
            raise tables.no_such_game()
        if answer := forms.submit(visit, game_id):
            return answer
    with visit.site.db.keeping():
        shown = _shown(visit, match_id)
    return page("match/match", **shown)


def _look(visit: Visit, match_id: str) -> Table:
    return matches.table_of(visit.site, visit.reader, match_id, request.args.get("invite_code"))


def _shown(visit: Visit, match_id: str) -> dict[str, object]:
    cursor = live.cursor(visit)
    table = _look(visit, match_id)
    whole = matches.seen_by(visit.reader, table)
    leading = rounds.leading(whole)
    board = table.board(leading["id"])
    told = story_of(visit, board, leading)
    shown = _rounds(visit, table, whole, told) if told and whole["status"] != "cancelled" else []
    daily = None
    if (day := leading["daily"]) and whole["status"] == "finished":
        daily = daily_results.get(visit.site, visit.player, visit.now, date.fromisoformat(day))
    return {
        "daily": daily,
        "bars": daily and chart.spread(daily),
        "shown_rounds": shown,
        "threshold": standing_orders.threshold_among([each.own for each in shown if each.own]),
        **surroundings(visit, board, leading, whole, cursor, told),
    }


def _rounds(visit: Visit, table: Table, whole: MatchView, told: story.Shown) -> list[Round]:
    """Those that run, the most urgent first, and then the others in the order of their ends."""
    views = whole["games"]
    events = news.events_of(visit, *table.running, *(each.board for each in told.new_endings))

    def recent(board: Board) -> news.Recent:
        return news.recent(visit, events[board.id], views[board.number], _MOST_MOVES)

    ended = [
        Round(
            views[ending.board.number],
            None,
            recent(ending.board) if ending in told.new_endings else None,
            ending,
        )
        for ending in told.endings
    ]
    running = [
        Round(view, standing_orders.shown(board, view), recent(board), None)
        for board, view in zip(table.boards, views, strict=True)
        if view["status"] == "active"
    ]
    return sorted(running, key=_urgency) + ended


def _urgency(each: Round) -> tuple[bool, str, bool]:
    """By deadline, so that a round which starts to wait queues behind the one being answered.

    Of the others, those that have a question ahead come first.
    """
    waits, asks = rounds.waits_for_reader(each.view), each.own and each.own.question
    return not waits, (each.view["deadline"] or "") if waits else "", not asks

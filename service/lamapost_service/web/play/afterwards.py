"""A finished game: its replay, the expert's review, the deal check and the record."""

from flask import request
from werkzeug import Response

from lamapost_engine import ONE_ROUND, QUIT, act, legal_actions
from lamapost_engine import replay as positions_of
from lamapost_engine.actions import parse_action
from lamapost_engine.match import LABELS
from lamapost_service.games import matches, views
from lamapost_service.games.model.events import RoundStartedEvent
from lamapost_service.games.model.view_types import View
from lamapost_service.results import records, reviews
from lamapost_service.web.play import news
from lamapost_service.web.rendering import download, page
from lamapost_service.web.routes import open_to, private
from lamapost_service.web.visits import this_visit
from lamapost_service.web.wording import gettext, narrator, outcome

_REVIEW_WAIT_SECONDS = 2


@private.get("/games/<game_id>/replay")
@open_to("watchers")
def replay(game_id: str) -> Response:
    """The position before one turn, with every hand open, and the move that led to it.

    With `end`, a turn that begins a round shows how the round before it ended instead.
    """
    visit = this_visit()
    view = views.get(visit.site, visit.reader, game_id)
    written = records.get(visit.site, visit.reader, game_id)
    positions = positions_of(written)
    starts = {each.round: each.turn for each in reversed(positions)}
    steps = [(each.turn, False) for each in positions]
    steps += [(turn, True) for turn in starts.values() if turn > 1]
    steps.sort(key=lambda step: (step[0], not step[1]))
    turn = min(max(request.args.get("turn", 1, int), 1), len(positions))
    at_end = "end" in request.args and (turn, True) in steps
    game, words, told = positions[turn - 1], narrator(view), []
    if at_end or game.history:
        taken = [action for each in written["rounds"] for action in each["actions"]][turn - 2]
        before = positions[turn - 2]
        if at_end:
            # These rules deal no next round.
            game = act(before._replace(rules=ONE_ROUND), parse_action(taken), taken["by"])
        move = game.history[-1]
        forced = move.by == "orders" and legal_actions(before) == (QUIT,)
        told.append(news.forced_quit(view, move.seat) if forced else words.move(move.to_json()))
        if game.finished:
            told.append(gettext("The round is over.") if at_end else outcome(view))
    else:
        began: RoundStartedEvent = {
            "type": "round_started",
            "round": game.round,
            "top_card": game.top_card,
            "to_move": game.to_move or 0,
        }
        told.append(words.event(began))
    queries = [f"?turn={number}{'&end' * is_end}" for number, is_end in steps]
    step = steps.index((turn, at_end))
    return page("replay", view=view, game=game, told=told, steps=queries, step=step, starts=starts)


@private.get("/games/<game_id>/review")
def review(game_id: str) -> Response:
    visit = this_visit()
    view = views.get(visit.site, visit.player, game_id)
    found = reviews.get(visit.site, visit.player, game_id, visit.now, _REVIEW_WAIT_SECONDS)
    return _show_review(view, found)


@private.get("/matches/<match_id>/review")
def match_review(match_id: str) -> Response:
    visit = this_visit()
    view = matches.get(visit.site, visit.player, match_id)["games"][0]
    found = reviews.of_table(visit.site, visit.player, view["id"], visit.now, _REVIEW_WAIT_SECONDS)
    return _show_review(view, found, whole_match=True)


def _show_review(
    view: View, review: reviews.Review | reviews.MatchReview | None, whole_match: bool = False
) -> Response:
    lessons = reviews.lessons(review["items"]) if review else []
    return page("review", view=view, review=review, lessons=lessons, whole_match=whole_match)


@private.get("/games/<game_id>/deal")
@open_to("watchers")
def deal(game_id: str) -> Response:
    visit = this_visit()
    view, fairness = views.get(visit.site, visit.reader, game_id), None
    if view["status"] == "finished":
        written = records.get(visit.site, visit.reader, game_id)
        # Raises unless the secret fits the commitment and every deck follows from it.
        positions_of(written)
        fairness = written["fairness"]
    match = matches.of(visit.site, visit.reader, view)
    return page("deal", view=view, match=match, fairness=fairness, labels=LABELS)


@private.get("/games/<game_id>/record")
@open_to("watchers")
def record(game_id: str) -> Response:
    visit = this_visit()
    return download(records.get(visit.site, visit.reader, game_id), f"lamapost-{game_id}.json")

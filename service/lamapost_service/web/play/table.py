"""The table: one page for a game that waits, runs or is over."""

from contextlib import suppress
from itertools import accumulate

from flask import flash, request, url_for
from werkzeug import Response

from lamapost_service.common.times import rfc3339
from lamapost_service.errors import ServiceError
from lamapost_service.games import event_log, listings, matches, views
from lamapost_service.games.matches import MatchView
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.table import Board
from lamapost_service.games.model.view_types import View, own_seat_in
from lamapost_service.invitations import organising
from lamapost_service.leagues import views as league_views
from lamapost_service.lobby import seating
from lamapost_service.site import Site
from lamapost_service.web import live, rounds, share_links
from lamapost_service.web.forms import see
from lamapost_service.web.play import chart, guidance, news, standing_orders, story
from lamapost_service.web.play.table_forms import forms
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, open_to, private
from lamapost_service.web.visits import Visit, this_visit
from lamapost_service.web.wording import gettext

_LATEST_MESSAGES = 12
# Keeps the page small when the messages are long.
_LATEST_CHARACTERS = 2000


@private.route("/games/<game_id>", methods=GET_AND_POST)
@open_to("watchers")
def table(game_id: str) -> Response:
    visit = this_visit()
    return forms.submit(visit, game_id) or _show(visit, game_id)


@private.get("/games/<game_id>/history")
@open_to("watchers")
def history(game_id: str) -> Response:
    """Everything that happened in one round, the present one unless another is named."""
    visit = this_visit()
    board = views.board_for(visit.site, visit.reader, game_id)
    view = views.seen_by(visit.reader, board)
    number = max(1, min(request.args.get("round", view["round"], int), view["round"]))
    lines = [
        line
        for line in news.history(news.events_of(visit, board)[board.id], view)
        if line.round == number
    ]
    return page("history", view=view, number=number, lines=lines)


@private.get("/games/<game_id>/cancel")
def before_cancelling(game_id: str) -> Response:
    visit = this_visit()
    view = views.get(visit.site, visit.player, game_id)
    if view["status"] != "waiting" or view["organiser"] != visit.player:
        return see(rounds.address_of(view))
    return page("table/cancel", view=view)


def _show(visit: Visit, game_id: str) -> Response:
    cursor = live.cursor(visit)
    board = _look(visit, game_id)
    view = views.seen_by(visit.reader, board)
    code = request.args.get("invite_code")
    if code and view["match"] and view["round"] and _admitted(visit, view):
        # The link names round A, but was shared for the whole match.
        for note in visit.notes:
            flash(note)
        return see(rounds.address_of(view))
    match = matches.seen_by(visit.reader, board.table) if view["match"] else None
    told = story_of(visit, board, view)
    recent = news.recent_on(visit, board, view) if told else None
    return page(
        "table/table",
        own=standing_orders.shown(board, view),
        recent=recent,
        repeats=_repeats(view, told, recent) if told and recent else [],
        chart=view["status"] == "finished" and not match and chart.plot(view),
        **surroundings(visit, board, view, match, cursor, told),
    )


def _repeats(view: View, told: story.Shown, recent: news.Recent) -> list[news.Line]:
    """The lines that the result or the news tell too. A match's round always shows its end."""
    in_news = {ending.round for ending in told.new_endings}
    return [
        line
        for line in recent.lines
        if line.type == "game_finished"
        or (line.type == "round_ended" and (view["match"] or line.round in in_news))
    ]


def story_of(visit: Visit, board: Board, view: View) -> story.Shown | None:
    return story.shown(visit, board.table) if _admitted(visit, view) else None


def surroundings(
    visit: Visit,
    board: Board,
    view: View,
    match: MatchView | None,
    cursor: str,
    told: story.Shown | None,
) -> dict[str, object]:
    """What a table and a match's page both show around the cards."""
    reader = visit.site, visit.reader, view["id"]
    talk = event_log.talk(*reader[:2], board.table) if _admitted(visit, view) else []
    latest = talk if "talk" in request.args else _latest(talk)
    own = view["you"] and views.private_of(board, board.table.seats[view["you"]["seat"]])
    organises = view["organiser"] == visit.reader
    rematch = _rematch(visit, view)
    return {
        "view": view,
        "match": match,
        "mine": view["you"] and own_seat_in(view),
        "league_name": view["league"] and league_views.name(*reader[:2], view["league"]),
        "admitted": _admitted(visit, view),
        "offers": _offers(*reader) if organises and view["status"] == "waiting" else [],
        "has_seat_for_you": view["status"] == "waiting"
        and not (organises or view["you"])
        and seating.has_seat_for(*reader, request.args.get("invite_code")),
        "private": own,
        "guides": guidance.shown(visit, match["games"] if match else [view]),
        "missed_at": own and rfc3339(own.missed_at),
        "as_of": rfc3339(visit.now),
        "rematch": rematch,
        "missed_rematch": view["rematch"]
        and not (rematch and rematch["you"])
        and seating.is_full(visit.site, view["rematch"]),
        # A spectator's feed does not carry this game, so their page polls.
        "cursor": cursor if view["you"] or (organises and not view["league"]) else "",
        "talk": latest,
        "story": told,
        "more_talk": len(latest) < len(talk),
        "elsewhere": [] if view["live"] else rounds.others(view, listings.all_due(*reader[:2])),
        "share_link": _share_link(visit, view),
    }


def _latest(talk: list[Event]) -> list[Event]:
    lengths = accumulate(len(each["text"]) for each in reversed(talk) if each["type"] == "message")
    fitting = sum(length <= _LATEST_CHARACTERS for length in lengths)
    return talk[-min(fitting, _LATEST_MESSAGES) :]


def _offers(site: Site, player_id: str, game_id: str) -> list[organising.Offer]:
    # The last seat may have been taken since the view was read.
    with suppress(ServiceError):
        return organising.offers(site, player_id, game_id)
    return []


def _rematch(visit: Visit, view: View) -> View | None:
    # Whoever has turned a private rematch down can no longer see it.
    with suppress(ServiceError):
        return views.get(visit.site, visit.reader, view["rematch"]) if view["rematch"] else None
    return None


def _admitted(visit: Visit, view: View) -> bool:
    """Someone who only holds the link to a private game sees its seats, and no more."""
    return bool(view["you"]) or view["visibility"] == "public" or view["organiser"] == visit.reader


def _look(visit: Visit, game_id: str) -> Board:
    """Whoever comes too late by a share link is told so."""
    code = request.args.get("invite_code")
    shared = seating.look_by_code(visit.site, game_id, code)
    closed = share_links.why_closed(shared) if shared else None
    try:
        board = views.board_for(visit.site, visit.reader, game_id, code)
    except ServiceError:
        if closed:
            raise ServiceError("no_free_seat", closed) from None
        raise
    if closed and not board.table.seat_of(visit.reader) and not visit.errors:
        visit.notes.append(gettext(closed))
    return board


def _share_link(visit: Visit, view: View) -> str | None:
    if "invite_code" not in view or all(seat["state"] != "open" for seat in view["seats"]):
        return None
    # With no address set, the one that this browser used is the best guess at a friend's.
    base = visit.site.settings.base_url or request.url_root.rstrip("/")
    path = url_for("private.table", game_id=view["id"], invite_code=view["invite_code"])
    return base + path.removeprefix(request.script_root)

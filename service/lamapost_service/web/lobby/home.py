"""The first page: a player's games, the most urgent first, or a welcome for a stranger."""

import re
from typing import NamedTuple

from flask import request
from werkzeug import Response

from lamapost_engine.rules import CLASSIC, MAX_ENDS_AT, MIN_ENDS_AT
from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.games import listings, views
from lamapost_service.games.model.table import Board, Table
from lamapost_service.games.model.view_types import View
from lamapost_service.leagues import views as league_views
from lamapost_service.notifications.story import Standing, Story
from lamapost_service.results import daily_results
from lamapost_service.web import live, share_links
from lamapost_service.web.account.entrance import next_page
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import public
from lamapost_service.web.visits import Visit, this_visit

_SHORT_LIST = 10


class Row(NamedTuple):
    """A table, and the board that stands for it."""

    view: View
    standing: Standing | None
    # How many of its boards wait for the reader, and how many are finished.
    due: int
    done: int
    winners: list[int]
    ended_at: str | None


@public.get("/")
def home() -> Response:
    visit = this_visit()
    if not visit.signed_in:
        return page("welcome", greeting=None)
    cursor = live.cursor(visit)
    reader = visit.site, visit.player
    most_urgent: dict[str, Board] = {}
    for board in listings.waiting_boards(*reader):
        most_urgent.setdefault(board.table.id, board)
    invitations = listings.tables(*reader, invited=True, limit=paging.MOST)
    running = listings.under_way(*reader, request.args.get("begun_before"), paging.MOST)
    lobby = listings.tables(*reader, open=True)
    to_watch = listings.tables(*reader, status="active", public=True, limit=_SHORT_LIST)
    finished = listings.finished(*reader, request.args.get("after"), _SHORT_LIST)
    return page(
        "home",
        cursor=cursor,
        daily=daily_results.get(*reader, visit.now),
        due=[_row(visit, board) for board in most_urgent.values()],
        due_count=len(listings.all_due(*reader)),
        invitations=_rows(visit, invitations["items"]),
        running={**running, "items": _rows(visit, running["items"])},
        leagues=league_views.listing(visit.site, visit.player, running=True)["items"],
        lobby=_rows(visit, _of_others(visit, lobby["items"])),
        to_watch=_rows(visit, _of_others(visit, to_watch["items"])),
        finished={**finished, "items": _rows(visit, finished["items"])},
    )


@public.get("/rules")
def rules() -> Response:
    # A share link or an invitation led here, and its seat must not be lost.
    back = next_page()
    back = back if back and re.search("invit|/welcome/", back) else None
    shared = share_links.followed_game(this_visit())
    ends_at = shared["ends_at"] if shared else request.args.get("ends_at", type=int)
    if not (ends_at and MIN_ENDS_AT <= ends_at <= MAX_ENDS_AT):
        ends_at = CLASSIC.ends_at
    return page("rules", back_to=back, ends_at=ends_at)


def _rows(visit: Visit, tables: list[Table]) -> list[Row]:
    """Round A may be over while the others run on."""
    return [_row(visit, next(iter(table.running), table.first)) for table in tables]


def _row(visit: Visit, board: Board) -> Row:
    table = board.table
    return Row(
        views.seen_by(visit.player, board),
        Story(visit.locale, table, table.seat_of(visit.player)).standing(),
        len(table.waiting_for(visit.player)),
        sum(each.status == "finished" for each in table.boards),
        table.winners,
        rfc3339(table.finished_at),
    )


def _of_others(visit: Visit, tables: list[Table]) -> list[Table]:
    return [table for table in tables if visit.player not in table.followers]

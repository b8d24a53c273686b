"""Which of a game's notices become pushes, and when. The words are chosen when one is sent."""

from collections.abc import Iterator

from lamapost_service.games.table import NoticeKind, Table
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.payloads import PushKind, PushPayload
from lamapost_service.notifications import gathering
from lamapost_service.site import Site

_PUSHED: dict[NoticeKind, PushKind] = {
    "invitation": "invitation",
    "turn": "turn",
    "reminder": "reminder",
    "missed_turn": "missed_turn",
    "lost_seat": "missed_turn",
    "handed_over": "missed_turn",
    "result": "result",
}


def jobs_for(site: Site, table: Table, now: float) -> Iterator[Job[PushPayload]]:
    for notice in table.new_notices:
        seat, board, kind = notice.seat, notice.board, _PUSHED.get(notice.kind)
        if not (kind and seat.player_id and seat.person and seat.person.has_push):
            continue
        # A waiting turn is noticed at every change to its game, and announced at only one.
        if kind == "turn" and all(each.seq != board.turn_event for each in board.new_events):
            continue
        due_at = now + (gathering.hold(site, table, now) if kind == "turn" else 0)
        yield Job("push", due_at, board.id, notice.turn, seat.player_id, {"kind": kind})

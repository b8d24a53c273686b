"""Which of a game's notices become mail, and when. What it says is decided when it is sent."""

from collections.abc import Iterator

from lamapost_service.accounts import tickets
from lamapost_service.games.seat import Seat
from lamapost_service.games.table import Board, Notice, Table
from lamapost_service.jobs import notices
from lamapost_service.jobs.job import Job, MailJob, kind_of_mail_job
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.notifications import gathering
from lamapost_service.site import Site

# What `gathering` knows mail by.
CHANNEL = "mail"


def jobs_for(site: Site, table: Table, now: float) -> Iterator[MailJob]:
    for notice in table.new_notices:
        seat, board = notice.seat, notice.board
        if notice.kind == "turn":
            due_at = _turn_mail_due(site, board, seat, now)
        elif not (seat.address or (seat.person and seat.person.mail_to)):
            due_at = None
        elif notice.kind in ("missed_turn", "lost_seat"):
            # In a match, the other deadlines of that moment pass first.
            due_at = now + gathering.hold(site, table, now)
        else:
            due_at = now
        if notice.invitation:
            about_it: MailPayload = {**_payload(notice), "invitation": notice.invitation}
            asked = notices.Notice(about_it, seat.player_id, board.id, None, notice.invitation)
            notices.store(site, asked, now)
        elif due_at is not None:
            said = _payload(notice)
            job = Job(kind_of_mail_job(said), due_at, board.id, notice.turn, seat.player_id, said)
            if notice.kind == "turn" and board.clock:
                board.clock.mail_job = job.id
            yield job
    for told, about in table.new_organiser_notices if table.organiser.mail_to else ():
        data: MailPayload = {"kind": told} if about is None else {"kind": told, "freed": about}
        yield Job("mail", now, table.id, None, table.organiser_id, data)
    if table.status == "finished":
        yield from _talk_after_the_game(site, table, now)


def leaves_the_table(site: Site, table: Table, seat: Seat) -> float:
    """When someone who has moved on the web, or through the API, is taken to have gone."""
    return (seat.acted_at or 0) + gathering.longest_hold(site, table)


def _payload(notice: Notice) -> MailPayload:
    number = notice.seat.seat
    match notice.kind:
        case "missed_turn" | "lost_seat":
            return {"kind": "stand_in", "seat": number, "kept": notice.kind == "lost_seat"}
        case "handed_over":
            return {"kind": "stand_in", "seat": number, "kept": True, "handed_over": True}
        case kind:
            return {"kind": kind, "seat": number}


def _turn_mail_due(site: Site, board: Board, seat: Seat, now: float) -> float | None:
    """A waiting turn is noticed at every change to its game.

    It gets a job once, and again when its player's address or choice of mail changes. Such a job
    sends nothing if a mail about the turn has gone to that address already.
    """
    assert seat.person is not None and board.clock is not None
    table = board.table
    clock, address, choice = board.clock, seat.person.mail_to, seat.mail or seat.person.mail
    if clock.mailed and clock.mailed_as is None:
        # Version 1.0.0 started this turn, and did not note where its mail went.
        clock.mailed = choice != "digest" and tickets.takes_replies(
            site, str(seat.player_id), board.id, board.started.turn, address
        )
    if clock.mailed_to not in (None, address):
        # The mail may have bounced, and the tokens of an address end with it.
        gathering.forget_turn(site, CHANNEL, board)
    if clock.mailed_to not in (None, address) or clock.mailed_as not in (None, choice):
        clock.mailed = False
    clock.mailed_to, clock.mailed_as = address, choice
    if address is None or choice == "none":
        clock.mailed = False
        return None
    if clock.mailed:
        return None
    clock.mailed = True
    return max(now + gathering.hold(site, table, now), leaves_the_table(site, table, seat))


def _talk_after_the_game(site: Site, table: Table, now: float) -> Iterator[MailJob]:
    """No turn mail will carry it, so it has a mail of its own, held so that more can join it."""
    due_at = now + site.settings.mail_delay_seconds
    for numbered in table.first.new_events:
        if (event := numbered.event)["type"] == "message":
            for seat in table.people:
                if seat.seat != event["seat"] and seat.person and seat.person.mail_to:
                    data: MailPayload = {"kind": "talk", "seat": seat.seat, "event": numbered.seq}
                    yield Job("mail", due_at, table.id, None, seat.player_id, data)

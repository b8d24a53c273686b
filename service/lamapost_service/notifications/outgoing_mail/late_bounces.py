"""A mail that our server took, and that has come back since."""

import logging
import math
import re
from collections.abc import Iterator
from typing import NamedTuple, cast

import sqlalchemy as sa

from lamapost_service.accounts import addresses, mail_failures
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.common.times import DAY, HOUR
from lamapost_service.common.values import MailFailureCause
from lamapost_service.games import absence, participation, player_changes, tables, timekeeping
from lamapost_service.games.model.events import ActionEvent
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.jobs import notices, queue
from lamapost_service.jobs.job import Job
from lamapost_service.notifications.outgoing_mail import health, refusals, untold_turns
from lamapost_service.site import Site
from lamapost_service.store import counts, people
from lamapost_service.store.models import EventRow, InvitationRow, OutcomeRow

log = logging.getLogger(__name__)

# Each wait before a turn is mailed again is as long as all before it, within these limits.
SHORTEST_WAIT, LONGEST_WAIT = HOUR / 4, 12 * HOUR
# A player may run any other server themselves, and have it say what they like.
_LARGE_PROVIDER = re.compile(
    r"(?:.*\.)?(?:(?:google|googlemail|outlook|icloud|messagingengine)\.com|yahoodns\.net"
    r"|gmx\.net|web\.de|protonmail\.ch)"
)
_TOKEN = re.compile(r"\+[a-z2-7]{26}@", re.IGNORECASE)


class Report(NamedTuple):
    # Of the mail that came back. Its game and turns are known if the report holds its headers.
    mail_token: MailToken
    kind: str
    sent_at: float | None
    reason: str
    dead: bool
    delayed: bool
    refused_by: str | None
    # Whether our own mail system wrote it. No other report holds a clock.
    genuine: bool


def take(site: Site, report: Report, now: float) -> None:
    """Call this in a transaction."""
    player_id, address = report.mail_token.player_id, str(report.mail_token.address)
    if player_id and people.get(site.db, player_id, lock=True).deleted_at:
        return
    cause, said = _cause(report), mail_failures.one_line(_TOKEN.sub("@", report.reason))
    log.warning("a mail has come back (%s): %s", cause, _without(address, said))
    counts.add_one(site.db, "bounces")
    health.note_received(site, now)
    mail_failures.note(site, player_id, address, cause, said, now, late=cause != "dead")
    if cause == "dead":
        addresses.mute(site, address, "bounced", now)
    elif report.kind in notices.INVITATIONS and not report.delayed:
        _fail_invitations(site, report.mail_token)
    if cause == "blocked":
        health.note_blocked(site, address, _without(address, said), now)
        if player_id and people.get(site.db, player_id).mail_to:
            _hold_clocks(site, player_id, report, now)


def _cause(report: Report) -> MailFailureCause:
    if report.dead:
        return "dead"
    if report.genuine and refusals.distrusts_us(report.reason):
        return "blocked"
    if refusals.is_closed_mailbox(report.reason):
        return "full"
    return "deferred" if report.delayed else "refused"


def _without(address: str, said: str) -> str:
    return re.sub(re.escape(address), "…", said, flags=re.IGNORECASE)


def _fail_invitations(site: Site, mail_token: MailToken) -> None:
    theirs = InvitationRow.key == str(mail_token.address).lower()
    if mail_token.player_id:
        theirs |= InvitationRow.player_id == mail_token.player_id
    here = {"league_id": mail_token.league_id, "game_id": mail_token.game_id}
    mails = sa.select(InvitationRow.mail_id).where(theirs)
    mails = mails.filter_by(**{name: value for name, value in here.items() if value})
    failed = sa.update(OutcomeRow).where(OutcomeRow.job_id.in_(mails))
    site.db.execute(failed.values(status="failed", reason="refused"))


def _hold_clocks(site: Site, player_id: str, report: Report, now: float) -> None:
    if report.kind not in ("turn", "reminder", "digest", ""):
        return
    of_one = report.kind != "digest" and report.mail_token.game_id
    games = [of_one] if of_one else sorted(player_changes.games_of(site, player_id, "active"))
    sent_at = min(now, report.sent_at or now)
    is_sure = _is_surely_ours(site, player_id, report, now)
    for game_id in games:
        with tables.change(site, game_id, now) as table:
            seat = table.seat_of(player_id)
            if table.status != "active" or seat is None:
                continue
            patience = timekeeping.LONGEST_MAIL_WAIT if is_sure else untold_turns.patience(table)
            for board in _untold(site, table, seat, report, sent_at):
                _hold(site, board, report, sent_at, patience, now)
            is_news = report.kind == "turn" or (report.kind == "digest" and _by_digest(seat))
            if is_news and sent_at < (seat.missed_at or 0) <= sent_at + patience:
                _forgive(table, seat, now)
                # Or a player's own server could let the stand-in earn their score.
                if is_sure:
                    _make_up(site, table, seat, sent_at, now)


def _is_surely_ours(site: Site, player_id: str, report: Report, now: float) -> bool:
    """Whether someone other than the player's own server says so."""
    if report.refused_by == "" or _LARGE_PROVIDER.fullmatch(report.refused_by or ""):
        return True
    domain = str(report.mail_token.address).rpartition("@")[2].lower()
    others = (each for who, each in mail_failures.failing(site, now).items() if who != player_id)
    return any(
        each.cause == "blocked" and not each.address.lower().endswith(f"@{domain}")
        for each in others
    )


def _untold(
    site: Site, table: Table, seat: Seat, report: Report, sent_at: float
) -> Iterator[Board]:
    """The waiting turns of which the mail was the first word."""
    token = report.mail_token
    for board in table.waiting_for(str(seat.player_id)):
        # A mail's date has whole seconds.
        if board.clock is None or board.clock.started >= sent_at + 1:
            continue
        if report.kind == "digest":
            is_new = board.clock.mail_stuck_since or board.clock.started > sent_at - DAY
            if _by_digest(seat) and is_new:
                yield board
            continue
        shown = token.turns.get(str(board.label)) if token.turns else token.turn
        if token.game_id and shown != board.started.turn:
            continue
        if report.kind != "reminder" or _came_with_reminder(site, board):
            yield board


def _by_digest(seat: Seat) -> bool:
    return (seat.mail or (seat.person and seat.person.mail)) == "digest"


def _came_with_reminder(site: Site, board: Board) -> bool:
    keys = [board.notice_key("turn"), board.notice_key("reminder")]
    told = OutcomeRow.notice_id.in_(keys), OutcomeRow.channel == notices.MAIL
    return len(set(site.db.all(sa.select(OutcomeRow.job_id).where(*told)))) == 1


def _hold(
    site: Site, board: Board, report: Report, sent_at: float, patience: float, now: float
) -> None:
    """The clock stands still until the turn is mailed again."""
    clock = board.clock
    assert clock is not None
    first_mail = max(clock.started, sent_at) if report.sent_at else clock.started
    since = clock.mail_stuck_since = clock.mail_stuck_since or first_mail
    if report.delayed:
        again_at = now
    elif _by_digest(board.mover):
        again_at = sent_at + DAY * max(1, math.ceil((now - sent_at) / DAY))
    else:
        again_at = now + min(max(now - since, SHORTEST_WAIT), LONGEST_WAIT)
    again_at = min(again_at, since + patience)
    clock.stop(clock.started, again_at)
    timekeeping.catch_up(site, board, now)
    if again_at > now and not _by_digest(board.mover):
        key = board.notice_key("turn")
        untold = sa.update(OutcomeRow).filter_by(notice_id=key, channel=notices.MAIL)
        site.db.execute(untold.values(status="dropped", reason="bounced"))
        about = board.id, board.started.turn, board.mover.player_id
        queue.add(
            site, [Job("mail", again_at, *about, {"channel": notices.MAIL}, notice_id=key)], now
        )


def _forgive(table: Table, seat: Seat, now: float) -> None:
    """The stand-in's move stands, but a turn that was never told does not cost the seat."""
    if table.hold in (None, "asleep"):
        absence.show_up(table, seat, now)
    else:
        absence.forget_misses(seat)


def _make_up(site: Site, table: Table, seat: Seat, since: float, now: float) -> None:
    """Nor does it cost spare time, a rating or a league's score."""
    for board in table.boards:
        later = sa.select(EventRow.data).filter_by(game_id=board.id, type="action")
        events = cast(list[ActionEvent], site.db.all(later.where(EventRow.at > since)))
        moves = [event["action"] for event in events]
        if count := sum((move["seat"], move["by"]) == (seat.seat, "stand_in") for move in moves):
            participation.excuse(seat, count)
            # A missed deadline takes all of it, and how much that was is not kept.
            board.of(seat).bank_used = 0
            timekeeping.catch_up(site, board, now)

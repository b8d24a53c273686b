"""How much mail a player can have sent to people who did not ask for it.

Each mail is counted in the database as it is sent, so the count is the same in every process and
outlasts a restart. Invitations never use up the allowance for confirmations.
"""

import logging
import math
from collections import Counter

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_service.common.times import DAY
from lamapost_service.common.values import UnaskedKind, UnaskedState
from lamapost_service.jobs import notices, queue
from lamapost_service.jobs.job import MailJob
from lamapost_service.jobs.notices import Notice
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import (
    AddressRow,
    JobRow,
    LeagueRow,
    MemberRow,
    SeatRow,
    UnaskedMailRow,
)
from lamapost_service.store.prepared import Prepared

log = logging.getLogger(__name__)

# All of these are for 24 hours.
TO_STRANGERS_WITHOUT_ADDRESS, TO_STRANGERS = 10, 100
CONFIRMATIONS = 10
TO_A_MAILBOX = 10
FROM_A_STRANGER = 5

# Long enough for the rest of a large invitation to be held too, so that one mail tells of it all.
_TELL_AFTER_SECONDS = 60
_WAITING = sa.select(UnaskedMailRow.job_id).join(JobRow, JobRow.id == UnaskedMailRow.job_id)


def know_each_other(site: Site, sender_id: str, player_id: str | None) -> bool:
    """Whether they have sat at one table, or the player has joined a league of the sender's."""
    theirs = aliased(SeatRow)
    shared = sa.select(SeatRow.game_id).join(theirs, theirs.game_id == SeatRow.game_id)
    shared = shared.where(SeatRow.player_id == sender_id, theirs.player_id == player_id)
    joined = sa.select(MemberRow.id).filter_by(player_id=player_id, state="joined").join(LeagueRow)
    return player_id is not None and bool(
        site.db.first(shared.where(SeatRow.state == "joined", theirs.state == "joined"))
        or site.db.first(joined.where(LeagueRow.organiser_id == sender_id))
    )


def admit(
    site: Site,
    job: MailJob,
    kind: UnaskedKind,
    sender_id: str,
    address: str,
    now: float,
    wanted: bool = True,
) -> bool:
    """Count a mail, and say whether it may go. Raises `Later` if it has to wait.

    One that is not `wanted` never goes. It counts against its sender, but not against the mailbox.
    """
    if people.get(site.db, sender_id).disabled_at:
        return False
    wanted = wanted and not people.has_blocked_at(site.db, address, sender_id)
    if not site.settings.rate_limits:
        return wanted
    mailbox = site.sign("mailbox", people.mailbox(address)).hex()
    mail = UnaskedMailRow(job_id=job.id, sender_id=sender_id, mailbox=mailbox, kind=kind)
    with site.db.write():
        people.get(site.db, sender_id, lock=True)
        goes_at = _count(site, mail, wanted, now)
    if goes_at is not None and goes_at > now:
        raise queue.Later(goes_at)
    return wanted and goes_at is not None


def left(site: Site, sender_id: str, now: float) -> float:
    """How many more strangers the player can have mailed today."""
    if not site.settings.rate_limits:
        return math.inf
    most = TO_STRANGERS if _has_address(site, sender_id) else TO_STRANGERS_WITHOUT_ADDRESS
    sent = _sent_by(site, sender_id, now)
    # One confirmation is taken to have gone to the player's own mailbox.
    return max(0, most - sent["stranger"] - max(0, sent["confirm"] - 1))


def held(site: Site, player_id: str) -> set[str]:
    """The ids of the player's mails that wait for the operator."""
    return {each for (each,) in site.db.rows(_HELD, player=player_id)}


def held_by_sender(site: Site) -> Counter[str]:
    senders = _WAITING.with_only_columns(UnaskedMailRow.sender_id)
    return Counter(site.db.all(senders.where(UnaskedMailRow.state == "held")))


def allow(site: Site, player_id: str, now: float) -> int:
    """Let the player's held invitations go. Gives how many they are."""
    with site.db.write():
        people.get(site.db, player_id, lock=True)
        these = UnaskedMailRow.job_id.in_(_wake_held(site, player_id, now))
        return site.db.execute(sa.update(UnaskedMailRow).where(these).values(state="allowed"))


def note_confirmation(site: Site, player_id: str, now: float) -> None:
    """Call this just before an address is confirmed. With the first, held mail is judged anew."""
    if not _has_address(site, player_id):
        these = UnaskedMailRow.job_id.in_(_wake_held(site, player_id, now))
        site.db.execute(sa.delete(UnaskedMailRow).where(these))


def _count(site: Site, mail: UnaskedMailRow, wanted: bool, now: float) -> float | None:
    """When the mail may go, or None if it never may."""
    state = site.db.first(sa.select(UnaskedMailRow.state).filter_by(job_id=mail.job_id))
    if state == "sent":
        return now
    to_mailbox = site.db.all(_sent(now).filter_by(mailbox=mail.mailbox, kind=mail.kind))
    if mail.kind == "confirm" and _sent_by(site, mail.sender_id, now)["confirm"] >= CONFIRMATIONS:
        return None
    is_limited = mail.kind == "stranger" and state != "allowed"
    if is_limited and (state == "held" or not left(site, mail.sender_id, now)):
        if state is None:
            _tell_of_holding(site, mail.sender_id, now)
        _store(site, mail, "held", now)
        # The job is dropped at a later try if its invitation has ended by then.
        return now + DAY
    own = sum(each.sender_id == mail.sender_id for each in to_mailbox)
    if not wanted or own >= (TO_A_MAILBOX if mail.kind == "known" else FROM_A_STRANGER):
        if mail.kind == "stranger":
            mail.mailbox = ""
            _store(site, mail, "sent", now)
        return None
    # The last places are for each sender's first mail, so a few accounts cannot take them all.
    if mail.kind != "known" and len(to_mailbox) >= (FROM_A_STRANGER if own else TO_A_MAILBOX):
        return min(each.at for each in to_mailbox) + DAY
    _store(site, mail, "sent", now)
    return now


def _sent(now: float) -> sa.Select[UnaskedMailRow]:
    return sa.select(UnaskedMailRow).filter_by(state="sent").where(UnaskedMailRow.at > now - DAY)


def _sent_by(site: Site, sender_id: str, now: float) -> Counter[str]:
    kinds = _sent(now).with_only_columns(UnaskedMailRow.kind)
    return Counter(site.db.all(kinds.where(UnaskedMailRow.sender_id == sender_id)))


def _store(site: Site, mail: UnaskedMailRow, state: UnaskedState, now: float) -> None:
    values = {"mailbox": mail.mailbox, "kind": mail.kind, "state": state, "at": now}
    insert = site.db.upsert(UnaskedMailRow).values(
        job_id=mail.job_id, sender_id=mail.sender_id, **values
    )
    site.db.execute(insert.on_conflict_do_update(index_elements=["job_id"], set_=values))


def _tell_of_holding(site: Site, player_id: str, now: float) -> None:
    if not held(site, player_id):
        log.warning("invitations are held: `lamapost players allow-mail %s` sends them", player_id)
        telling = Notice({"kind": "invitations_held"}, player_id)
        notices.store(site, telling, now, {notices.MAIL: now + _TELL_AFTER_SECONDS})


_HELD = Prepared(
    _WAITING.where(
        UnaskedMailRow.sender_id == sa.bindparam("player"), UnaskedMailRow.state == "held"
    )
)


def _wake_held(site: Site, player_id: str, now: float) -> list[str]:
    if job_ids := sorted(held(site, player_id)):
        idle = sa.update(JobRow).where(JobRow.id.in_(job_ids), JobRow.lease.is_(None))
        site.db.execute(idle.values(due_at=now, wake_at=now))
    return job_ids


def _has_address(site: Site, player_id: str) -> bool:
    confirmed = AddressRow.player_id == player_id, AddressRow.confirmed_at.is_not(None)
    return site.db.first(sa.select(AddressRow.key).where(*confirmed)) is not None

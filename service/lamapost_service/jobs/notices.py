"""Notices: what someone should be told, and how that ended on each channel.

A notice is stored once, with a job for each of its channels. `notifications` runs those jobs.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.common.values import JobKind, NoticeStatus
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import AnyJob, Job, MailJob
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.site import Site
from lamapost_service.store.database import Database, new_id, once_per_dialect
from lamapost_service.store.models import JobRow, NoticeRow, OutcomeRow
from lamapost_service.store.prepared import Prepared, insert_rows

MAIL = "mail"
_COLUMNS = tuple(NoticeRow.__table__.c.keys())
INVITATIONS = ("invitation", "league_invitation", "welcome")


@dataclass(frozen=True)
class Notice:
    data: MailPayload
    # None for someone who has no account.
    player_id: str | None = None
    # The board, which for the table as a whole is the first.
    game_id: str | None = None
    turn: int | None = None
    # What pages find its outcome by, such as an invitation's id.
    subject: str | None = None
    # A second notice with the same key is ignored.
    key: str = field(default_factory=new_id)


class Outcome(NamedTuple):
    status: NoticeStatus
    reason: str | None = None


def store(
    site: Site,
    notice: Notice,
    now: float,
    due: dict[str, float] | None = None,
    again: bool = False,
) -> None:
    """Call this in the transaction of the change. `due` is by channel, and by default mail now.

    With `again`, a notice that is already stored gets new jobs all the same.
    """
    store_all(site, [(notice, {MAIL: now} if due is None else due)], now, again)


def store_all(
    site: Site, all_due: Sequence[tuple[Notice, dict[str, float]]], now: float, again: bool = False
) -> None:
    """The notices of one change and their jobs, in two statements."""
    once_each = {notice.key: (notice, due) for notice, due in reversed(all_due)}
    wanted = list(reversed(once_each.values()))
    rows = [itemgetter(*_COLUMNS)(_row(notice, now)) for notice, _ in wanted]
    with site.db.write() as connection:
        added = set(insert_rows(connection, NoticeRow, _COLUMNS, rows, unless_stored=True))
        new = (_jobs(notice, due) for notice, due in wanted if again or notice.key in added)
        queue.add_new(site, list(chain.from_iterable(new)), now)


def _row(notice: Notice, now: float) -> dict[str, object]:
    return {**vars(notice), "id": notice.key, "kind": notice.data["kind"], "created_at": now}


def _jobs(notice: Notice, due: dict[str, float]) -> list[AnyJob]:
    kind, about = notice.data["kind"], (notice.game_id, notice.turn, notice.player_id)
    return [
        Job(_job_kind(name, kind), at, *about, {"channel": name}, notice_id=notice.key)
        for name, at in due.items()
    ]


def data_of(site: Site, notice_id: str | None) -> MailPayload | None:
    data: MailPayload | None = site.db.value(_DATA, id=notice_id)
    return data


def outcomes(site: Site, subjects: Collection[str], channel: str = MAIL) -> dict[str, Outcome]:
    """How the latest notice about each subject has fared. A subject with none is left out."""
    its = (OutcomeRow.notice_id == NoticeRow.id) & (OutcomeRow.channel == channel)
    query = sa.select(NoticeRow.subject, OutcomeRow.status, OutcomeRow.reason)
    query = query.outerjoin(OutcomeRow, its).where(NoticeRow.subject.in_(subjects))
    with site.db.read() as connection:
        rows = connection.execute(query.order_by(NoticeRow.created_at))
        return {str(about): Outcome(status or "pending", reason) for about, status, reason in rows}


def claim(site: Site, notice_ids: Iterable[str], channel: str, job_id: str) -> set[str]:
    """Take the notices that no other job has told or is telling. Gives those that this job has."""
    mine = {"by_channel": channel, "by_job": job_id}
    with site.db.write() as connection:
        taking = (
            _claim(site.db).run(connection, mine | {"id": each}) for each in sorted(notice_ids)
        )
        return {notice_id for rows in taking for (notice_id,) in rows}


@once_per_dialect
def _claim(db: Database) -> Prepared:
    channel, job_id = (sa.bindparam(name, type_=sa.Text) for name in ("by_channel", "by_job"))
    pending = sa.literal_column("'pending'", sa.Text)
    stored = sa.select(NoticeRow.id, channel, job_id, pending).where(_THE_NOTICE)
    insert = db.upsert(OutcomeRow).from_select(["notice_id", "channel", "job_id", "status"], stored)
    new = insert.excluded
    taking = insert.on_conflict_do_update(
        index_elements=["notice_id", "channel"],
        set_={"job_id": new.job_id, "status": new.status, "reason": new.reason},
        where=(OutcomeRow.job_id == new.job_id) | (OutcomeRow.status == "dropped"),
    )
    return Prepared(taking.returning(OutcomeRow.notice_id))


def end(site: Site, job: MailJob, channel: str, outcome: Outcome) -> None:
    """Give an outcome to a job's own notice, and to all that its message carried."""
    with site.db.write(short=True):
        if "batch" not in job.data and "part_of" not in job.data:
            claim(site, [str(job.notice_id)], channel, job.id)
        record(site, job.data.get("part_of", job.id), outcome)
        if "address" in job.data:
            # So that no address outlasts its mail.
            bare = sa.update(NoticeRow).filter_by(id=job.notice_id)
            site.db.execute(bare.values(data={"kind": job.data["kind"]}))


def record(site: Site, job_id: str, outcome: Outcome) -> None:
    with site.db.write() as connection:
        _RECORD.run(connection, {"job": job_id, **outcome._asdict()})


def claimed_by(site: Site, job_id: str) -> list[str]:
    return site.db.all(sa.select(OutcomeRow.notice_id).filter_by(job_id=job_id))


def of(site: Site, player_id: str, kind: str, game_id: str) -> list[str]:
    about = {"player_id": player_id, "kind": kind, "game_id": game_id}
    return site.db.all(sa.select(NoticeRow.id).filter_by(**about))


def forget(site: Site, player_id: str, addresses: Collection[str]) -> None:
    """Delete a player's notices, and those on their way to these lower-case addresses."""
    delete_queued(site, lambda data: data.get("address", "").lower() in addresses)
    delete(site, NoticeRow.player_id == player_id)


def delete_queued(site: Site, is_unwanted: Callable[[MailPayload], bool]) -> None:
    queued = sa.select(NoticeRow).join(JobRow, JobRow.notice_id == NoticeRow.id)
    delete(site, NoticeRow.id.in_([row.id for row in site.db.all(queued) if is_unwanted(row.data)]))


def delete(site: Site, *which: sa.ColumnElement[bool]) -> None:
    """With their jobs and outcomes, also while a restore has foreign keys switched off."""
    ids = sa.select(NoticeRow.id).where(*which)
    with site.db.write() as connection:
        for model in (JobRow, OutcomeRow):
            connection.execute(sa.delete(model).where(model.notice_id.in_(ids)))
        connection.execute(sa.delete(NoticeRow).where(*which))


def _job_kind(channel: str, kind: str) -> JobKind:
    """Invitations come by the hundred, so they queue apart from the mail that people wait for."""
    if channel != MAIL:
        return "fan_out" if kind == "events" else "push"
    return "invitation_mail" if kind in INVITATIONS else "mail"


_THE_NOTICE = NoticeRow.id == sa.bindparam("id")
_DATA = Prepared(sa.select(NoticeRow.data).where(_THE_NOTICE))
_RECORD = Prepared(
    OutcomeRow.__table__.update().where(
        OutcomeRow.job_id == sa.bindparam("job"), OutcomeRow.status != "delivered"
    ),
    Outcome._fields,
)

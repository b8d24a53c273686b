"""How far a channel has told a player of a table, so that each piece of news is told once."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.games import event_log
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs import notices
from lamapost_service.jobs.queue import Later
from lamapost_service.site import Site
from lamapost_service.store.database import Database, once_per_dialect
from lamapost_service.store.models import NewsMarkRow
from lamapost_service.store.prepared import Prepared

# After this long, a job that was sending is taken to have died.
_LONGEST_SENDING = 120
_LOOK_AGAIN = 2


class _State(TypedDict, total=False):
    # Each board's last event that has been told, and the same before the latest job's message.
    until: list[int]
    before: list[int]
    job: str
    at: float
    # Since when a message with news is on its way, and its job.
    sending: tuple[float, str]
    # The job whose message explained how to play.
    introduced_by: str
    # By kind: when the latest such message went, and its job.
    paced: dict[str, tuple[float, str]]


class Mark:
    """One job's view of it. A job that runs again is given what it was given before."""

    def __init__(self, site: Site, channel: str, table: Table, seat: Seat, job_id: str) -> None:
        self._site, self._job = site, job_id
        self._key = {"game": table.id, "player": seat.player_id, "by": channel}
        self._end = [board.last_event for board in table.boards]
        state: _State = site.db.value(_GET, **self._key) or _State()
        told = dict(
            enumerate(state["before"] if state.get("job") == job_id else state.get("until", []))
        )
        seen = event_log.known_to(table, seat)
        if channel == notices.MAIL and (not seat.acted_at or seat.acted_at < state.get("at", 0)):
            # A reply shows its writer nothing, though it may answer a turn that no mail has told.
            seen = {board.number: board.of(seat).seen_until for board in table.boards}
        self.since = {number: max(last, told.get(number, 0)) for number, last in seen.items()}
        self.is_newcomer = state.get("introduced_by", job_id) == job_id
        self.introduces = False
        self.has_news = False
        self._found = state.get("until")

    def pace(self, kind: str, gap: float, now: float) -> None:
        """Raises `Later` if another job has sent this kind of message within `gap` seconds."""
        with self._changing() as state:
            paced = state.setdefault("paced", {})
            at, job = paced.get(kind, (0, self._job))
            if job != self._job and now < at + gap:
                raise Later(at + gap)
            paced[kind] = now, self._job

    @contextmanager
    def sending(self, now: float) -> Iterator[None]:
        """Around a message's delivery. Raises `Later` if another may be telling the same news.

        Unless the delivery raises, the others wait until `advance`.
        """
        if not self.has_news:
            yield
            return
        with self._changing() as state:
            at, job = state.get("sending", (now, self._job))
            is_taken = job != self._job and abs(now - at) < _LONGEST_SENDING
            if is_taken or state.get("until") != self._found:
                raise Later(now + _LOOK_AGAIN)
            state["sending"] = now, self._job
        try:
            yield
        except BaseException:
            with self._changing() as state:
                state.pop("sending", None)
            raise

    def advance(self) -> None:
        """Call this once the message has gone, so that the news of one that fails is not lost."""
        with self._changing() as state:
            if self.has_news:
                state.pop("sending", None)
            until = state.get("until", [])
            if state.get("job") != self._job:
                state["before"], state["job"] = until, self._job
            state["until"] = [max(each) for each in zip_longest(until, self._end, fillvalue=0)]
            state["at"] = self._site.now()
            if self.introduces:
                state.setdefault("introduced_by", self._job)

    @contextmanager
    def _changing(self) -> Iterator[_State]:
        with self._site.db.write() as connection:
            ((state,),) = _lock(self._site.db).run(connection, self._key)
            yield state
            _SET.run(connection, self._key | {"state": state})


_KEY: dict[str, sa.BindParameter[str]] = {
    "game_id": sa.bindparam("game"),
    "player_id": sa.bindparam("player"),
    "channel": sa.bindparam("by"),
}
_ITS = [NewsMarkRow.__table__.c[name] == value for name, value in _KEY.items()]
_GET = Prepared(sa.select(NewsMarkRow.state).where(*_ITS))
_SET = Prepared(NewsMarkRow.__table__.update().where(*_ITS), ["state"])


@once_per_dialect
def _lock(db: Database) -> Prepared:
    """Makes the row if there is none. The update changes nothing, but locks and gives the row."""
    insert = db.upsert(NewsMarkRow).values({**_KEY, "state": sa.literal_column("'{}'")})
    same = {"channel": insert.excluded.channel}
    upsert = insert.on_conflict_do_update(index_elements=list(_KEY), set_=same)
    return Prepared(upsert.returning(NewsMarkRow.state))

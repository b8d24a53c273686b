"""On SQLite, short transactions that queue behind one another share one commit.

Each runs alone in a savepoint, and then waits until the commit is on the disk. So each is undone by
its own fault, and none is answered before it is durable. One that finds no queue commits at once.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager

import sqlalchemy as sa

from lamapost_service.store.prepared import Prepared

# The first of a group waits for all the others.
MOST_IN_A_GROUP = 16


def savepoint_steps(name: str) -> list[Prepared]:
    return [Prepared(sa.text(f"{v} {name}")) for v in ("SAVEPOINT", "ROLLBACK TO", "RELEASE")]


_SAVEPOINT, _UNDO, _RELEASE = savepoint_steps("member")


class _Group:
    def __init__(self, transaction: AbstractContextManager[sa.Connection]) -> None:
        self.open = ExitStack()
        self.connection = self.open.enter_context(transaction)
        self.size = 0
        self.committed: Future[None] = Future()


class Writers:
    """One at a time. Queueing here is fairer and quicker than SQLite's own busy loop."""

    def __init__(self, transaction: Callable[..., AbstractContextManager[sa.Connection]]) -> None:
        self._transaction = transaction
        self._turn = threading.Lock()
        self._queued: set[object] = set()
        self._group: _Group | None = None

    @property
    def is_busy(self) -> bool:
        return self._turn.locked() or self._group is not None

    @contextmanager
    def alone(self, foreign_keys: bool) -> Iterator[sa.Connection]:
        with self._turn:
            self._end()
            with self._transaction(foreign_keys) as connection:
                yield connection

    @contextmanager
    def grouped(self) -> Iterator[sa.Connection]:
        group = None
        self._queued.add(me := object())
        try:
            with self._turn:
                self._queued.remove(me)
                group = self._group = self._group or _Group(self._transaction())
                group.size += 1
                try:
                    with self._undone_by_a_fault(group):
                        yield group.connection
                finally:
                    if not self._queued or group.size == MOST_IN_A_GROUP:
                        self._end()
        finally:
            # A refusal waits too, since its reason may be what an earlier member wrote.
            if group:
                group.committed.result()

    @contextmanager
    def _undone_by_a_fault(self, group: _Group) -> Iterator[None]:
        if group.size == 1:
            try:
                yield
            except BaseException as fault:
                self._end(fault)
                raise
            return
        self._run(group, _SAVEPOINT)
        try:
            yield
        except BaseException as fault:
            self._run(group, _UNDO, _RELEASE, cause=fault)
            raise
        self._run(group, _RELEASE)

    def _run(self, group: _Group, *steps: Prepared, cause: BaseException | None = None) -> None:
        try:
            for step in steps:
                step.run(group.connection, {})
        except Exception as fault:
            # A full disk, for one, rolls back the whole transaction with its savepoints.
            self._end(cause if isinstance(cause, sa.exc.DBAPIError) else fault)
            raise

    def _end(self, fault: BaseException | None = None) -> None:
        """Commit the open group or, with a fault, roll it back. Its members get the outcome."""
        if (group := self._group) is None:
            return
        self._group = None
        try:
            with group.open:
                if fault:
                    raise fault
        except BaseException as failure:
            group.committed.set_exception(failure)
        else:
            group.committed.set_result(None)

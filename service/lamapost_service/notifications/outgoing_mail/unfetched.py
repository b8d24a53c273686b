"""Messages in the IMAP mailbox that the server would not hand over, and when to ask again."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, get_args

from lamapost_service.common.times import DAY
from lamapost_service.site import Site
from lamapost_service.store import facts

PATIENCE = DAY
Role: TypeAlias = Literal["mailbox", "spam"]


class Folder(NamedTuple):
    role: Role
    # What its UIDs are good for.
    identity: str


class Unfetched(NamedTuple):
    uid: int
    first_tried: float
    last_tried: float

    def is_due(self, now: float) -> bool:
        """Each wait is as long as all before it, since a try can take a whole time-out."""
        return now - self.last_tried >= self.last_tried - self.first_tried


def count(site: Site) -> int:
    return sum(len(_stored(site, role)[1]) for role in get_args(Role))


def listing(site: Site, folder: Folder) -> list[Unfetched]:
    known, messages = _stored(site, folder.role)
    return messages if known == folder.identity else []


def note(site: Site, folder: Folder, uid: int, now: float) -> bool:
    """Note a failed try, and say whether there will be another."""
    with site.db.write():
        messages = {each.uid: each for each in listing(site, folder)}
        first = messages.pop(uid, Unfetched(uid, now, now)).first_tried
        if again := now - first < PATIENCE:
            messages[uid] = Unfetched(uid, first, now)
        _store(site, folder, messages.values())
    return again


def forget(site: Site, folder: Folder, uid: int) -> None:
    with site.db.write():
        _store(site, folder, (each for each in listing(site, folder) if each.uid != uid))


def _store(site: Site, folder: Folder, messages: Iterable[Unfetched]) -> None:
    facts.put(site.db, f"{folder.role}_unfetched", [folder.identity, list(map(list, messages))])


def _stored(site: Site, role: Role) -> tuple[str | None, list[Unfetched]]:
    known, messages = facts.get(site.db, f"{role}_unfetched") or (None, [])
    return known, [Unfetched(*each) for each in messages]

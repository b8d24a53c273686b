"""Messages in the IMAP mailbox that the server would not hand over, and when to ask again."""

from collections.abc import Iterable
from typing import NamedTuple

from lamapost_service.common.times import DAY
from lamapost_service.site import Site
from lamapost_service.store import facts

PATIENCE = DAY
_FACT = "mailbox_unfetched"


class Unfetched(NamedTuple):
    uid: int
    first_tried: float
    last_tried: float

    def is_due(self, now: float) -> bool:
        """Each wait is as long as all before it, since a try can take a whole time-out."""
        return now - self.last_tried >= self.last_tried - self.first_tried


def listing(site: Site, mailbox: str | None = None) -> list[Unfetched]:
    """Those of this very mailbox, or of whichever was read last."""
    known, messages = facts.get(site.db, _FACT) or (None, [])
    return [Unfetched(*each) for each in messages] if mailbox in (None, known) else []


def note(site: Site, mailbox: str, uid: int, now: float) -> bool:
    """Note a failed try, and say whether there will be another."""
    with site.db.write():
        messages = {each.uid: each for each in listing(site, mailbox)}
        first = messages.pop(uid, Unfetched(uid, now, now)).first_tried
        if again := now - first < PATIENCE:
            messages[uid] = Unfetched(uid, first, now)
        _store(site, mailbox, messages.values())
    return again


def forget(site: Site, mailbox: str, uid: int) -> None:
    with site.db.write():
        _store(site, mailbox, (each for each in listing(site, mailbox) if each.uid != uid))


def _store(site: Site, mailbox: str, messages: Iterable[Unfetched]) -> None:
    facts.put(site.db, _FACT, [mailbox, [list(each) for each in messages]])

"""Why mail does not reach a player's address, kept until mail does."""

from collections.abc import Collection
from typing import NamedTuple, TypedDict

import sqlalchemy as sa

from lamapost_service.common.times import HOUR, rfc3339
from lamapost_service.common.values import MailFailureCause, StoredMailFailure
from lamapost_service.site import Site
from lamapost_service.store.models import AddressRow, MuteRow
from lamapost_service.store.prepared import Prepared

# After a bounce, that our server takes the next mail shows nothing until it has had time to bounce.
BOUNCES_WITHIN = HOUR
_LONGEST_SAID = 300
_BOUNCED = MuteRow.reason == sa.literal_column("'bounced'")
_FAILING = (
    sa.select(AddressRow.player_id, AddressRow.address, AddressRow.failure, MuteRow.at)
    .outerjoin(MuteRow, (MuteRow.key == AddressRow.key) & _BOUNCED)
    .where(AddressRow.main, AddressRow.failure.is_not(None) | MuteRow.at.is_not(None))
    .order_by(AddressRow.confirmed_at.is_not(None))
)
_OF_PLAYER = Prepared(_FAILING.where(AddressRow.player_id == sa.bindparam("player_id")))
# Whoever only claims an address must learn nothing from the mail that others get there.
_AT = Prepared(
    sa.select(AddressRow.player_id, AddressRow.failure).where(
        AddressRow.key == sa.bindparam("key"),
        AddressRow.confirmed_at.is_not(None) | (AddressRow.player_id == sa.bindparam("player_id")),
    )
)


class Failure(NamedTuple):
    address: str
    cause: MailFailureCause
    since: float
    # The server's words. They can name our account, so they are for the operator alone.
    said: str


class MailFailure(TypedDict):
    """Mail that does not arrive."""

    cause: MailFailureCause
    since: str


def shown(site: Site, player_id: str, now: float) -> MailFailure | None:
    rows = site.db.rows(_OF_PLAYER, player_id=player_id)
    found = next(filter(None, (_failure(now, *row[1:]) for row in reversed(rows))), None)
    return {"cause": found.cause, "since": rfc3339(found.since)} if found else None


def failing(
    site: Site, now: float, player_ids: Collection[str] | None = None
) -> dict[str, Failure]:
    """By player: those of these, or of all, whose main address mail does not reach."""
    query = _FAILING if player_ids is None else _FAILING.where(AddressRow.player_id.in_(player_ids))
    with site.db.read() as connection:
        rows = connection.execute(query).all()
    return {row[0]: found for row in rows if (found := _failure(now, *row[1:]))}


def note(
    site: Site,
    player_id: str | None,
    address: str,
    cause: MailFailureCause,
    said: str,
    now: float,
    late: bool = False,
) -> None:
    for owner, known in _at(site, player_id, address):
        goes_on = known and known["cause"] != "dead" and not _is_over(known, now)
        failure: StoredMailFailure = {
            "cause": cause,
            "since": known["since"] if known and goes_on else now,
            "said": one_line(said),
            "late": late,
            "over_at": None,
        }
        if failure != known:
            _store(site, owner, address, failure)


def note_sent(site: Site, player_id: str | None, address: str, now: float) -> None:
    for owner, known in _at(site, player_id, address):
        if known and (not known["late"] or _is_over(known, now)):
            _store(site, owner, address, None)
        elif known and known["over_at"] is None:
            _store(site, owner, address, {**known, "over_at": now + BOUNCES_WITHIN})


def one_line(said: str) -> str:
    """A server's words, fit for a log or a page."""
    start = said[: 10 * _LONGEST_SAID]
    return " ".join("".join(c if c.isprintable() else " " for c in start).split())[:_LONGEST_SAID]


def _failure(
    now: float, address: str, stored: StoredMailFailure | None, muted_at: float | None
) -> Failure | None:
    """An address is dead for as long as it is muted, whatever is stored."""
    if muted_at is not None:
        said = stored["said"] if stored and stored["cause"] == "dead" else ""
        return Failure(address, "dead", muted_at, said)
    if stored is None or stored["cause"] == "dead" or _is_over(stored, now):
        return None
    return Failure(address, stored["cause"], stored["since"], stored["said"])


def _is_over(failure: StoredMailFailure, now: float) -> bool:
    return failure["over_at"] is not None and failure["over_at"] <= now


def _at(
    site: Site, player_id: str | None, address: str
) -> list[tuple[str, StoredMailFailure | None]]:
    rows = site.db.rows(_AT, key=address.lower(), player_id=player_id)
    return [(owner, failure) for owner, failure in rows]


def _store(site: Site, owner: str, address: str, failure: StoredMailFailure | None) -> None:
    row = sa.update(AddressRow).filter_by(player_id=owner, key=address.lower())
    site.db.execute(row.values(failure=failure))

"""Reading and writing invitations."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.common.values import InvitationState
from lamapost_service.store.database import Database
from lamapost_service.store.models import AddressRow, InvitationRow


class Invitation(NamedTuple):
    # In a league, this is also the member's id.
    id: str
    # None for the operator.
    inviter_id: str | None = None
    # The target is a table's seat or a league. With neither, it is the site.
    game_id: str | None = None
    seat: int | None = None
    league_id: str | None = None
    # The player who was named, or who has accepted.
    player_id: str | None = None
    # An address as it was typed and in lower case, and what was given with it.
    email: str | None = None
    key: str | None = None
    name: str | None = None
    locale: str | None = None
    timezone: str | None = None
    state: InvitationState = "sent"
    # Its latest mail, whether any has been written, and whether the inviter asked for another.
    mail_id: str | None = None
    mailed: bool = False
    reminded: bool = False
    # Only for the site. The others last as long as their table or league.
    expires_at: float | None = None

    @property
    def is_open(self) -> bool:
        return self.state == "sent"


def site_id(address: str) -> str:
    """An address has one invitation to the site at most."""
    return f"site {address.lower()}"


def where(db: Database, *conditions: sa.ColumnElement[bool]) -> list[Invitation]:
    query = sa.select(*InvitationRow.columns(Invitation._fields)).where(*conditions)
    with db.read() as connection:
        return list(map(Invitation._make, connection.execute(query)))


def get(db: Database, invitation_id: str) -> Invitation | None:
    return next(iter(where(db, InvitationRow.id == invitation_id)), None)


def of_league(db: Database, league_id: str) -> dict[str, Invitation]:
    return {each.id: each for each in where(db, InvitationRow.league_id == league_id)}


def to_address_of(player_id: str | sa.BindParameter[str]) -> sa.ColumnElement[bool]:
    """Picks those that went to an address which the player has confirmed, and no account took."""
    confirmed = sa.select(AddressRow.key).where(
        AddressRow.player_id == player_id, AddressRow.confirmed_at.is_not(None)
    )
    return InvitationRow.key.in_(confirmed) & InvitationRow.player_id.is_(None)


def add(db: Database, invitation: Invitation) -> bool:
    """Says whether its id was free."""
    insert = db.upsert(InvitationRow).values(invitation._asdict()).on_conflict_do_nothing()
    with db.write() as connection:
        return connection.scalar(insert.returning(InvitationRow.id)) is not None


def add_all(db: Database, new: Collection[Invitation]) -> None:
    if new:
        with db.write() as connection:
            connection.execute(sa.insert(InvitationRow), [each._asdict() for each in new])


def update(db: Database, invitation_id: str, **values: object) -> None:
    if values:
        db.execute(sa.update(InvitationRow).filter_by(id=invitation_id).values(values))


def delete(db: Database, *conditions: sa.ColumnElement[bool]) -> None:
    db.execute(sa.delete(InvitationRow).where(*conditions))


def save(db: Database, before: Collection[Invitation], after: Collection[Invitation]) -> None:
    """Write only what differs, since the mail's worker sets its own columns without the lock."""
    old = {each.id: each._asdict() for each in before}
    for each in after:
        if (was := old.pop(each.id, None)) is None:
            add(db, each)
        else:
            update(db, each.id, **{k: v for k, v in each._asdict().items() if v != was[k]})
    if old:
        delete(db, InvitationRow.id.in_(old))

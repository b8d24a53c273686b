"""The steps of `carry_over` on an earlier release's tables, where our own code cannot run."""

from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.backups import older_deletion, replaced
from lamapost_service.backups.replaced import (
    DELETED,
    DISABLED,
    PLAYERS,
    SAME,
    is_removed_address,
)
from lamapost_service.site import Site
from lamapost_service.store.models import (
    AddressRow,
    EventRow,
    GameRow,
    LeagueTableRow,
    MemberRow,
    PlayerRow,
)


def accounts(site: Site, now: float) -> dict[str, int]:
    deleted = site.db.all(sa.select(PlayerRow.id).where(*SAME, DELETED))
    with site.db.write() as connection:
        older_deletion.delete(connection, deleted, now)
    disable = sa.update(PlayerRow).where(*SAME, *DISABLED)
    disabled = site.db.execute(disable.values(disabled_at=PLAYERS.c.disabled_at))
    return {"deleted accounts": len(deleted), "disabled accounts": disabled}


def addresses_as_last(site: Site, _grown: list[str], _now: float) -> int:
    owners = site.db.all(sa.select(AddressRow.player_id).where(is_removed_address()).distinct())
    for player_id in owners:
        site.db.execute(sa.delete(AddressRow).filter_by(player_id=player_id))
    for player_id in owners:
        replaced.copy_addresses(site, player_id)
        player = sa.update(PlayerRow).where(*SAME, PlayerRow.id == player_id)
        site.db.execute(player.values(mail_to=PLAYERS.c.mail_to))
    return len(owners)


def unsubscribe(site: Site, who: sa.ColumnElement[bool], _now: float) -> int:
    return site.db.execute(sa.update(PlayerRow).where(who).values(mail="none"))


def remove_talk(site: Site, event_ids: Collection[str], _now: float) -> int:
    with site.db.write() as connection:
        older_deletion.remove_deliveries(connection, set(event_ids))
    said = map(replaced.is_message, event_ids)
    return sum(site.db.execute(sa.delete(EventRow).where(each)) for each in said)


def remove_members(site: Site, who: sa.ColumnElement[bool], _now: float) -> int:
    """Whoever has had a table stays in the standings, and may finish one that runs."""
    gone = site.db.execute(sa.delete(MemberRow).where(who, ~_has_played()))
    return gone + site.db.execute(sa.update(MemberRow).where(who).values(state="removed"))


def withdraw_members(site: Site, who: sa.ColumnElement[bool], _now: float) -> int:
    state = sa.case((_has_played(), "left"), else_="declined")
    return site.db.execute(sa.update(MemberRow).where(who).values(state=state))


def rounds_of_matches() -> sa.Select[tuple[str, str]]:
    """In 1.1.0 each round of a match is a game of its own. Gives the pairs that belong together."""
    first, other = (GameRow.__table__.alias() for _ in range(2))
    return sa.select(first.c.id, other.c.id).join(other, first.c.match_id == other.c.match_id)


def _has_played() -> sa.ColumnElement[bool]:
    seated = sa.cast(LeagueTableRow.players, sa.Text).contains(MemberRow.player_id)
    return (
        sa.exists()
        .where(LeagueTableRow.league_id == MemberRow.league_id, seated)
        .correlate(MemberRow)
    )

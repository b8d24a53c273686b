"""The steps of `carry_over` that our own code takes, on the newest tables."""

from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.accounts import addresses, profiles
from lamapost_service.backups import replaced
from lamapost_service.backups.replaced import (
    ADDRESSES,
    DELETED,
    DISABLED,
    OLD,
    SAME,
    is_known,
    is_removed_address,
)
from lamapost_service.jobs import notices
from lamapost_service.leagues import members, shown_names
from lamapost_service.moderation import messages, operator_actions
from lamapost_service.privacy import deletion
from lamapost_service.site import Site
from lamapost_service.store.models import (
    AddressRow,
    EventRow,
    JobRow,
    MemberRow,
    PlayerRow,
)

_MAIL_WITH_A_ONE_TIME_LINK = ("sign_in", "reset", "deletion")


def hand_over(site: Site, now: float) -> list[str]:
    """A child has a confirmed address only once the account is their own."""
    confirmed = sa.select(ADDRESSES.c.player_id).where(ADDRESSES.c.confirmed_at.is_not(None))
    children = sa.select(PlayerRow).where(PlayerRow.guardian_id.is_not(None))
    for child in (grown := site.db.all(children.where(PlayerRow.id.in_(confirmed)))):
        addresses.take_over(site, child, now)
    return [child.id for child in grown]


def accounts(site: Site, now: float) -> dict[str, int]:
    living = sa.select(PlayerRow.id).where(*SAME).order_by(PlayerRow.id)
    for player_id in (deleted := site.db.all(living.where(DELETED))):
        deletion.delete(site, player_id, now)
    for player_id in (disabled := site.db.all(living.where(*DISABLED))):
        operator_actions.keep_disabled(site, player_id, now)
    return {"deleted accounts": len(deleted), "disabled accounts": len(disabled)}


def addresses_as_last(site: Site, grown: list[str], now: float) -> int:
    """Whoever has removed one gets those that they had last, or they might have no way in."""
    removed = site.db.all(sa.select(AddressRow).where(is_removed_address()))
    # All of these first, since an address may have gone from one account to another.
    for row in removed:
        addresses.remove(site, row.player_id, row.address)
    owners = {row.player_id for row in removed}
    for player_id in sorted({*owners, *grown}):
        site.db.execute(sa.delete(AddressRow).filter_by(player_id=player_id))
        replaced.copy_addresses(site, player_id)
        addresses.follow_main(site, player_id, now)
    return len(owners)


def drop_unsent_links(site: Site) -> None:
    unsent = sa.select(JobRow).filter_by(kind="mail").where(is_known(JobRow.player_id))
    for job in site.db.all(unsent):
        # It would make the very link that it made the first time.
        if (notices.data_of(site, job.notice_id) or job.data)["kind"] in _MAIL_WITH_A_ONE_TIME_LINK:
            site.db.execute(sa.delete(JobRow).filter_by(id=job.id))


def unsubscribe(site: Site, who: sa.ColumnElement[bool], now: float) -> int:
    for player_id in (found := site.db.all(sa.select(PlayerRow.id).where(who))):
        profiles.unsubscribe(site, player_id, now)
    return len(found)


def remove_talk(site: Site, event_ids: Collection[str], now: float) -> int:
    count = 0
    for event_id in event_ids:
        if game_id := site.db.first(
            sa.select(EventRow.game_id).where(replaced.is_message(event_id))
        ):
            messages.remove(site, None, game_id, event_id, now)
            count += 1
    return count


def remove_members(site: Site, who: sa.ColumnElement[bool], now: float) -> int:
    for member in (removed := site.db.all(sa.select(MemberRow).where(who))):
        members.keep_removed(site, member, now)
    return len(removed)


def withdraw_members(site: Site, who: sa.ColumnElement[bool], now: float) -> int:
    for member in (withdrawn := site.db.all(sa.select(MemberRow).where(who))):
        members.keep_withdrawn(site, member, now)
    return len(withdrawn)


def shown_names_as_last(site: Site) -> int:
    """Gives how many are hidden again."""
    old = OLD[MemberRow].c
    same = sa.select(MemberRow).where(old.id == MemberRow.id)
    for member in site.db.all(same.where(old.removed_as != MemberRow.removed_as)):
        (name,) = site.db.all(sa.select(old.removed_as).where(old.id == member.id))
        shown_names.mark_removed(site, member.league_id, str(member.player_id), name)
    hidden = site.db.all(same.where(old.hidden_as.is_not(None), MemberRow.hidden_as.is_(None)))
    for member in hidden:
        shown_names.hide(site, member, True)
    return len(hidden)

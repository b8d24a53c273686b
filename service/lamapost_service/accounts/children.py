"""A guardian's children. A child is a player with no address or password, and few `rights`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple, TypedDict, Unpack

import sqlalchemy as sa

from lamapost_service.accounts import addresses, mail_tokens, names, profiles, rights, tokens
from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import MailChoice
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.database import new_id
from lamapost_service.store.models import AddressRow, BoardRow, PlayerRow, SeatRow
from lamapost_service.store.prepared import Prepared

MOST = 30


class Child(TypedDict):
    """A child whose guardian you are."""

    id: str
    name: str
    locale: str


class SignInLink(TypedDict):
    """A page that signs one browser in as the child."""

    url: str
    expires_at: str


class Overview(NamedTuple):
    id: str
    name: str
    locale: str
    mail: MailChoice
    # How many tables wait for the child's move.
    due: int
    # Where a handover awaits confirmation.
    own_address: str | None


def add(
    site: Site, guardian_id: str, client: str, now: float, name: str, locale: str | None = None
) -> Child:
    rights.require(site, guardian_id, "children")
    site.limits.spend("sign_ups", client)
    with site.db.write():
        guardian = people.lock_living(site.db, guardian_id)
        if len(people.children(site.db, guardian_id)) >= MOST:
            raise InvalidField("name", N_("An account has at most %(most)d children."), most=MOST)
        names.require_available(site, name)
        if people.named(site.db, name, guardian_id):
            raise names.taken()
        insert = sa.insert(PlayerRow).values(
            id=(child_id := new_id()),
            **people.name_columns(name, guardian_id),
            **{column: getattr(guardian, column) for column in people.INHERITED},
            locale=locale or guardian.locale,
            guardian_id=guardian_id,
            invited_by=guardian_id,
            created_at=now,
        )
        site.db.execute(insert)
        return _show(people.get(site.db, child_id))


def listing(site: Site, guardian_id: str) -> paging.Page[Child]:
    return {"items": list(map(_show, people.children(site.db, guardian_id))), "next": None}


def overview(site: Site, guardian_id: str) -> list[Overview]:
    return list(map(Overview._make, site.db.rows(_overview(), guardian=guardian_id)))


@cache
def _overview() -> Prepared:
    to_move = (SeatRow.game_id == BoardRow.table_id) & (SeatRow.seat == BoardRow.to_move)
    due = (
        sa.select(sa.func.count(SeatRow.game_id.distinct()))
        .join_from(SeatRow, BoardRow, to_move)
        .where(SeatRow.player_id == PlayerRow.id, BoardRow.deadline.is_not(None))
    )
    return Prepared(
        sa.select(PlayerRow.id, PlayerRow.name, PlayerRow.locale, PlayerRow.mail)
        .add_columns(due.scalar_subquery(), AddressRow.address)
        .outerjoin_from(PlayerRow, AddressRow)
        .where(PlayerRow.guardian_id == sa.bindparam("guardian"))
        .order_by(PlayerRow.created_at, PlayerRow.name_key)
    )


@contextmanager
def own(site: Site, guardian_id: str, child_id: str) -> Iterator[PlayerRow]:
    """A transaction in which this stays the guardian's child."""
    with site.db.write():
        people.lock_living(site.db, guardian_id)
        query = sa.select(PlayerRow).filter_by(id=child_id, guardian_id=guardian_id)
        if (child := site.db.first(query)) is None:
            raise no_such_child()
        yield child


def no_such_child() -> ServiceError:
    return ServiceError("not_found", N_("There is no such player."))


def change(
    site: Site, guardian_id: str, child_id: str, now: float, **values: Unpack[people.Preferences]
) -> Child:
    with own(site, guardian_id, child_id):
        profiles.set_plain(site, child_id, now, **values)
        return _show(people.get(site.db, child_id))


def make_token(
    site: Site,
    caller: tokens.Caller,
    child_id: str,
    now: float,
    label: str | None = None,
    expires_at: float | None = None,
) -> tokens.MadeToken:
    """As with `tokens.derive`, it outlives neither the caller's expiry nor a linked app's token."""
    ends = min(filter(None, (expires_at, caller.expires_at)), default=None)
    parent_id = caller.token_id if caller.client_id else None
    with own(site, caller.player_id, child_id):
        return tokens.issue(site, child_id, now, label, expires_at=ends, parent_id=parent_id)


def switch(site: Site, caller: tokens.Caller, child_id: str, now: float) -> str:
    """A sign-in for the guardian's own browser, which ends with the guardian's."""
    with own(site, caller.player_id, child_id):
        return tokens.issue(site, child_id, now, browser=True, parent_id=caller.token_id)["token"]


def sign_in_link(site: Site, guardian_id: str, child_id: str, now: float) -> SignInLink:
    with own(site, guardian_id, child_id):
        token = mail_tokens.issue(site, "sign-in", mail_tokens.MailToken(child_id), new_id(), now)
    return {
        "url": f"{mail_tokens.base_url(site)}/sign-in/{token}",
        "expires_at": rfc3339(now + mail_tokens.LIFETIMES["sign-in"]),
    }


def sign_out(site: Site, guardian_id: str, child_id: str) -> None:
    with own(site, guardian_id, child_id):
        tokens.end(site, child_id)
        mail_tokens.void(site, child_id, "sign-in")


def hand_over(
    site: Site,
    caller: tokens.Caller,
    child_id: str,
    now: float,
    email: str,
    current_password: str | None = None,
) -> None:
    """Mail the child's own address. Nothing changes until it is confirmed."""
    addresses.require_open_sign_up(site)
    proof = tokens.require_proof(site, caller, current_password, "current_password", now)
    with tokens.acting_as(site, caller, proof), own(site, caller.player_id, child_id):
        if addresses.owner(site, email) == caller.player_id:
            raise InvalidField("email", N_("That address is yours. Give the child's own."))
        addresses.claim(site, child_id, email, True, now)


def keep(site: Site, guardian_id: str, child_id: str) -> None:
    """Call off a handover that has not been confirmed."""
    with own(site, guardian_id, child_id):
        addresses.remove_unconfirmed(site, child_id)


def _show(child: PlayerRow) -> Child:
    return {"id": child.id, "name": child.name, "locale": child.locale}

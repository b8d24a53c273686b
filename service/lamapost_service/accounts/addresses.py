"""A player's mail addresses. Mail goes to the main one; any confirmed one may answer it."""

from typing import Literal, TypedDict

import sqlalchemy as sa

from lamapost_service.accounts import (
    held_moves,
    mail_allowances,
    mail_tokens,
    names,
    rights,
    tokens,
)
from lamapost_service.common.values import MuteReason
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.games import player_changes, seats, tables
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import notices, queue
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.site import Site
from lamapost_service.store import invitations, people
from lamapost_service.store.models import AddressRow, InvitationRow, MuteRow, PlayerRow
from lamapost_service.store.prepared import Prepared

MOST = 10
_LISTING = Prepared(
    sa.select(AddressRow.address, AddressRow.main, AddressRow.confirmed_at, MuteRow.reason)
    .outerjoin(MuteRow, MuteRow.key == AddressRow.key)
    .where(AddressRow.player_id == sa.bindparam("player_id"))
    .order_by(~AddressRow.main, AddressRow.confirmed_at.is_not(None), AddressRow.key)
)


class OwnAddress(TypedDict):
    email: str
    main: bool
    confirmed: bool
    bounced: bool


def listing(site: Site, player_id: str) -> list[OwnAddress]:
    """Main first, and a new main address that awaits confirmation before the old one."""
    with site.db.read() as connection:
        return [
            {"email": email, "main": main, "confirmed": bool(when), "bounced": muted == "bounced"}
            for email, main, when, muted in _LISTING.run(connection, {"player_id": player_id})
        ]


def owner(site: Site, address: str) -> str | None:
    return people.owner_of(site.db, address)


def reader_for(site: Site, player_id: str) -> str:
    return people.mailbox_owner(site.db, player_id)


def claimants(site: Site, address: str) -> list[str]:
    """The accounts that have given this address without confirming it, and are not disabled."""
    query = sa.select(AddressRow.player_id).filter_by(key=address.lower(), confirmed_at=None)
    return site.db.all(query.join(PlayerRow).filter_by(disabled_at=None, guardian_id=None))


def same_mailbox(one: str, other: str) -> bool:
    """Equal but for letter case and a +tag or, at Gmail, dots."""
    return people.mailbox(one) == people.mailbox(other)


def own_spelling(site: Site, player_id: str, sender: str) -> str | None:
    """The confirmed address of this player's that a sender's address is, or is a spelling of.

    A spelling that another player has confirmed is theirs alone. A child has the guardian's.
    """
    player_id = people.mailbox_owner(site.db, player_id)
    own = [each["email"] for each in listing(site, player_id) if each["confirmed"]]
    if exact := next((address for address in own if address.lower() == sender.lower()), None):
        return exact
    alike = next((address for address in own if same_mailbox(address, sender)), None)
    return alike if alike and not owner(site, sender) else None


def add(site: Site, caller: tokens.Caller, address: str, password: str | None, now: float) -> None:
    rights.require(site, caller.player_id, "account")
    proof = tokens.require_proof(site, caller, password, "current_password", now)
    with tokens.acting_as(site, caller, proof):
        claim(site, caller.player_id, address, False, now)


def set_main(site: Site, player_id: str, address: str | None, now: float) -> None:
    if address:
        claim(site, player_id, address, True, now)
        return
    for each in listing(site, player_id):
        if each["main"]:
            _remove_main(site, player_id, each, "removed", now)


def add_by_mail_token(site: Site, token: str, now: float) -> str:
    """Add the address that a reply came from. A sender can be forged, so it must still confirm."""
    with site.db.write():
        mail_token = mail_tokens.spend(site, "add-address", token, now)
        claim(site, str(mail_token.player_id), str(mail_token.address), False, now)
    return str(mail_token.address)


def claim(site: Site, player_id: str, address: str, main: bool, now: float) -> None:
    """Note an address and mail its confirmation. Claiming it again asks again."""
    with site.db.write() as connection:
        people.lock_living(site.db, player_id)
        if not main and len(listing(site, player_id)) >= MOST:
            raise InvalidField(
                "email", N_("You have as many addresses as you can. Remove one first.")
            )
        site.limits.spend("account_mail", player_id)
        known = {each["email"].lower(): each for each in listing(site, player_id)}.get(
            address.lower()
        )
        if main:
            pending = AddressRow.main & AddressRow.confirmed_at.is_(None)
            connection.execute(
                sa.delete(AddressRow).where(AddressRow.player_id == player_id, pending)
            )
        _put(site, player_id, address, main or bool(known and known["main"]))
        if known and known["confirmed"] and not known["bounced"]:
            _replace_old_main(site, player_id, address, now)
        else:
            notices.store(site, Notice({"kind": "confirm", "address": address}, player_id), now)


def ask_again(site: Site, player_id: str, address: str, now: float) -> None:
    """Mail a new confirmation to an address that the player has already claimed."""
    for each in listing(site, player_id):
        if each["email"] == address and not each["confirmed"]:
            site.limits.spend("account_mail", player_id)
            notices.store(site, Notice({"kind": "confirm", "address": address}, player_id), now)
            return
    raise ServiceError("not_found", N_("That address no longer awaits confirmation."))


def confirm(site: Site, mail_token: mail_tokens.MailToken, now: float) -> str:
    """Confirm the address of a `confirm` mail token, or of a reply to its mail."""
    assert mail_token.player_id is not None and mail_token.address is not None
    with site.db.write():
        people.get(site.db, mail_token.player_id, lock=True)
        claimed = [each["email"].lower() for each in listing(site, mail_token.player_id)]
        if mail_token.address.lower() not in claimed:
            raise mail_tokens.expired()
        adopt(site, mail_token.player_id, mail_token.address, now)
        held_moves.play(site, mail_token, now)
    return mail_token.address


def adopt(site: Site, player_id: str, address: str, now: float) -> None:
    """Make an address a confirmed one of this player's, who has shown that it is theirs."""
    taken = ServiceError("email_taken", N_("Another player has already confirmed this address."))
    with site.db.write() as connection:
        if (player := people.lock_living(site.db, player_id)).guardian_id:
            require_open_sign_up(site)
            take_over(site, player, now)
            notices.store(site, Notice({"kind": "sign_in"}, player_id), now)
        mail_allowances.note_confirmation(site, player_id, now)
        if people.owner_of(site.db, address) not in (None, player_id):
            raise taken
        mains = [each["email"].lower() for each in listing(site, player_id) if each["main"]]
        try:
            _put(site, player_id, address, not mains or address.lower() in mains, confirmed_at=now)
        except sa.exc.IntegrityError:
            raise taken from None
        connection.execute(sa.delete(MuteRow).where(MuteRow.key == address.lower()))
        invitations.delete(site.db, InvitationRow.id == invitations.site_id(address))
        _replace_old_main(site, player_id, address, now)
        waiting = invitations.where(site.db, InvitationRow.key == address.lower())
        invited_to = [each.game_id for each in waiting if each.game_id and each.is_open]
        queue.add(site, [Job("tick", now, game_id) for game_id in invited_to], now)
        # The ticks would do this too, but the player may ask for their invitations sooner.
        site.db.after_commit(lambda: _take_invitations(site, invited_to, now))


def remove(site: Site, player_id: str, address: str) -> None:
    with site.db.write() as connection:
        people.get(site.db, player_id, lock=True)
        delete = sa.delete(AddressRow).filter_by(player_id=player_id, key=address.lower())
        if not connection.execute(delete).rowcount:
            raise ServiceError("not_found", N_("That is not one of your addresses."))
        for each in people.with_children(site.db, player_id):
            mail_tokens.void(site, each, address=address)
        _note_mail_to(site, player_id)


def remove_unconfirmed(site: Site, player_id: str) -> None:
    for each in listing(site, player_id):
        if not each["confirmed"]:
            remove(site, player_id, each["email"])


def remove_extra(site: Site, player_id: str, address: str) -> None:
    with site.db.write():
        people.get(site.db, player_id, lock=True)
        for each in listing(site, player_id):
            if each["email"].lower() == address.lower() and each["main"] and each["confirmed"]:
                raise ServiceError("forbidden", N_("That is your main address. Change it instead."))
        remove(site, player_id, address)


def follow_main(site: Site, player_id: str, now: float) -> None:
    """Send mail, also of the turns that wait, to what is now the main address."""
    _note_mail_to(site, player_id)
    player_changes.queue_ticks(site, player_id, now)


def mute(site: Site, address: str, reason: MuteReason, now: float) -> None:
    """Stop mail to an address that `bounced`, or invitations to one that `unsubscribed`."""
    values = {"reason": reason, "at": now}
    insert = site.db.upsert(MuteRow).values(key=address.lower(), **values)
    with site.db.write() as connection:
        player_id = people.owner_of(site.db, address)
        if player_id and people.get(site.db, player_id, lock=True).deleted_at:
            return
        connection.execute(insert.on_conflict_do_update(index_elements=["key"], set_=values))
        if player_id:
            follow_main(site, player_id, now)


def is_muted(site: Site, address: str) -> bool:
    return site.db.first(sa.select(MuteRow).where(MuteRow.key == address.lower())) is not None


def require_open_sign_up(site: Site) -> None:
    """A child's account that is handed over would be a way in without an invitation."""
    if site.settings.sign_up != "open":
        raise ServiceError("forbidden", N_("This site takes new players by invitation only."))


def take_over(site: Site, child: PlayerRow, now: float) -> None:
    """A child who confirms an address has the account, and nothing of the guardian's opens it."""
    name = child.name
    while not names.is_free(site, name):
        name = names.numbered(child.name)
    people.update(site.db, child.id, name=name, guardian_id=None, mail="every_turn")
    tokens.end(site, child.id)
    ended = set(mail_tokens.LIFETIMES) - {"confirm", "reply-confirm"}
    mail_tokens.void(site, child.id, *ended)
    player_changes.queue_ticks(site, child.id, now, visible=True)


def _put(site: Site, player_id: str, address: str, main: bool, **more: float) -> None:
    values = {"address": address, "main": main, **more}
    insert = site.db.upsert(AddressRow).values(player_id=player_id, key=address.lower(), **values)
    with site.db.write() as connection:
        connection.execute(
            insert.on_conflict_do_update(index_elements=["player_id", "key"], set_=values)
        )


def _replace_old_main(site: Site, player_id: str, address: str, now: float) -> None:
    """A confirmed main address replaces the one before it."""
    mains = {a["email"]: a for a in listing(site, player_id) if a["main"] and a["confirmed"]}
    if mains.pop(address, None):
        for old in mains.values():
            _remove_main(site, player_id, old, "replaced", now)
    follow_main(site, player_id, now)


def _remove_main(
    site: Site, player_id: str, old: OwnAddress, how: Literal["replaced", "removed"], now: float
) -> None:
    """It can no longer reset the password, so its reader must hear if someone else did this."""
    remove(site, player_id, old["email"])
    if old["confirmed"] and not old["bounced"]:
        data: MailPayload = {"kind": "address_removed", "address": old["email"], "how": how}
        notices.store(site, Notice(data, player_id), now)


def _note_mail_to(site: Site, player_id: str) -> None:
    own = listing(site, people.mailbox_owner(site.db, player_id))
    usable = (a for a in own if a["main"] and a["confirmed"] and not a["bounced"])
    mail_to = next((a["email"] for a in usable), None)
    if mail_to != people.get(site.db, player_id).mail_to:
        people.update(site.db, player_id, mail_to=mail_to)
        player_changes.mail_waiting_turns(site, player_id, site.now(), anew=True)


def _take_invitations(site: Site, game_ids: list[str], now: float) -> None:
    for game_id in game_ids:
        with tables.change(site, game_id, now) as table:
            if table.status == "waiting":
                seats.find_owners(site, table, now)

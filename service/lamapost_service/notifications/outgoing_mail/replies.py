"""What a reply needs, beyond the use cases that it shares with the API and the pages."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import sqlalchemy as sa

from lamapost_service.accounts import addresses, mail_tokens, profiles
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.errors import ServiceError
from lamapost_service.games import views
from lamapost_service.games.model.view_types import View
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.notifications.outgoing_mail.unfetched import Folder
from lamapost_service.site import Site
from lamapost_service.store import facts, idempotency, people
from lamapost_service.store.models import MuteRow

PURPOSES = ("reply", "reply-confirm", "reply-welcome", "reply-add-address", "reply-delete")


def find(site: Site, token: str, now: float, *more: str) -> tuple[str, MailToken] | None:
    """The purpose and the mail token of a token that is for replies, or for `more` purposes."""
    return mail_tokens.look_up(site, (*PURPOSES, *more), token, now)


def is_new(site: Site, now: float, *key: str) -> bool:
    """True once for a key. Ask in the transaction that acts."""
    return idempotency.claim(site.db, key, now + mail_tokens.LIFETIMES["reply"]) is None


def game_of(site: Site, player_id: str, game_id: str | None) -> View | None:
    """The game that a mail was about, unless the player has no business with it any more."""
    try:
        return views.get(site, player_id, game_id) if game_id else None
    except ServiceError:
        return None


def answerable(site: Site, player_id: str, sender: str) -> addresses.OwnAddress | None:
    """The player's own entry for this address, if they have confirmed it. Or their guardian's."""
    player_id = people.mailbox_owner(site.db, player_id)
    confirmed = (each for each in addresses.listing(site, player_id) if each["confirmed"])
    return next((each for each in confirmed if each["email"].lower() == sender.lower()), None)


def queue_answer(
    site: Site,
    player_id: str | None,
    game_id: str | None,
    sender: str,
    data: MailPayload,
    now: float,
) -> None:
    notices.store(site, Notice({**data, "address": sender}, player_id, game_id), now)


def ask_about_deletion(site: Site, player_id: str, now: float) -> None:
    site.limits.spend("account_mail", player_id)
    notices.store(site, Notice({"kind": "deletion"}, player_id), now)


@contextmanager
def farewell(site: Site, player_id: str, address: str, now: float) -> Iterator[None]:
    """Around a deletion, which forgets the player's language and drops their queued mail."""
    locale = people.get(site.db, player_id).locale
    yield
    queue_answer(site, None, None, address, {"kind": "deleted", "locale": locale}, now)


def revive(site: Site, player_id: str, sender: str, now: float) -> None:
    """Write again to a confirmed address that once bounced."""
    for each in addresses.listing(site, player_id):
        if each["email"].lower() == sender.lower() and each["bounced"]:
            addresses.adopt(site, player_id, each["email"], now)


def subscribe(site: Site, player_id: str, game_id: str | None, now: float) -> None:
    """A mail for each turn, in this game and in all that have no choice of their own."""
    if game_id:
        # The player may have no seat there any more.
        with suppress(ServiceError):
            profiles.set_game_mail(site, player_id, game_id, None, now)
    profiles.set_plain(site, player_id, now, mail="every_turn")


def allow_invitations(site: Site, address: str) -> None:
    """Undo an address's unsubscribing. One that bounced stays stopped."""
    site.db.execute(sa.delete(MuteRow).filter_by(key=address.lower(), reason="unsubscribed"))


def last_read(site: Site, folder: Folder) -> int | None:
    """The UID of the last message dealt with, if that was in this very folder."""
    known, uid = facts.get(site.db, f"{folder.role}_position") or (None, None)
    return uid if known == folder.identity else None


def note_read(site: Site, folder: Folder, uid: int) -> None:
    facts.put(site.db, f"{folder.role}_position", [folder.identity, uid])

"""Deleting an account."""

import sqlalchemy as sa

from lamapost_service.accounts import children, mail_tokens, rights, tokens
from lamapost_service.errors import InvalidField
from lamapost_service.games import player_changes, tables
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.leagues import announcements, members, organising, storage
from lamapost_service.moderation import messages, operator_log, reports
from lamapost_service.privacy import address_traces
from lamapost_service.results import totals
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import (
    AddressRow,
    BlockRow,
    CodeRow,
    MailTokenRow,
    PlayerRow,
    RatingRow,
    TokenRow,
    WebhookRow,
)

_OWNED = (AddressRow, TokenRow, CodeRow, MailTokenRow, BlockRow, WebhookRow, RatingRow)
_EMPTIED = ("password_hash", "mail_to", "quiet_hours", "default_orders", "holiday", "seen_at")


def ask_deletion(site: Site, caller: tokens.Caller, password: str | None, now: float) -> bool:
    """Delete at once on proof, and say so; without a password, mail a link that does it."""
    rights.require(site, caller.player_id, "account")
    if password is not None or tokens.needs_no_proof(site, caller, now):
        proof = tokens.require_proof(site, caller, password, "password", now)
        with tokens.acting_as(site, caller, proof):
            delete(site, caller.player_id, now)
        return True
    if not people.get(site.db, caller.player_id).mail_to:
        raise InvalidField("password", N_("Give your password: we have no address to ask by mail."))
    site.limits.spend("account_mail", caller.player_id)
    notices.store(site, Notice({"kind": "deletion"}, caller.player_id), now)
    return False


def confirm_deletion(site: Site, token: str, now: float) -> None:
    with site.db.write():
        delete(site, str(mail_tokens.spend(site, "delete", token, now).player_id), now)


def confirm_by_reply(site: Site, mail_token: mail_tokens.MailToken, now: float) -> None:
    """A reply to the mail does what its link would."""
    confirm_deletion(site, mail_tokens.issue(site, "delete", mail_token, "by reply", now), now)


def delete_child(site: Site, guardian_id: str, child_id: str, now: float) -> None:
    with children.own(site, guardian_id, child_id):
        _empty(site, child_id, now)


def delete(site: Site, player_id: str, now: float) -> None:
    """A guardian's children go too."""
    with site.db.write():
        people.lock_living(site.db, player_id)
        for each in people.with_children(site.db, player_id):
            _empty(site, each, now)


def emptied_row(player_id: str, now: float) -> dict[str, object]:
    """The row stays, so that other people's games stay whole."""
    return {
        # No name can have an @ in its key, so this one frees the old name and blocks none.
        "name_key": f"@{player_id}",
        "name_skeleton": None,
        "name": f"Former player {player_id[:4]}",
        "locale": "en",
        "timezone": "UTC",
        "holidays_waited": [],
        "channels": [],
        "operator": False,
        "guardian_id": None,
        "push_ended": [],
        "deleted_at": now,
        **dict.fromkeys(_EMPTIED),
    }


def _empty(site: Site, player_id: str, now: float) -> None:
    emptied = sa.update(PlayerRow).filter_by(id=player_id).values(emptied_row(player_id, now))
    with site.db.write():
        people.lock_living(site.db, player_id)
        league_games = storage.lock_all_of(site, player_id)
        traces = address_traces.find(site, player_id)
        tables.lock_all(site, [*league_games, *traces.seats.values()])
        members.forget(site, player_id, now)
        organising.cancel_unstarted(site, player_id, now)
        announcements.forget(site, player_id)
        address_traces.erase(site, player_id, traces, now)
        # A new `name_key` waits for every transaction that has just referred to the player.
        site.db.execute(emptied)
        members.forget_late_invitations(site, player_id)
        messages.remove_all(site, player_id)
        reports.forget(site, player_id, traces.confirmed)
        operator_log.forget(site, player_id)
        totals.forget(site, player_id)
        for model in _OWNED:
            site.db.execute(sa.delete(model).filter_by(player_id=player_id))
        player_changes.queue_ticks(site, player_id, now, visible=True)

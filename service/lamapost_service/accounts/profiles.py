"""Signing up, and a player's own settings."""

from contextlib import suppress
from typing import TypedDict, Unpack, get_args

import sqlalchemy as sa

from lamapost_engine.json_types import OrdersJson
from lamapost_service.accounts import (
    addresses,
    holidays,
    mail_allowances,
    mail_failures,
    mail_tokens,
    names,
    passwords,
    recovery,
    rights,
    tokens,
)
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import DailyHours, MailChoice, MailTalk
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.games import player_changes, tables, views
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import invitations, people
from lamapost_service.store.database import new_id
from lamapost_service.store.models import PlayerRow, SeatRow

MAIL_CHOICES = get_args(MailChoice)
TALK_CHOICES = get_args(MailTalk)


class Me(TypedDict):
    id: str
    name: str
    locale: str
    timezone: str
    mail: MailChoice
    mail_talk: MailTalk
    quiet_hours: DailyHours | None
    default_orders: OrdersJson | None
    program: bool
    operator: bool
    email: str | None
    email_confirmed: bool
    email_bounced: bool
    mail_failure: mail_failures.MailFailure | None
    push_ended_at: str | None
    addresses: list[addresses.OwnAddress]
    has_password: bool
    holiday: holidays.ShownHoliday | None
    holiday_seconds_left: int
    invitations_held: int
    child: bool
    rights: list[str]
    created_at: str


class SignedUp(TypedDict):
    player: Me
    token: str


class Changes(people.Preferences, total=False):
    email: str | None
    password: str
    current_password: str
    holiday: holidays.WantedHoliday | None


def sign_up(
    site: Site,
    client: str,
    now: float,
    name: str,
    password: str,
    email: str | None = None,
    locale: str = "en",
    timezone: str = "UTC",
    program: bool = False,
    browser: bool = False,
    welcome: str | None = None,
    is_let_in: bool = False,
) -> SignedUp:
    """`welcome` is the token of an operator's invitation, whose address it confirms.

    Someone who `is_let_in` needs no invitation on a closed site.
    """
    if welcome is not None:
        invited = str(mail_tokens.find(site, "welcome", welcome, now).address)
        if email and email.lower() != invited.lower():
            raise InvalidField(
                "email", N_("A welcome token brings its own address. Add others later.")
            )
        # A club shares one network address, so its members' tries are counted by invitation.
        client = invited
        given = invitations.get(site.db, invitations.site_id(invited))
        timezone = (given and given.timezone) or timezone
    elif site.settings.sign_up != "open" and not is_let_in:
        raise ServiceError("forbidden", N_("This site takes new players by invitation only."))
    site.limits.spend("sign_ups", client)
    names.require_available(site, name)
    secret = passwords.hashed(password)
    with site.db.write():
        if (player_id := _insert(site, name, locale, timezone, now, secret, program)) is None:
            raise names.taken()
        if welcome is not None:
            mail_tokens.spend(site, "welcome", welcome, now)
            addresses.adopt(site, player_id, invited, now)
        elif email:
            addresses.claim(site, player_id, email, True, now)
        token = tokens.issue(site, player_id, now, browser=browser)["token"]
    return {"player": me(site, player_id, now), "token": token}


def make_guest(
    site: Site,
    address: str,
    name: str | None,
    locale: str,
    timezone: str,
    now: float,
    invited_by: str | None = None,
) -> str:
    """An account with no password, for someone who has shown that this address is theirs."""
    with site.db.write():
        wanted = name = name if name and not names.objection(name) else None
        while not (player_id := wanted and _insert(site, wanted, locale, timezone, now)):
            wanted = names.numbered(name or "Llama")
        people.update(site.db, player_id, invited_by=invited_by)
        addresses.adopt(site, player_id, address, now)
    return player_id


def make_table_guest(
    site: Site, name: str, locale: str, timezone: str, now: float, host_id: str
) -> str | None:
    """An account with only a name, for someone at a live table. None if the name is taken."""
    with site.db.write():
        if player_id := _insert(site, name, locale, timezone, now):
            people.update(site.db, player_id, invited_by=host_id, guest=True)
    return player_id


def me(site: Site, player_id: str, now: float) -> Me:
    player, known = people.get(site.db, player_id), addresses.listing(site, player_id)
    main = known[0] if known and known[0]["main"] else None
    orders = player.default_orders
    return {
        "id": player.id,
        "name": player.name,
        "locale": player.locale,
        "timezone": player.timezone,
        "mail": player.mail,
        "mail_talk": player.mail_talk,
        "quiet_hours": player.quiet_hours,
        "default_orders": views.shown_orders(orders) if orders else None,
        "program": player.program,
        "operator": player.operator,
        "email": main["email"] if main else None,
        "email_confirmed": bool(main and main["confirmed"]),
        "email_bounced": bool(main and main["bounced"]),
        "mail_failure": mail_failures.shown(site, player_id, now) if main else None,
        "push_ended_at": rfc3339(player.push_ended[-1]["at"]) if player.push_ended else None,
        "addresses": known,
        "has_password": player.password_hash is not None,
        "holiday": holidays.show(player, now),
        "holiday_seconds_left": holidays.seconds_left(player, now),
        "invitations_held": len(mail_allowances.held(site, player_id)),
        "child": player.guardian_id is not None,
        "rights": rights.of(site, player),
        "created_at": rfc3339(player.created_at),
    }


def update(site: Site, caller: tokens.Caller, changes: Changes, now: float) -> Me:
    """Change any settings, all or none. A new password signs other browsers and apps out."""
    player_id, rest = caller.player_id, changes.copy()
    rights.require(site, player_id, "account")
    current, password = rest.pop("current_password", None), rest.pop("password", None)
    proof = None
    if password or "email" in rest:
        proof = tokens.require_proof(site, caller, current, "current_password", now)
    secret = password and passwords.hashed(password)
    with tokens.acting_as(site, caller, proof), site.db.write():
        before = people.get(site.db, player_id)
        if "email" in rest:
            if not (rest["email"] or secret or before.password_hash):
                raise InvalidField(
                    "email", N_("This address is your only way to sign in. Set a password first.")
                )
            addresses.set_main(site, player_id, rest.pop("email"), now)
        if "holiday" in rest:
            holidays.take(site, player_id, rest.pop("holiday"), now)
        if secret:
            recovery.change_password(site, caller, before, secret, now)
        preferences: people.Preferences = rest
        set_plain(site, player_id, now, **preferences)
    return me(site, player_id, now)


def set_plain(site: Site, player_id: str, now: float, **values: Unpack[people.Preferences]) -> None:
    """Set what needs no proof."""
    if not values:
        return
    with site.db.write():
        before = people.lock_living(site.db, player_id)
        changed = {name for name, value in values.items() if getattr(before, name) != value}
        if "name" in changed:
            names.require_available(site, values["name"], player_id)
        else:
            values.pop("name", None)
        try:
            if values:
                people.update(site.db, player_id, guardian_id=before.guardian_id, **values)
        except sa.exc.IntegrityError:
            raise names.taken() from None
        if changed & {"name", "program", "mail", "timezone", "quiet_hours"}:
            player_changes.queue_ticks(site, player_id, now, bool(changed & {"name", "program"}))
        if changed & {"mail", "timezone", "quiet_hours"}:
            player_changes.wake_held_notices(site, player_id, now)


def mail_talk(site: Site, player_id: str) -> MailTalk:
    return people.get(site.db, player_id).mail_talk


def lock(site: Site, player_id: str) -> bool:
    """Begin a transaction that acts on a mail with this. Gives whether the account still exists."""
    return not people.read(site.db, player_id, "deleted_at", lock=True)[0]


def name_and_locale(site: Site, player_id: str) -> tuple[str, str]:
    name, locale = people.read(site.db, player_id, "name", "locale")
    return name, locale


def note_seen(site: Site, player_id: str, now: float) -> None:
    """For what a player does from a mail. Calls with a token are noted as it is checked."""
    people.note_seen(site.db, player_id, now)


def set_game_mail(
    site: Site, player_id: str, game_id: str, mail: MailChoice | None, now: float
) -> None:
    """Choose how one game mails. None follows the player's overall choice."""
    with tables.change(site, game_id, now) as table:
        tables.own_seat(table, player_id).mail = mail
        player_changes.wake_held_notices(site, player_id, now)


def unsubscribe(site: Site, player_id: str, now: float) -> None:
    """Stop all mail about games, whatever was chosen for single ones. That of children too."""
    chosen = sa.select(SeatRow).where(SeatRow.mail.is_not(None))
    with site.db.write():
        people.lock_living(site.db, player_id)
        family = people.with_children(site.db, player_id)
        seats = site.db.all(chosen.where(SeatRow.player_id.in_(family)))
        tables.lock_all(site, [seat.game_id for seat in seats])
        for seat in seats:
            with suppress(ServiceError):
                set_game_mail(site, str(seat.player_id), seat.game_id, None, now)
        set_plain(site, player_id, now, mail="none")


def unsubscribe_by_mail_token(
    site: Site, mail_token: mail_tokens.MailToken, one_game: bool, now: float
) -> None:
    if not mail_token.player_id:
        addresses.mute(site, str(mail_token.address), "unsubscribed", now)
    elif one_game and mail_token.game_id:
        # A seat that was given up sends no mail anyway.
        with suppress(ServiceError):
            set_game_mail(site, mail_token.player_id, mail_token.game_id, "none", now)
    else:
        unsubscribe(site, mail_token.player_id, now)


def _insert(
    site: Site,
    name: str,
    locale: str,
    timezone: str,
    now: float,
    password_hash: str | None = None,
    program: bool = False,
) -> str | None:
    """Gives the new player's id, or None if the name is taken."""
    if not names.is_free(site, name):
        return None
    insert = site.db.upsert(PlayerRow).values(
        id=new_id(),
        **people.name_columns(name),
        locale=locale,
        timezone=timezone,
        password_hash=password_hash,
        program=program,
        created_at=now,
    )
    with site.db.write() as connection:
        return connection.scalar(insert.on_conflict_do_nothing().returning(PlayerRow.id))

"""Commands about a player's own account, addresses and settings."""

from babel import Locale

from lamapost_service.accounts import addresses, held_moves, holidays, profiles
from lamapost_service.common.times import DAY, rfc3339
from lamapost_service.i18n.folding import fold
from lamapost_service.i18n.languages import LOCALES, N_
from lamapost_service.i18n.zones import read_zone, zone_label, zones
from lamapost_service.incoming_mail.context import Context
from lamapost_service.incoming_mail.requests import Request
from lamapost_service.inputs.fields import Name, Zone
from lamapost_service.invitations import answers
from lamapost_service.notifications.outgoing_mail import replies
from lamapost_service.privacy import deletion

NOT_DELETED = N_("Your account was not deleted. To delete it, answer that mail with %(delete)s.")
NOT_YET = N_("%(command)s has to wait until you have joined, or confirmed this address.")


def confirm(context: Context, request: Request) -> None:
    site, mail_token, now, answer = context.site, context.mail_token, context.now, context.answer
    if context.purpose == "reply-delete":
        # Only the word alone: a sentence with it may just mean “I'll check”.
        if request.argument == "bare":
            delete(context, request)
        else:
            answer.explain(NOT_DELETED)
    elif context.purpose == "reply-add-address":
        _add_address(context)
    elif context.purpose == "reply-confirm" and context.from_addressee:
        # The mail about a held move says itself that the address is confirmed.
        has_held = held_moves.wait_for(site, mail_token, now)
        addresses.confirm(site, mail_token, now)
        if not has_held:
            answer.tell(N_("Your address is confirmed. Your turns can come by mail now."))
    elif context.purpose == "reply-confirm":
        message = N_("To confirm %(address)s, answer that mail from that very address.")
        answer.explain(message, address=mail_token.address)
    elif address := context.own_address:
        replies.revive(*context.player, address, now)
        answer.tell(N_("The address that you wrote from is confirmed."))
    else:
        # A guest confirms an address by joining, which the answer offers.
        answer.show_game()


def delete(context: Context, request: Request) -> None:
    if context.purpose == "reply-delete":
        with replies.farewell(*context.player, str(context.own_address), context.now):
            deletion.confirm_by_reply(context.site, context.mail_token, context.now)
        return
    replies.ask_about_deletion(*context.player, context.now)
    context.answer.tell(
        N_("Nothing is deleted yet. A mail to your main address asks you once more.")
    )


def language(context: Context, request: Request) -> None:
    if context.own_address:
        profiles.set_plain(*context.player, context.now, locale=request.argument)
    elif answers.set_locale(context.site, context.mail_token, request.argument):
        context.guest_locale = request.argument
        context.answer.show_game()
    else:
        context.guest_locale = request.argument
        context.answer.explain(NOT_YET, request)
        return
    context.answer.tell(N_("From now on we write to you in English."))


def rename(context: Context, request: Request) -> None:
    name = Name().deserialize(request.argument)
    profiles.set_plain(*context.player, context.now, name=name)
    context.answer.tell(N_("Your name is now “%(name)s”."), name=name)


def timezone(context: Context, request: Request) -> None:
    typed = "_".join(request.argument.rstrip(".。").split()).lower()
    spaced = typed.replace("_", " ")
    zone = read_zone(typed) or _zone_of_city(typed) or Zone().deserialize(spaced)
    profiles.set_plain(*context.player, context.now, timezone=zone)
    context.answer.tell(N_("Your time zone is now %(zone)s."), zone=zone_label(zone))


def holiday(context: Context, request: Request) -> None:
    if days := int(request.argument):
        until = context.now + days * DAY
        holidays.take(*context.player, {"until": until, "games": "wait"}, context.now)
        message = N_(
            "Your games wait for you until %(until)s. To be back sooner, reply %(example)s."
        )
        context.answer.tell(message, until=rfc3339(until), example=["holiday", "0", ""])
    else:
        holidays.take(*context.player, None, context.now)
        context.answer.tell(N_("You are not on holiday any more, and your games go on."))


def subscribe(context: Context, request: Request) -> None:
    if address := context.own_address:
        replies.allow_invitations(context.site, address)
        replies.subscribe(*context.player, context.mail_token.game_id, context.now)
        # With the position, since a turn may be waiting whose mail was never sent.
        context.answer.explain(N_("Your mail is on. We write to you when it is your turn."))
    else:
        replies.allow_invitations(context.site, str(context.mail_token.address))
        context.answer.tell(N_("Invitations can reach this address again."))


def unsubscribe(context: Context, request: Request) -> None:
    """Alone it gets no answer, which would be one more unwanted mail."""
    if context.own_address:
        profiles.unsubscribe(*context.player, context.now)
    else:
        addresses.mute(context.site, str(context.mail_token.address), "unsubscribed", context.now)
    context.answer.mention(N_("Your mail is off. To turn it on again, reply %(subscribe)s."))


def show_help(context: Context, request: Request) -> None:
    context.answer.ask()
    context.answer.shows_help = True


def _zone_of_city(typed: str) -> str | None:
    """By the end of a zone's name, or its city in any of our languages, such as Tòquio or 東京."""
    city = fold(typed.replace("_", " "))
    found = {zone for key, zone in zones().items() if key.endswith(f"/{typed}")} or {
        zone
        for locale in LOCALES
        for zone, names in Locale.parse(locale).time_zones.items()
        if "city" in names and fold(names["city"]) == city
    }
    return found.pop() if len(found) == 1 else None


def _add_address(context: Context) -> None:
    address = str(context.mail_token.address)
    if addresses.owner(context.site, address) == context.player_id:
        context.answer.tell(N_("You can already play from %(address)s."), address=address)
    else:
        # A sender can be forged, so that address must still confirm for itself.
        addresses.claim(*context.player, address, False, context.now)

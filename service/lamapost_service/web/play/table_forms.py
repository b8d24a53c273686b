"""What can be done at a table or on a match's page, apart from orders."""

from contextlib import suppress
from typing import cast

from flask import flash, request, url_for
from werkzeug import Response

from lamapost_service.accounts import profiles
from lamapost_service.common.values import MailChoice
from lamapost_service.errors import ServiceError
from lamapost_service.games import absence, event_log, talk, views
from lamapost_service.games.model.view_types import own_seat_in
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import choice
from lamapost_service.inputs.play import NewMessage
from lamapost_service.lobby import new_games, organising, seating
from lamapost_service.moderation import messages
from lamapost_service.web import rounds
from lamapost_service.web.forms import Forms, entropy, see, switched_on, typed, whole
from lamapost_service.web.play import moving, story
from lamapost_service.web.visits import Visit, this_page
from lamapost_service.web.wording import gettext, mail_saved

forms = Forms()


@forms
def move(visit: Visit, game_id: str) -> str | None:
    turn = whole("turn")
    if (note := moving.press(visit, game_id, turn)) or request.endpoint != "private.match":
        return note
    # The answered round gives way to the next, so a note says what became of it.
    view = views.get(visit.site, visit.player, game_id)
    taken = event_log.recent_move(visit.site, visit.player, game_id, int(turn))
    if not taken or not view["match"]:
        return None
    label, told = view["match"]["label"], moving.in_words(view, taken)
    return gettext("Round %(label)s: %(move)s", label=label, move=told)


@forms
def seen(visit: Visit, game_id: str) -> None:
    story.mark_seen(visit, game_id)


@forms
def say(visit: Visit, game_id: str) -> Response:
    text = NewMessage().load(typed("text"))["text"]
    talk.say(visit.site, visit.player, game_id, text, visit.now)
    return see(f"{this_page()}#talk")


@forms
def remove_message(visit: Visit, game_id: str) -> Response:
    messages.remove(visit.site, visit.player, game_id, request.form.get("event", ""), visit.now)
    return see(f"{this_page()}#talk")


@forms
def stand_in(visit: Visit, game_id: str) -> None:
    absence.set_stand_in(visit.site, visit.player, game_id, switched_on(), visit.now)


@forms
def hand_over(visit: Visit, game_id: str) -> None:
    number = whole("seat")
    if isinstance(number, str):
        raise organising.no_such_seat()
    absence.hand_over(visit.site, visit.player, game_id, number, visit.now)


@forms
def pause(visit: Visit, game_id: str) -> None:
    absence.set_pause(visit.site, visit.player, game_id, switched_on(), visit.now)


@forms
def leave(visit: Visit, game_id: str) -> None:
    absence.leave(visit.site, visit.player, game_id, visit.now)


@forms
def mail(visit: Visit, game_id: str) -> str:
    field = choice(profiles.MAIL_CHOICES, "How this game mails.", allow_none=True)
    chosen = cast(MailChoice | None, field.deserialize(request.form.get("mail") or None))
    profiles.set_game_mail(visit.site, visit.player, game_id, chosen, visit.now)
    return mail_saved(chosen)


@forms
def join(visit: Visit, game_id: str) -> Response:
    code = request.args.get("invite_code")
    view = seating.join(visit.site, visit.player, game_id, visit.now, code, entropy())
    return see(rounds.address_of(view))


@forms
def decline(visit: Visit, game_id: str) -> Response:
    before = views.get(visit.site, visit.player, game_id)
    seating.decline(visit.site, visit.player, game_id, visit.now)
    if own_seat_in(before)["state"] == "joined":
        flash(N_("You have given up your seat."))
    else:
        flash(N_("You have declined. Thank you for saying so."))
    return see(url_for("public.home"))


@forms
def start(visit: Visit, game_id: str) -> Response:
    return see(rounds.address_of(organising.start(visit.site, visit.player, game_id, visit.now)))


@forms
def cancel(visit: Visit, game_id: str) -> Response | None:
    if "sure" not in request.form:
        return see(url_for("private.before_cancelling", game_id=game_id))
    organising.cancel(visit.site, visit.player, game_id, visit.now)
    return None


@forms
def rematch(visit: Visit, game_id: str) -> Response | None:
    try:
        view = new_games.rematch(visit.site, visit.player, game_id, visit.now, entropy())
    except ServiceError as refusal:
        if refusal.code != "no_free_seat":
            raise
        # The page now tells of that in the button's place.
        return None
    if view["live"] and all(seat["state"] == "joined" for seat in view["seats"]):
        # Everyone has tapped, so the host need not tap again. Another tap may have started it.
        with suppress(ServiceError):
            organising.start(visit.site, view["organiser"], view["id"], visit.now)
    return see(rounds.address_of(view))

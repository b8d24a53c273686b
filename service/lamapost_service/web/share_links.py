"""What a game's share link says to someone who has no seat there."""

from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from flask import request, url_for
from marshmallow import ValidationError

from lamapost_service.errors import ServiceError
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.lobby import seating
from lamapost_service.web.forms import entropy
from lamapost_service.web.rounds import address_of
from lamapost_service.web.visits import Visit
from lamapost_service.web.wording import gettext, kind, organiser_name


def why_closed(view: View) -> str | None:
    if view["status"] == "cancelled":
        return N_("The game was cancelled.")
    if all(seat["state"] != "open" for seat in view["seats"]):
        return N_("Every seat in this game is taken.")
    return None


def followed_game(visit: Visit) -> View | None:
    return seating.look_by_code(visit.site, *_followed())


def guests_entrance(visit: Visit) -> str | None:
    """Where a live table's link leads on to, since it asks for no password."""
    game_id, code = _followed()
    if (view := followed_game(visit)) and view["live"]:
        return url_for("public.guest", game_id=game_id, invite_code=code)
    return None


def greeting(visit: Visit) -> str | None:
    """For a visitor whom a share link has sent to sign up or in."""
    if not (view := followed_game(visit)):
        return None
    if closed := why_closed(view):
        return gettext(closed)
    if visit.site.settings.sign_up != "open" and not view["live"]:
        only_players = N_(
            "“%(game)s” has a free seat for someone who already has an account here. If you have "
            "none, ask %(name)s to invite your mail address."
        )
        return gettext(only_players, name=organiser_name(view), game=view["name"])
    if view["match"]:
        invites = N_("%(name)s invites you to “%(game)s”, a match of L.L.A.M.A.")
    else:
        invites = N_("%(name)s invites you to “%(game)s”, a game of L.L.A.M.A.")
    return f"{gettext(invites, name=organiser_name(view), game=view['name'])} {kind(view)}".strip()


def take_seat(visit: Visit, player_id: str) -> str | None:
    """For someone who has signed up under a share link's greeting. Gives the table's address."""
    game_id, code = _followed()
    if seating.look_by_code(visit.site, game_id, code):
        # The account is made either way, and the share link's own page says what is in the way.
        with suppress(ServiceError, ValidationError):
            view = seating.join(visit.site, player_id, game_id, visit.now, code, entropy())
            return address_of(view)
    return None


def _followed() -> tuple[str, str | None]:
    """The game and the code of the share link that led to this page."""
    wanted, games = request.args.get("next", ""), f"{request.script_root}/games/"
    if not wanted.startswith(games):
        return "", None
    address = urlsplit(wanted)
    return address.path.removeprefix(games), dict(parse_qsl(address.query)).get("invite_code")

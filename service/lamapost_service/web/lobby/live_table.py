"""A live table before its start: the page behind its QR code, and the host's buttons."""

from flask import request, url_for
from werkzeug import Response

from lamapost_service.games import tables
from lamapost_service.inputs.games import NewGuest, Opponent
from lamapost_service.lobby import guests, organising, seating
from lamapost_service.web import share_links
from lamapost_service.web.account.entrance import enter
from lamapost_service.web.forms import attempt, browser_zone, entropy, see, typed, whole
from lamapost_service.web.play.table_forms import forms
from lamapost_service.web.rendering import page
from lamapost_service.web.rounds import address_of
from lamapost_service.web.routes import GET_AND_POST, public
from lamapost_service.web.visits import Visit, this_visit


@public.route("/games/<game_id>/guest", methods=GET_AND_POST)
def guest(game_id: str) -> Response:
    visit, code = this_visit(), request.args.get("invite_code", "")
    if not (view := seating.look_by_code(visit.site, game_id, code)):
        raise tables.no_such_game()
    share_link = url_for("private.table", game_id=game_id, invite_code=code)
    if visit.signed_in or not view["live"]:
        return see(share_link)
    if request.method == "POST":
        with attempt():
            given = {**typed("name"), "invite_code": code, "entropy": entropy()}
            given |= {"locale": visit.locale, "timezone": browser_zone() or "UTC"}
            made = guests.seat_guest(
                visit.site, game_id, visit.client, visit.now, browser=True, **NewGuest().load(given)
            )
            return enter(made["token"], address_of(view))
    closed = share_links.why_closed(view)
    return page("live/guest", view=view, closed=closed, share_link=share_link)


@forms
def add_bot(visit: Visit, game_id: str) -> None:
    """In the last free seat, which people reach last."""
    table = tables.look_at(visit.site, game_id)
    organising.require_organiser(table, visit.player)
    free = [seat.seat for seat in table.seats if seat.state == "open"] or [len(table.seats)]
    bot = Opponent().load(typed("bot"))
    organising.replace(visit.site, visit.player, game_id, free[-1], bot, visit.now, False)


@forms
def free_seat(visit: Visit, game_id: str) -> None:
    if not isinstance(number := whole("seat"), int):
        raise organising.no_such_seat()
    organising.replace(visit.site, visit.player, game_id, number, {"open": True}, visit.now)

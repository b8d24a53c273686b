"""The forms with which an organiser mends a waiting table."""

from werkzeug import Response

from lamapost_service.games import tables
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.games import Opponent
from lamapost_service.invitations.organising import remind_seat
from lamapost_service.lobby import invitations, organising
from lamapost_service.web.forms import see, whole
from lamapost_service.web.lobby import opponents
from lamapost_service.web.play.table_forms import forms
from lamapost_service.web.rounds import address_of
from lamapost_service.web.visits import Visit


@forms
def remind(visit: Visit, game_id: str) -> str:
    remind_seat(visit.site, visit.player, game_id, _seat(), visit.now)
    return N_("We will remind them, unless they have just been reminded or have said no.")


@forms
def replace(visit: Visit, game_id: str) -> str:
    site, now = visit.site, visit.now
    seat = organising.seat_at(tables.look_at(site, game_id), visit.player, _seat())
    old = (
        invitations.details(seat.invitation)
        if seat.invitation and seat.state == "invited"
        else None
    )
    opponent = Opponent().load(opponents.read_correction(visit, old))
    organising.replace(site, visit.player, game_id, _seat(), opponent, now, even_if_joined=False)
    return N_("Saved.")


@forms
def drop_empty_seats(visit: Visit, game_id: str) -> Response:
    view = organising.start(visit.site, visit.player, game_id, visit.now, bots=False)
    return see(address_of(view))


def _seat() -> int:
    if isinstance(number := whole("seat"), int):
        return number
    raise organising.no_such_seat()

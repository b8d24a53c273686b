"""Setting a game up."""

from flask import request
from werkzeug import Response

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.errors import InvalidField
from lamapost_service.inputs.games import NewGame
from lamapost_service.lobby import new_games, pace
from lamapost_service.web.forms import Forms, filled, see, whole
from lamapost_service.web.lobby import opponents
from lamapost_service.web.rendering import page
from lamapost_service.web.rounds import address_of
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit
from lamapost_service.web.wording import duration, explain

# The sixth is for an organiser who takes no seat.
_SEATS = range(1, 7)
_ROUNDS_IN_A_MATCH = 5
_PACES = (60, 300, HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY)

forms = Forms()


@private.route("/games/new", methods=GET_AND_POST)
def new_game() -> Response:
    visit = this_visit()
    paces, usual = turn_times(visit)
    days = {
        kind: {people: pace.days(people, match=kind == "match") for people in _SEATS[1:]}
        for kind in ("match", "classic")
    }
    return forms.submit(visit) or page(
        "new_game", seats=_SEATS, paces=paces, usual=usual, days=days
    )


def turn_times(visit: Visit) -> tuple[dict[int, str], int]:
    """Those that a form offers, with their names, and the usual one."""
    least = visit.site.settings.min_turn_seconds
    paces = {each: duration(each) for each in _PACES if each >= least}
    return paces, next(each for each in paces if each >= DAY)


@forms
def plan(visit: Visit) -> Response:
    seated = "no_seat" not in request.form
    typed = opponents.read(visit, _SEATS[:-1] if seated else _SEATS)
    turn, spare = whole("turn_seconds"), whole("spare_turns")
    given: dict[str, object] = {
        "opponents": [each.opponent for each in typed],
        "seated": seated,
        "turn_seconds": turn,
        "visibility": "public" if "public" in request.form else "private",
        "rated": "rated" in request.form,
        **filled("name", "stand_in_level"),
    }
    if request.form.get("kind") == "match":
        given |= {"rounds_at_once": _ROUNDS_IN_A_MATCH, "routine": True}
    if isinstance(turn, int) and isinstance(spare, int):
        given["bank_seconds"] = turn * spare
    try:
        return _create(visit, given)
    except InvalidField as refusal:
        if refusal.index is None or refusal.field != "opponents":
            raise
        raise typed[refusal.index].refused(explain(refusal)) from None


@forms
def two_bots(visit: Visit) -> Response:
    return _create(visit, {"opponents": [{"bot": "easy"}, {"bot": "steady"}]})


def _create(visit: Visit, given: dict[str, object]) -> Response:
    view, _ = new_games.create(visit.site, visit.player, NewGame().load(given), visit.now)
    return see(address_of(view))

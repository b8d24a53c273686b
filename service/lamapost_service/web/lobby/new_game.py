"""Setting a game up."""

from flask import jsonify, request
from werkzeug import Response

from lamapost_engine import CLASSIC
from lamapost_service.common.times import DAY, HOUR
from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.games import NewGame
from lamapost_service.lobby import new_games, pace
from lamapost_service.lobby.plans import LIVE_TURN_SECONDS
from lamapost_service.web.forms import Forms, filled, see, whole
from lamapost_service.web.lobby import opponents
from lamapost_service.web.rendering import page
from lamapost_service.web.rounds import address_of
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit
from lamapost_service.web.wording import duration, estimate, explain, gettext

# The sixth is for an organiser who takes no seat.
_SEATS = range(1, 7)
_ROUNDS_IN_A_MATCH = 5
_PACES = (60, 300, HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY)
_LIVE_PACES = (15, 30, LIVE_TURN_SECONDS, 60, 120, 300, 600)

forms = Forms()


@private.route("/games/new", methods=GET_AND_POST)
def new_game() -> Response:
    visit = this_visit()
    paces, usual = turn_times(visit)
    return forms.submit(visit) or page(
        "new_game",
        seats=_SEATS,
        paces=paces,
        live_paces={each: duration(each) for each in _LIVE_PACES},
        usual={
            "turn_seconds": usual,
            "live_turn_seconds": LIVE_TURN_SECONDS,
            "rounds": _ROUNDS_IN_A_MATCH,
            "ends_at": CLASSIC.ends_at,
        },
        pace=pace,
        estimates=_estimates(2, 0, usual),
    )


@private.get("/games/new/estimates")
def estimates() -> Response:
    """The page asks again whenever the table or the time for a turn changes."""
    people, bots, turn = (request.args.get(name, 0, int) for name in ("people", "bots", "turn"))
    return jsonify(_estimates(people, bots, max(1, turn)))


def _estimates(people: int, bots: int, turn_seconds: int) -> dict[str, str]:
    """The text of each `data-estimate` on the page."""
    seconds = {
        "rounds": pace.over_days(True, people, bots, turn_seconds),
        "ends_at": pace.over_days(False, people, bots, turn_seconds),
        "live": pace.live(),
    }
    texts = {f"{kind}-{n}": estimate(s) for kind, its in seconds.items() for n, s in its.items()}
    if people < 2:
        texts["basis"] = gettext("Bots answer at once, so you can finish in one sitting.")
    elif seconds["rounds"] and (gap := pace.between_looks(turn_seconds)) < DAY:
        often = N_("Typical times for %(people)d people, with %(time)s between their looks.")
        texts["basis"] = gettext(often, people=people, time=duration(gap))
    elif seconds["rounds"]:
        daily = N_("Typical times for %(people)d people who look in once a day.")
        texts["basis"] = gettext(daily, people=people)
    return texts


def turn_times(visit: Visit) -> tuple[dict[int, str], int]:
    """Those that a form offers, with their names, and the usual one."""
    least = visit.site.settings.min_turn_seconds
    paces = {each: duration(each) for each in _PACES if each >= least}
    return paces, next(each for each in paces if each >= DAY)


@forms
def plan(visit: Visit) -> Response:
    seated = "no_seat" not in request.form
    ends_at = {"ends_at": whole("ends_at")} if filled("ends_at") else {}
    if request.form.get("when") == "now":
        return _create(visit, {**_live_table(seated), **ends_at})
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
        rounds = whole("rounds") if filled("rounds") else _ROUNDS_IN_A_MATCH
        given |= {"rounds_at_once": rounds, "routine": True}
    else:
        given |= ends_at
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


def _live_table(seated: bool) -> dict[str, object]:
    """Every seat is free, and those that nobody takes are dropped at the start."""
    return {
        "live": True,
        "opponents": [{"open": True}] * (len(_SEATS) - seated),
        "seated": seated,
        "turn_seconds": whole("live_turn_seconds"),
        # So that the clock on the table is all the time there is.
        "bank_seconds": 0,
        **filled("name"),
    }


def _create(visit: Visit, given: dict[str, object]) -> Response:
    view, _ = new_games.create(visit.site, visit.player, NewGame().load(given), visit.now)
    return see(address_of(view))

"""Playing alone: tips, hints, the daily deal and statistics."""

from typing import TypedDict

from lamapost_service.accounts import profiles
from lamapost_service.api import queries
from lamapost_service.api.operations import Call, Operation
from lamapost_service.api.players import visible_card
from lamapost_service.games import views
from lamapost_service.games.model.view_types import View
from lamapost_service.lobby import daily
from lamapost_service.results import daily_results, hints, statistics, tips


class Tip(TypedDict):
    """The rule that your position brings up."""

    tip: str | None


@Operation("GET", "/games/{id}/tip", {200: Tip}, ("read",))
def get_tip(call: Call, id: str) -> Tip:
    """Read the rule that your position brings up, in your language.

    It is null where there is none to tell, and always once you have finished a game.
    """
    view = views.get(call.site, call.player, id)
    locale = profiles.me(call.site, call.player, call.now)["locale"]
    return {"tip": tips.of(call.site, call.player, locale, [view]).get(id)}


@Operation(
    "GET",
    "/games/{id}/hint",
    {200: hints.Hint},
    ("read",),
    errors=["game_not_active", "not_your_turn"],
)
def get_hint(call: Call, id: str) -> hints.Hint:
    """Ask what the expert would do on your turn, and why.

    It is forbidden in the daily deal, and where another person has a seat.
    """
    return hints.get(call.site, call.player, id)


@Operation("POST", "/daily", {200: View}, ("play",))
def start_daily_deal(call: Call) -> View:
    """Play today's deal.

    It is a match of three rounds against two `steady` bots, with the same cards for everyone on a
    UTC day. The answer is round A, and asking again gives the same match. It has no orders,
    stand-in or hints, and sends no mail.
    """
    return daily.start(call.site, call.player, call.now)


@Operation("GET", "/daily", {200: daily_results.Daily}, ("read",), query=queries.Day())
def get_daily_deal(call: Call) -> daily_results.Daily:
    """Read how a day's deal went.

    `median`, `expert` and `you` are null, and `spread` is empty, until you have finished or the
    day has.
    """
    return daily_results.get(call.site, call.player, call.now, call.query.get("date"))


@Operation("GET", "/players/{id}/statistics", {200: statistics.Statistics}, ("read",))
def get_statistics(call: Call, id: str) -> statistics.Statistics:
    """Read a player's statistics.

    Your own have the 200 people whom you have played most. Another player's have only their record
    against you. Their totals are of public games and those in which you had a seat, and their
    record against bots is of public games.
    """
    visible_card(call, id)
    return statistics.get(call.site, call.player, id)

"""Other players: the leaderboard, the search, and a player's page."""

from flask import jsonify, request
from werkzeug import Response

from lamapost_service.accounts import directory
from lamapost_service.common import paging
from lamapost_service.i18n.languages import N_
from lamapost_service.moderation import blocking
from lamapost_service.results import ratings, statistics
from lamapost_service.web.forms import Forms, switched_on
from lamapost_service.web.play import chart
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, open_to, private
from lamapost_service.web.visits import Visit, this_visit

_SUGGESTIONS = 8

forms = Forms()


@private.get("/players")
@open_to("watchers")
def players() -> Response:
    site, after = this_visit().site, request.args.get("after")
    query = request.args.get("q", "").strip() if this_visit().signed_in else ""
    found = directory.search(site, query, after) if query else ratings.leaderboard(site, after)
    return page("players", query=query, found=found)


@private.get("/players/names")
def names() -> Response:
    """Suggestions for a friend's name, as it is typed."""
    found = directory.search(this_visit().site, request.args.get("q", ""), limit=_SUGGESTIONS)
    return jsonify([each["name"] for each in found["items"]])


@private.route("/players/<player_id>", methods=GET_AND_POST)
def player(player_id: str) -> Response:
    visit = this_visit()
    card = directory.card(visit.site, player_id)
    blocked = directory.blocked(visit.site, visit.player, limit=paging.MOST)["items"]
    figures = statistics.get(visit.site, visit.player, player_id)
    return forms.submit(visit, player_id) or page(
        "player",
        player=card,
        blocked=card in blocked,
        figures=figures,
        chart=chart.ratings(figures["ratings"]),
    )


@forms
def block(visit: Visit, player_id: str) -> str:
    if switched_on():
        blocking.block(visit.site, visit.player, player_id, visit.now)
    else:
        blocking.unblock(visit.site, visit.player, player_id)
    return N_("Saved.")

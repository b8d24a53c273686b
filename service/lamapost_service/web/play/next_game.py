"""Going round the tables that wait for a player: the most urgent first, and each of them once."""

from flask import flash, request, session, url_for
from werkzeug import Response

from lamapost_service.common import paging
from lamapost_service.common.times import HOUR
from lamapost_service.games import listings
from lamapost_service.games.listings import Due
from lamapost_service.i18n.languages import N_
from lamapost_service.web import rounds
from lamapost_service.web.forms import see
from lamapost_service.web.routes import private
from lamapost_service.web.visits import this_visit

# The cookie has room for a page of tables, at this much of each id.
_MARK = 8


@private.get("/next")
def next_game() -> Response:
    """The cookie lists those seen, or two quick games would take turns and hide the rest."""
    visit, here = this_visit(), request.args.get("after", "")[-_MARK:]
    last_at, seen = session.pop("been_round", (0, []))
    if seen[-1:] != [here] or visit.now - last_at > HOUR:
        seen = [here]
    boards = listings.waiting_boards(visit.site, visit.player)
    urgent = [Due(board.table.id, board.table.match_id) for board in boards]
    for due in (*urgent, *listings.all_due(visit.site, visit.player)):
        if (mark := due.address[-_MARK:]) not in seen:
            session["been_round"] = visit.now, [*seen, mark][-paging.MOST :]
            return see(rounds.address_of_due(due))
    flash(N_("You have been round all the games that wait for you."))
    return see(url_for("public.home"))

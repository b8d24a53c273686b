"""What pages ask of a match's rounds, and where a game or match is shown."""

from flask import url_for

from lamapost_service.games.listings import Due
from lamapost_service.games.matches import MatchView
from lamapost_service.games.model.view_types import View, own_seat_in


def address_of(view: View) -> str:
    """The page of a game, or of the whole match that it is a round of."""
    return address_of_due(_due(view))


def address_of_due(due: Due) -> str:
    if due.match_id:
        return url_for("private.match", match_id=due.match_id)
    return url_for("private.table", game_id=due.id)


def _due(view: View) -> Due:
    return Due(view["id"], view["match"]["id"] if view["match"] else None)


def others(view: View, due: list[Due]) -> list[Due]:
    return [each for each in due if each.address != _due(view).address]


def leading(match: MatchView) -> View:
    """The round that speaks for a match: round A may be over while the others run on."""
    return next(view for view in match["games"] if view["status"] == match["status"])


def waits_for_reader(view: View) -> bool:
    return bool(view["you"] and view["you"]["legal_actions"] and not own_seat_in(view)["stand_in"])


def waiting(match: MatchView) -> list[View]:
    """A paused match waits for nobody."""
    return [view for view in match["games"] if waits_for_reader(view) and view["deadline"]]


def shows_deadlines(view: View) -> bool:
    """A live table has a running clock instead, and bots do not mind waiting."""
    return not (view["live"] or is_against_bots(view))


def is_against_bots(view: View) -> bool:
    return sum(seat["kind"] == "player" for seat in view["seats"]) <= 1

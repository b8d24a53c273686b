"""What a table shows below the cards: a first game's rule, and a hint against bots."""

from contextlib import suppress
from typing import NamedTuple

from flask import request

from lamapost_service.errors import ServiceError
from lamapost_service.games.model.view_types import View
from lamapost_service.results import hints, tips
from lamapost_service.web import rounds
from lamapost_service.web.visits import Visit


class Guide(NamedTuple):
    tip: str | None
    # The query's `hint` that asks for one. It names the turn, so that it lapses with the move.
    asking: str | None
    hint: hints.Hint | None

    @property
    def suggested(self) -> str | None:
        """The value of the button that the hint points at."""
        action = self.hint["action"] if self.hint else None
        return f"{action['type']} {action.get('card', '')}".strip() if action else None


def shown(visit: Visit, views: list[View]) -> dict[str, Guide]:
    """By each view's id."""
    told = tips.of(visit.site, visit.reader, visit.locale, views)
    return {view["id"]: _guide(visit, view, told.get(view["id"])) for view in views}


def _guide(visit: Visit, view: View, tip: str | None) -> Guide:
    is_alone = sum(seat["kind"] == "player" for seat in view["seats"]) == 1
    if view["daily"] or not (is_alone and rounds.waits_for_reader(view)):
        return Guide(tip, None, None)
    asking = f"{view['id']}.{view['turn']}"
    if request.args.get("hint") == asking:
        # The turn may have passed since the view was read.
        with suppress(ServiceError):
            return Guide(tip, asking, hints.get(visit.site, visit.reader, view["id"]))
    return Guide(tip, asking, None)

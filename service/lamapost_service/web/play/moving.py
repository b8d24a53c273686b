"""The action buttons, which the table and the page behind a turn mail share."""

from flask import request

from lamapost_engine.json_types import MoveJson
from lamapost_service.errors import ServiceError
from lamapost_service.games import moves
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.play import TurnAction
from lamapost_service.notifications.narration import joined
from lamapost_service.web.play import story
from lamapost_service.web.visits import Visit, this_visit
from lamapost_service.web.wording import gettext, narrator

TOO_LATE = N_("That turn had already passed, so nothing was played. This is the game now.")
_TWICE = N_("You had already made that move. This is the game now.")


def action_named(name: str) -> dict[str, str]:
    """`play 4`, `draw` or `quit`, in the form that the schemas take."""
    kind, _, card = name.strip().partition(" ")
    return {"type": kind, "card": card} if card else {"type": kind}


def press(visit: Visit, game_id: str, turn: object) -> str | None:
    """Take the pressed button's action. Gives a note if the click was stale or double."""
    given = TurnAction().load({"turn": turn, **action_named(request.form.get("action", ""))})
    try:
        outcome = moves.act(
            visit.site, visit.player, game_id, now=visit.now, by_mail=visit.by_link, **given
        )
    except ServiceError as refusal:
        if refusal.code == "stale_turn":
            return TOO_LATE
        if refusal.code in ("not_your_turn", "game_not_active"):
            return refusal.message
        raise
    story.mark_seen(visit, game_id)
    return _TWICE if outcome.replayed else None


def in_words(view: View, taken: MoveJson) -> str:
    """The move, and that its round is over if it is."""
    is_over = view["status"] == "finished" or all(
        m["turn"] != taken["turn"] for m in view["history"]
    )
    over = gettext("The round is over.") if is_over else ""
    return joined(this_visit().locale, [narrator(view).move(taken), over])

"""For a player's first game: the rule that the position brings up, in a sentence or two."""

from lamapost_engine.cards import LLAMA, NEXT
from lamapost_service.games.model.view_types import View, own_seat_in, you_in
from lamapost_service.i18n.languages import N_, translations
from lamapost_service.results import totals
from lamapost_service.site import Site

# By then the rules of an ordinary turn have come up, and only the rare ones are still told.
_ROUNDS_TO_LEARN = 2


def of(site: Site, player_id: str, locale: str, views: list[View]) -> dict[str, str]:
    """For the player's own views, by id. Empty once they have finished a game."""
    found = {view["id"]: (rule, view["ends_at"]) for view in views if (rule := rule_for(view))}
    if not found or totals.has_finished_a_game(site, player_id):
        return {}
    words = translations(locale)
    return {id: words.gettext(rule) % {"end": end} for id, (rule, end) in found.items()}


def rule_for(view: View) -> str | None:
    """A catalogue entry."""
    if view["status"] != "active" or not view["you"] or own_seat_in(view)["stand_in"]:
        return None
    is_learning = view["round"] <= _ROUNDS_TO_LEARN
    if view["you"]["legal_actions"]:
        return _rare_rule(view) or (_usual_rule(view) if is_learning else None)
    if is_learning and own_seat_in(view)["quit"]:
        return N_("You sit out until someone plays their last card, or everyone has quit.")
    return None


def _rare_rule(view: View) -> str | None:
    you = you_in(view)
    if len(you["hand"]) == 1 and you["legal_actions"][0]["type"] == "play":
        return N_("Playing your last card ends the round, and takes 10 or 1 off your points.")
    if sum(not seat["quit"] for seat in view["seats"]) == 1:
        return N_("Everyone else has quit. Play on while a card fits, and then the round ends.")
    return None


def _usual_rule(view: View) -> str:
    you, top = you_in(view), str(view["top_card"])
    hand, fits = you["hand"], you["legal_actions"][0]["type"] == "play"
    own_moves = [move["type"] for move in view["history"] if move["seat"] == you["seat"]]
    # On two turns, since on the first the last round's ending may push it out of sight.
    if view["rounds"] and len(own_moves) < 2:
        return N_("Points are bad. When someone has %(end)d, the game ends and the fewest win.")
    if not own_moves and fits:
        return N_("Get rid of your cards: play the top card's value, or the next one.")
    if not fits and "draw" not in own_moves:
        return N_("Only the top value or the next fits. Draw, which ends your turn, or quit.")
    # Also once when a card fits, since a lucky player is never stuck after a draw.
    if (not fits or len(own_moves) == 2) and (LLAMA in hand or len(set(hand)) < len(hand)):
        return N_("If you quit, each value in your hand counts once, and the llama counts 10.")
    if not fits:
        return N_("If you quit, your cards count against you. So quit when they are worth little.")
    if LLAMA in (top, NEXT[top]):
        return N_("The llama comes after the 6, and the 1 after the llama.")
    if view["match"]:
        return N_("A match's rounds run side by side and are added up. The fewest points win.")
    return N_("Cards that you are left with cost points. You may draw or quit even when one fits.")

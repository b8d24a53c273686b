"""The expert's move for someone who plays against bots, with a reason.

The expert is a network and gives no reasons. Each sentence states a fact of the reader's own view
that speaks for its action.
"""

from typing import TypedDict

from lamapost_engine import QUIT, Action, view
from lamapost_engine.bots import BOTS
from lamapost_engine.cards import NEXT, Card, hand_points
from lamapost_engine.json_types import ActionJson
from lamapost_engine.view import View
from lamapost_service.errors import ServiceError
from lamapost_service.games import tables
from lamapost_service.i18n.languages import N_, translations
from lamapost_service.site import Site
from lamapost_service.store import people

# With this many cards or fewer, an opponent can go out before a new card is shed.
_NEARLY_OUT = 2


class Hint(TypedDict):
    """What the expert would do, seeing only what you see."""

    action: ActionJson
    why: str


def get(site: Site, player_id: str, game_id: str) -> Hint:
    board = tables.look_at_board(site, game_id)
    table, seat = board.table, tables.own_seat(board.table, player_id)
    if table.daily:
        raise ServiceError("forbidden", N_("The daily deal has no hints."))
    if any(not each.level for each in table.seats if each is not seat):
        raise ServiceError("forbidden", N_("There are hints only when you play bots alone."))
    tables.require_status(board, "active")
    if board.mover is not seat:
        raise ServiceError("not_your_turn", N_("It is not your turn."))
    seen = view(board.started, seat.seat, table.standing())
    action, locale = BOTS["expert"](seen), people.get(site.db, player_id).locale
    return {"action": action.to_json(), "why": why(locale, seen, action)}


def why(locale: str, seen: View, action: Action) -> str:
    words = translations(locale)

    def points(hand: list[Card]) -> str:
        worth = hand_points(hand)
        return words.ngettext("%(num)d point", "%(num)d points", worth) % {"num": worth}

    if action.card:
        sentence = _for_playing(seen, action.card)
    else:
        sentence = _for_quitting(seen) if action == QUIT else _for_drawing(seen)
    facts = {"worth": points(_without(seen, None)), "after": points(_without(seen, action.card))}
    return words.gettext(sentence) % {**facts, "end": seen.ends_at}


def _for_playing(seen: View, card: Card) -> str:
    rest = _without(seen, card)
    if not rest:
        return N_("It is your last card, so the round ends and costs you nothing.")
    if not _cards_of_those_still_in(seen):
        return N_("Everyone else has quit, so you can go on playing as long as a card fits.")
    if card == seen.top_card and NEXT[card] in rest:
        return N_("The top card stays the same, so your next value will still fit on it.")
    if card not in rest:
        return N_("It is your only one, so your hand drops from %(worth)s to %(after)s.")
    return N_("It takes you a card nearer to going out, and you keep another that fits on it.")


def _for_drawing(seen: View) -> str:
    if seen.legal_actions[0].card:
        return N_("A card fits, but drawing saves it for later and gives the others no new card.")
    if seen.ends_at and _total(seen) >= seen.ends_at:
        return N_("Quitting would take you to %(end)d points or more, which ends the game.")
    if min(_cards_of_those_still_in(seen)) > _NEARLY_OUT:
        return N_("Quitting would cost %(worth)s, and nobody is about to go out, so there is time.")
    return N_("Quitting would cost %(worth)s for certain. Drawing keeps a chance of less.")


def _for_quitting(seen: View) -> str:
    others = _cards_of_those_still_in(seen)
    if seen.legal_actions[0].card:
        return N_("Quitting costs %(worth)s, and gives the others no new card to play on.")
    if min(others, default=0) <= _NEARLY_OUT:
        return N_("An opponent is nearly out, so you might be left with a new card.")
    if len(others) == 1:
        return N_("Quitting costs %(worth)s, and stops your last opponent from drawing.")
    return N_("Quitting costs %(worth)s, and a new card could add to that.")


def _without(seen: View, card: Card | None) -> list[Card]:
    hand = list(seen.hand)
    if card:
        hand.remove(card)
    return hand


def _total(seen: View) -> int:
    return seen.seats[seen.seat or 0].points + hand_points(seen.hand)


def _cards_of_those_still_in(seen: View) -> list[int]:
    return [s.cards for number, s in enumerate(seen.seats) if number != seen.seat and not s.quit]

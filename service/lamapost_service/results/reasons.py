"""Why the expert would have chosen otherwise, in one sentence.

The expert is a network and gives no reasons. Each sentence states a fact of the position that
speaks for its action.
"""

from lamapost_engine.cards import NEXT, Card, hand_points
from lamapost_engine.json_types import ActionJson
from lamapost_engine.view import View
from lamapost_service.i18n.languages import N_, translations

# With this many cards or fewer, an opponent can go out before a new card is shed.
_NEARLY_OUT = 2


class _Position:
    def __init__(self, seen: View, played: ActionJson, expert: ActionJson) -> None:
        assert seen.seat is not None
        self.seen = seen
        self.played, self.expert = played.get("card"), expert.get("card")
        self.worth = hand_points(seen.hand)
        self.total = seen.seats[seen.seat].points + self.worth
        self.others = [each for seat, each in enumerate(seen.seats) if seat != seen.seat]
        self.still_in = [each for each in self.others if not each.quit]
        self.fewest = min((each.cards for each in self.still_in), default=0)
        # Only a value that is not in the hand yet adds to it.
        self.risk = max((hand_points((c,)) for c in NEXT if c not in seen.hand), default=0)
        # A round of a match ends whatever the points are.
        self.end = None if seen.standing else seen.ends_at

    def hand_after(self, card: Card | None) -> tuple[Card, ...]:
        hand = list(self.seen.hand)
        if card:
            hand.remove(card)
        return tuple(hand)

    def worth_after(self, card: Card | None) -> int:
        return hand_points(self.hand_after(card))


def why(locale: str, seen: View, played: ActionJson, expert: ActionJson) -> str:
    at, words = _Position(seen, played, expert), translations(locale)
    if expert["type"] == "quit":
        sentence = _for_quitting(at)
    elif expert["type"] == "draw":
        sentence = _for_drawing(at)
    else:
        sentence = _for_another_card(at) if at.played else _for_playing(at, played)

    def points(count: int) -> str:
        return words.ngettext("%(num)d point", "%(num)d points", count) % {"num": count}

    def card(value: Card | None) -> str:
        # With its article, which in some languages differs between a number and the llama.
        name = N_("the llama") if value == "llama" else N_("the %(card)s")
        return words.gettext(name) % {"card": value}

    text = words.gettext(sentence) % {
        "card": card(at.expert),
        "played": card(at.played),
        "top": card(seen.top_card),
        "worth": points(at.worth),
        "after": points(at.worth_after(at.expert)),
        "left": points(at.worth_after(at.played)),
        "total": points(at.total),
        "risk": points(at.risk),
        "highest": points(max(each.points for each in at.others)),
        "fewest": words.ngettext("%(num)d card", "%(num)d cards", at.fewest) % {"num": at.fewest},
        "end": at.end,
    }
    return text[0].upper() + text[1:]


def _for_playing(at: _Position, played: ActionJson) -> str:
    if len(at.seen.hand) == 1:
        return N_(
            "%(card)s was your last card, so playing it would have ended the round with "
            "nothing in your hand."
        )
    if not at.still_in:
        return N_(
            "Everyone else had quit, so nobody could stop you from playing %(card)s out of a "
            "hand worth %(worth)s."
        )
    if played["type"] == "quit" and at.end and at.total >= at.end:
        return N_(
            "Quitting took you to %(total)s, and the game ends at %(end)d, while %(card)s "
            "fitted and would have kept you in the round."
        )
    if at.worth_after(at.expert) < at.worth:
        return N_(
            "%(card)s fitted, and playing it would have cut your hand from %(worth)s to %(after)s."
        )
    if played["type"] == "quit":
        return N_(
            "%(card)s fitted, so you could have come a card nearer to going out instead of "
            "taking %(worth)s at once."
        )
    return N_(
        "%(card)s fitted, so you could have come a card nearer to going out instead of a card "
        "further away."
    )


def _for_another_card(at: _Position) -> str:
    top = at.seen.top_card
    if at.worth_after(at.expert) < at.worth_after(at.played):
        return N_(
            "Playing %(card)s would have left your hand worth %(after)s, and %(played)s "
            "left it worth %(left)s."
        )
    if at.expert == top:
        return N_(
            "Playing %(card)s would have left the top card as it was, so that %(played)s "
            "still fitted on it."
        )
    if {at.expert, NEXT[str(at.expert)]} & set(at.hand_after(at.expert)):
        return N_(
            "After %(card)s you would still have held a card that fits on it, so you could "
            "hope to play again."
        )
    return N_(
        "%(card)s would have moved the top card on from %(top)s, when the opponent nearest "
        "to going out held %(fewest)s."
    )


def _for_drawing(at: _Position) -> str:
    if at.played:
        return N_(
            "Playing %(played)s left your hand worth %(left)s and gave the others a card to "
            "play on, while a draw would have kept it for later."
        )
    if at.end and at.total >= at.end:
        return N_(
            "Quitting took you to %(total)s, and the game ends at %(end)d, so only drawing gave "
            "you a chance to stay below."
        )
    if at.fewest > _NEARLY_OUT:
        return N_(
            "Quitting cost you %(worth)s, though everyone still in the round held %(fewest)s or "
            "more, so there was time to draw and shed some."
        )
    return N_(
        "Quitting made it certain that you took %(worth)s, and only drawing kept a chance of "
        "taking less."
    )


def _for_quitting(at: _Position) -> str:
    points = [each.points for each in at.others]
    if at.end and at.total <= min(points) and max(points) >= at.end - 10:
        return N_(
            "Quitting would have left you on %(total)s with nobody ahead of you, when an opponent "
            "had %(highest)s and the game ends at %(end)d."
        )
    if not at.played and at.end and at.total < at.end <= at.total + at.risk:
        return N_(
            "Quitting would have left you on %(total)s, and one new card could take you to "
            "%(end)d, where the game ends."
        )
    if not at.played and at.fewest <= _NEARLY_OUT:
        return N_(
            "An opponent was down to %(fewest)s, so you had little time to shed a new card, and "
            "quitting would have cost %(worth)s."
        )
    if len(at.still_in) == 1:
        return N_(
            "Only one opponent was still in the round, and by quitting for %(worth)s you would "
            "have stopped them from drawing."
        )
    if at.played:
        return N_(
            "Quitting would have cost %(worth)s and given the others no new card to play on, when "
            "one of them held %(fewest)s."
        )
    if at.risk:
        return N_(
            "Quitting would have cost %(worth)s, and a new card could add up to %(risk)s more."
        )
    return N_(
        "You held every value already, so a draw only took you a card further from going out."
    )

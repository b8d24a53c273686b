"""Events, names and cards in words. `story` tells a whole table with these."""

from collections import Counter
from collections.abc import Iterable, Sequence

from babel.lists import format_list

from lamapost_engine.cards import COPIES, LLAMA
from lamapost_engine.json_types import MoveJson, RoundResultJson
from lamapost_service.games.model.events import Event, MessageEvent, seat_in
from lamapost_service.games.model.view_types import SeatView, View
from lamapost_service.i18n.languages import N_, space, translations
from lamapost_service.leagues.shown_names import HIDDEN

BOT_NAMES = {"easy": N_("Easy bot"), "steady": N_("Steady bot"), "expert": N_("Expert bot")}
_DELETED = N_("Former player")
# In words, since "2 3s" is hard to read. The deck has eight of each card.
_COUNTS = (N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight"))
_MOVES = {
    "play": N_("%(name)s played %(card)s."),
    "draw": N_("%(name)s drew a card."),
    "quit": N_("%(name)s quit the round."),
}
_OWN_MOVES = {
    ("player", "play"): N_("You played %(card)s."),
    ("player", "draw"): N_("You drew %(card)s."),
    ("player", "quit"): N_("You quit the round."),
    ("orders", "play"): N_("Routine played %(card)s for you."),
    ("orders", "draw"): N_("Routine drew %(card)s for you."),
    ("orders", "quit"): N_("Routine quit the round for you."),
    ("stand_in", "play"): N_("The stand-in played %(card)s for you."),
    ("stand_in", "draw"): N_("The stand-in drew %(card)s for you."),
    ("stand_in", "quit"): N_("The stand-in quit the round for you."),
}
_MOVED_BY = {"orders": N_("%(name)s (routine)"), "stand_in": N_("%(name)s (stand-in)")}
# For the events that say no more than their type and their seat.
_SENTENCES = {
    "game_created": N_("The game was created."),
    "joined": N_("%(name)s sat down."),
    "declined": N_("A seat is free again."),
    "game_started": N_("The game has started."),
    "game_cancelled": N_("The game was cancelled."),
    "left": N_("%(name)s left the game."),
    "seat_changed": N_("%(name)s changed their profile."),
    "deadline_changed": N_("The deadline has moved."),
    "paused": N_("The game is paused."),
    "asleep": N_("Everyone is away, so the game sleeps."),
    "all_away": N_(
        "Everyone is away, so the game waits for the first to come back from a holiday."
    ),
    "resumed": N_("The game goes on."),
    "message_deleted": N_("A message was deleted."),
    "rated": N_("The ratings have changed."),
    "rematch_offered": N_("%(name)s offers a rematch."),
}
_SWITCHES = {
    ("stand_in_changed", True): N_("The stand-in now plays for %(name)s."),
    ("stand_in_changed", False): N_("%(name)s is back."),
    ("pause_asked", True): N_("%(name)s asked for a pause."),
    ("pause_asked", False): N_("%(name)s no longer asks for a pause."),
}
_OWN_SWITCHES = {
    ("stand_in_changed", True): N_("The stand-in now plays for you."),
    ("stand_in_changed", False): N_("You are back."),
    ("pause_asked", True): N_("You asked for a pause."),
    ("pause_asked", False): N_("You no longer ask for a pause."),
}
# A page or a mail shows these in other ways, and leaves them out of its story.
NOT_IN_A_STORY = frozenset(
    [
        "your_turn",
        "reminder",
        "rated",
        "message_deleted",
        "game_created",
        "invited",
        "game_started",
        "seat_changed",
        "deadline_changed",
        "message",
    ]
)


def say(locale: str, message: str, **facts: object) -> str:
    return translations(locale).gettext(message) % facts


def point_count(locale: str, n: int) -> str:
    return translations(locale).ngettext("%(n)d point", "%(n)d points", n) % {"n": n}


def listed(locale: str, items: Iterable[str]) -> str:
    return format_list(list(items), locale=locale)


def joined(locale: str, sentences: Iterable[str]) -> str:
    return space(locale).join(filter(None, sentences))


def card_name(locale: str, card: str) -> str:
    return say(locale, N_("llama")) if card == LLAMA else card


def a_card(locale: str, card: str) -> str:
    """With its article, which in some languages differs between a number and the llama."""
    return say(locale, N_("a llama") if card == LLAMA else N_("a %(card)s"), card=card)


def card_names(locale: str, cards: Sequence[str]) -> str:
    """Such as "a llama, two 5s, and a 3", in the order in which the values first come."""
    names = []
    for card, count in Counter(cards).items():
        if count == 1:
            names.append(a_card(locale, card))
        else:
            several = N_("%(count)s llamas") if card == LLAMA else N_("%(count)s %(card)ss")
            in_words = say(locale, _COUNTS[count - 2]) if count <= COPIES else count
            names.append(say(locale, several, count=in_words, card=card))
    return listed(locale, names)


def round_name(locale: str, label: str) -> str:
    """In the middle of a sentence."""
    return say(locale, N_("round %(label)s"), label=label)


def seat_name(locale: str, seat: SeatView) -> str:
    name = seat["name"]
    if seat["declined"]:
        return say(locale, N_("Declined seat"))
    if name is None:
        return say(locale, N_("Free seat") if seat["state"] == "open" else N_("Guest"))
    return player_name(locale, name, seat["level"])


def player_name(locale: str, name: str, level: str | None = None) -> str:
    # The names that lamapost makes are in English, with a number after them where there are twins.
    made = BOT_NAMES[level] if level else HIDDEN if name.startswith(HIDDEN) else _DELETED
    return say(locale, made) + name.removeprefix(made) if name.startswith(made) else name


def is_deleted(seat: SeatView) -> bool:
    return (seat["name"] or "").startswith(f"{_DELETED} ")


def is_hidden(seat: SeatView) -> bool:
    return (seat["name"] or "").startswith(f"{HIDDEN} ")


class Narrator:
    """Tells one game in one language.

    The view's own seat is spoken to as "you", and told of the cards that it drew. For words that
    others may read, `personal` is false. With no view, nobody is named.
    """

    def __init__(self, locale: str, view: View | None, personal: bool = True) -> None:
        self._locale, self._seats = locale, view["seats"] if view else []
        self._own_seat = view["you"]["seat"] if view and view["you"] else None
        self._label = view["match"]["label"] if view and view["match"] else None
        self._organiser = player_name(locale, view["organiser_name"]) if view else None
        self._you = self._own_seat if personal else None

    def name(self, seat: int | None) -> str:
        # An event may be told after the organiser has dropped its seat.
        if seat is None or seat >= len(self._seats):
            return self._say(N_("Someone"))
        return seat_name(self._locale, self._seats[seat])

    def names(self, seats: Iterable[int]) -> str:
        return listed(self._locale, map(self.name, seats))

    def speaker(self, event: MessageEvent) -> str:
        return player_name(self._locale, event.get("name") or self.name(None))

    def event(self, event: Event) -> str:
        name = self.speaker(event) if event["type"] == "message" else self.name(seat_in(event))
        match event["type"]:
            case "action":
                return self.move(event["action"])
            case "your_turn":
                return self._say(N_("%(name)s, it is your turn."), name=self.name(self._own_seat))
            case "reminder":
                still = N_("%(name)s, it is still your turn, and time is short.")
                return self._say(still, name=self.name(self._own_seat))
            case "invited":
                inviter = self._organiser or self.name(None)
                return self._say(N_("%(inviter)s invites %(name)s."), inviter=inviter, name=name)
            case "round_started":
                card = a_card(self._locale, event["top_card"])
                began = N_("Round %(round)s began with %(card)s.")
                return self._say(began, round=self._label or event["round"], card=card)
            case "round_ended":
                return joined(self._locale, self._ending(event["result"]))
            case "game_finished" if self._label:
                names = self.names(event["winners"])
                fewest = N_("Fewest points in round %(round)s: %(names)s.")
                return self._say(fewest, round=self._label, names=names)
            case "game_finished" | "match_finished":
                return self.outcome(event["winners"])
            case "message":
                return self._say(N_("%(name)s says: %(text)s"), name=name, text=event["text"])
            case "stand_in_changed" | "pause_asked":
                words = _OWN_SWITCHES if event["seat"] == self._you else _SWITCHES
                return self._say(words[event["type"], event["active"]], name=name)
            case plain:
                return self._say(_SENTENCES[plain], name=name)

    def rounds_wait(self, labels: list[str]) -> str:
        turn = N_("%(name)s, it is your turn in %(rounds)s.")
        rounds = listed(self._locale, (round_name(self._locale, label) for label in labels))
        return self._say(turn, name=self.name(self._own_seat), rounds=rounds)

    def move(self, move: MoveJson) -> str:
        card = a_card(self._locale, move.get("card", ""))
        if move["seat"] == self._you:
            return self._say(_OWN_MOVES[move["by"], move["type"]], card=card)
        name = self.name(move["seat"])
        # Chats are read by others, from whom orders are hidden.
        hidden = move["by"] == "orders" and move["seat"] == self._own_seat
        if move["by"] in _MOVED_BY and not hidden:
            name = self._say(_MOVED_BY[move["by"]], name=name)
        return self._say(_MOVES[move["type"]], name=name, card=card)

    def _ending(self, result: RoundResultJson) -> list[str]:
        """How a round ended, and then each hand that was left, the reader's first."""
        seats = sorted(result["seats"], key=lambda each: each["seat"] != self._you)
        return [
            self.round_end(self._label or str(result["round"]), result["went_out"]),
            *(self.left_with(each["seat"], each["hand"]) for each in seats if each["hand"]),
        ]

    def round_end(self, label: str, went_out: int | None) -> str:
        if went_out is None:
            return self._say(N_("Everyone quit round %(round)s."), round=label)
        yours, theirs = (
            N_("You went out in round %(round)s."),
            N_("%(name)s went out in round %(round)s."),
        )
        return self.about(went_out, yours, theirs, round=label)

    def left_with(self, seat: int, hand: Sequence[str]) -> str:
        yours, theirs = N_("You were left with %(cards)s."), N_("%(name)s was left with %(cards)s.")
        cards = card_names(self._locale, sorted(hand, reverse=True))
        return self.about(seat, yours, theirs, cards=cards)

    def about(self, seat: int, yours: str, theirs: str, **facts: object) -> str:
        """One of two wordings, by whether the seat is spoken to."""
        return self._say(yours if seat == self._you else theirs, name=self.name(seat), **facts)

    def outcome(self, winners: list[int]) -> str:
        if winners == [self._you]:
            return self._say(N_("You win!"))
        names = self.names(winners)
        if len(winners) == 1:
            return self._say(N_("%(name)s wins!"), name=names)
        return self._say(N_("%(names)s share the win!"), names=names)

    def _say(self, message: str, **facts: object) -> str:
        return say(self._locale, message, **facts)

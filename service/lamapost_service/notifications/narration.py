"""Events, names and cards in words. Pages, mail and chats all tell a game with these."""

from collections.abc import Iterator

from babel.lists import format_list

from lamapost_engine.cards import LLAMA
from lamapost_engine.json_types import MoveJson, RoundResultJson
from lamapost_service.games.events import Event, seat_in
from lamapost_service.games.view_types import SeatView, View
from lamapost_service.languages import N_, translations

BOT_NAMES = {"easy": N_("Easy bot"), "steady": N_("Steady bot"), "expert": N_("Expert bot")}
_DELETED = N_("Former player")
_MOVES = {
    "play": N_("%(name)s played a %(card)s."),
    "draw": N_("%(name)s drew a card."),
    "quit": N_("%(name)s quit the round."),
}
_OWN_MOVES = {
    ("player", "play"): N_("You played a %(card)s."),
    ("player", "draw"): N_("You drew a %(card)s."),
    ("player", "quit"): N_("You quit the round."),
    ("orders", "play"): N_("Your orders played a %(card)s."),
    ("orders", "draw"): N_("Your orders drew a %(card)s."),
    ("orders", "quit"): N_("You quit the round automatically."),
    ("stand_in", "play"): N_("Your stand-in played a %(card)s."),
    ("stand_in", "draw"): N_("Your stand-in drew a %(card)s."),
    ("stand_in", "quit"): N_("Your stand-in quit the round."),
}
_MOVED_BY = {"orders": N_("%(name)s (automatic)"), "stand_in": N_("%(name)s (stand-in)")}
# For the events that say no more than their type and their seat.
_SENTENCES = {
    "game_created": N_("The game was created."),
    "joined": N_("%(name)s sat down."),
    "declined": N_("A seat was given up, and is free."),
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
    return translations("events", locale).gettext(message) % facts


def card_name(locale: str, card: str) -> str:
    return say(locale, N_("llama")) if card == LLAMA else card


def round_name(locale: str, label: str) -> str:
    """In the middle of a sentence."""
    return say(locale, N_("round %(label)s"), label=label)


def seat_name(locale: str, seat: SeatView) -> str:
    name = seat["name"]
    if name is None:
        return say(locale, N_("Free seat") if seat["state"] == "open" else N_("Guest"))
    return player_name(locale, name, seat["level"])


def player_name(locale: str, name: str, level: str | None = None) -> str:
    # The names that lamapost makes are in English, with a number after them where there are twins.
    made = BOT_NAMES[level] if level else _DELETED
    return say(locale, made) + name.removeprefix(made) if name.startswith(made) else name


def is_deleted(seat: SeatView) -> bool:
    return (seat["name"] or "").startswith(f"{_DELETED} ")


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

    def speaker(self, event: Event) -> str:
        # A webhook's delivery that 1.0.0 queued has only the seat.
        name = event.get("name")
        return player_name(self._locale, name) if name else self.name(seat_in(event))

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
                card = card_name(self._locale, event["top_card"])
                began = N_("Round %(round)s began with a %(card)s.")
                return self._say(began, round=self._label or event["round"], card=card)
            case "round_ended":
                return " ".join(self.scoring(event["result"]))
            case "game_finished" if self._label:
                names = format_list(list(map(self.name, event["winners"])), locale=self._locale)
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
        rounds = [round_name(self._locale, label) for label in labels]
        listed = format_list(rounds, locale=self._locale)
        return self._say(turn, name=self.name(self._own_seat), rounds=listed)

    def move(self, move: MoveJson) -> str:
        card = card_name(self._locale, move.get("card", ""))
        if move["seat"] == self._you:
            return self._say(_OWN_MOVES[move["by"], move["type"]], card=card)
        name = self.name(move["seat"])
        # Chats are read by others, from whom orders are hidden.
        hidden = move["by"] == "orders" and move["seat"] == self._own_seat
        if move["by"] in _MOVED_BY and not hidden:
            name = self._say(_MOVED_BY[move["by"]], name=name)
        return self._say(_MOVES[move["type"]], name=name, card=card)

    def scoring(self, result: RoundResultJson) -> Iterator[str]:
        yield self._say(N_("Round %(round)s ended."), round=self._label or result["round"])
        for seat in result["seats"]:
            facts = {"name": self.name(seat["seat"]), "change": f"{seat['change']:+d}"}
            if hand := " ".join(card_name(self._locale, card) for card in seat["hand"]):
                left = N_("%(name)s was left with %(hand)s (%(change)s).")
                yield self._say(left, hand=hand, **facts)
            else:
                yield self._say(N_("%(name)s went out (%(change)s)."), **facts)

    def outcome(self, winners: list[int]) -> str:
        if winners == [self._you]:
            return self._say(N_("You win!"))
        names = format_list([self.name(seat) for seat in winners], locale=self._locale)
        if len(winners) == 1:
            return self._say(N_("%(name)s wins!"), name=names)
        return self._say(N_("%(names)s share the win!"), names=names)

    def _say(self, message: str, **facts: object) -> str:
        return say(self._locale, message, **facts)

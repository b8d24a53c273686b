"""Reads a view that a bot is asked to answer, from the JSON that the API gives."""

from collections.abc import Callable
from typing import TypeVar

from lamapost_engine.actions import Action, Move, parse_action
from lamapost_engine.cards import DECK, NEXT, Card, Cards, hand_points, parse_card
from lamapost_engine.errors import Malformed
from lamapost_engine.game import MAX_SEATS, MIN_SEATS, RoundResult
from lamapost_engine.match import MAX_ROUNDS, Standing
from lamapost_engine.rules import CLASSIC, MAX_ENDS_AT, MIN_ENDS_AT
from lamapost_engine.view import SeatView, View

T = TypeVar("T")
_MOST_POINTS = 999


def parse_view(given: object) -> View:
    """Reads `top_card`, `first_card`, `draw_pile`, `history`, `seats`, `you`, `match`, `ends_at`.

    The view that comes back knows of no earlier round, and counts turns from this one's start.
    """
    top = _field(given, "top_card", parse_card)
    seats = _field(given, "seats", _each(_seat))
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise Malformed(f"seats: a game has {MIN_SEATS} to {MAX_SEATS}, not {len(seats)}")
    seat, hand, legal = _field(given, "you", lambda you: _you(you, top, seats))
    taken = _field(given, "history", _each(lambda entry: _taken(entry, len(seats))))
    history = tuple(
        Move(turn, mover, action.type, action.card, "player")
        for turn, (mover, action) in enumerate(taken, 1)
    )
    first = _field(given, "first_card", parse_card)
    pile = _field(given, "draw_pile", _whole(0, len(DECK)))
    turn, standing = len(history) + 1, None
    # Only this shape is taken for a match, since a caller may use the key for notes of its own.
    if _has(given, "match") and _field(given, "match", lambda match: _has(match, "size")):
        standing = _field(given, "match", lambda match: _standing(match, len(seats)))
    ends_at = None if standing else CLASSIC.shown_ends_at
    if not standing and _has(given, "ends_at"):
        ends_at = _field(given, "ends_at", _ends_at)
    shown = (seat, hand, legal, top, first, pile, history, seats)
    return View(*shown, turn, 1, seat, (), (), standing, ends_at)


def _ends_at(given: object) -> int | None:
    return None if given is None else _whole(MIN_ENDS_AT, MAX_ENDS_AT)(given)


def _standing(match: object, seats: int) -> Standing:
    size = _field(match, "size", _whole(1, MAX_ROUNDS))
    if not _has(match, "results"):
        return Standing((), size)
    results = _field(match, "results", _each(lambda result: _result(result, seats)))
    if len(results) >= size:
        raise Malformed(f"results: a match of {size} has only {size - 1} other rounds")
    return Standing(results, size)


def _result(result: object, seats: int) -> RoundResult:
    hands = _field(result, "seats", _each(lambda seat: _field(seat, "hand", _each(parse_card))))
    if len(hands) != seats:
        raise Malformed(f"seats: this game has {seats}, not {len(hands)}")
    if hands.count(()) > 1:
        raise Malformed("seats: only one can go out")
    worth = tuple(map(hand_points, hands))
    return RoundResult(1, hands.index(()) if () in hands else None, hands, worth, worth)


def _you(
    you: object, top: Card, seats: tuple[SeatView, ...]
) -> tuple[int, Cards, tuple[Action, ...]]:
    if you is None:
        raise Malformed("a spectator has no move to make")
    seat = _field(you, "seat", _whole(0, len(seats) - 1))
    hand = tuple(sorted(_field(you, "hand", _each(parse_card))))
    legal = set(_field(you, "legal_actions", _each(parse_action)))
    if not legal:
        raise Malformed("legal_actions is empty, so it is not this seat's turn")
    # Bots rely on the engine's order, which JSON does not promise.
    possible = [Action("play", card) for card in (top, NEXT[top]) if card in hand]
    possible += [Action("draw"), Action("quit")]
    if wrong := legal.difference(possible):
        raise Malformed(f"legal_actions has {min(wrong)}, which this hand and top card rule out")
    if Action("quit") not in legal:
        raise Malformed("legal_actions lacks quit, which is always allowed")
    return seat, hand, tuple(action for action in possible if action in legal)


def _seat(seat: object) -> SeatView:
    cards = _field(seat, "cards", _whole(0, len(DECK)))
    return SeatView(
        cards, _field(seat, "quit", _flag), _field(seat, "points", _whole(0, _MOST_POINTS))
    )


def _taken(entry: object, seats: int) -> tuple[int, Action]:
    return _field(entry, "seat", _whole(0, seats - 1)), parse_action(entry)


def _has(holder: object, key: str) -> bool:
    return isinstance(holder, dict) and key in holder


def _field(holder: object, key: str, read: Callable[[object], T]) -> T:
    if not isinstance(holder, dict):
        raise Malformed(f"expected an object with {key}")
    if key not in holder:
        raise Malformed(f"{key} is missing")
    try:
        return read(holder[key])
    except Malformed as fault:
        raise Malformed(f"{key}: {fault}") from None


def _each(read: Callable[[object], T]) -> Callable[[object], tuple[T, ...]]:
    def read_all(given: object) -> tuple[T, ...]:
        if not isinstance(given, list):
            raise Malformed("expected a list")
        return tuple(map(read, given))

    return read_all


def _whole(least: int, most: int) -> Callable[[object], int]:
    def read(given: object) -> int:
        if type(given) is not int or not least <= given <= most:
            raise Malformed(f"expected a whole number from {least} to {most}")
        return given

    return read


def _flag(given: object) -> bool:
    if not isinstance(given, bool):
        raise Malformed("expected true or false")
    return given

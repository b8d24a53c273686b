"""The rules. A game is immutable, and `act` gives the next one."""

from collections.abc import Sequence
from typing import NamedTuple

from lamapost_engine.actions import DRAW, QUIT, Action, Move
from lamapost_engine.cards import NEXT, VALUES, Card, Cards, best_chip, hand_points
from lamapost_engine.deal import Dealer
from lamapost_engine.errors import IllegalAction, Malformed
from lamapost_engine.json_types import RoundResultJson, SeatResultJson
from lamapost_engine.rules import CLASSIC, Rules

MIN_SEATS, MAX_SEATS = 2, 6
HAND_SIZE = 6

_PLAY = {value: Action("play", value) for value in VALUES}


class RoundResult(NamedTuple):
    round: int
    went_out: int | None
    hands: tuple[Cards, ...]
    changes: tuple[int, ...]
    points: tuple[int, ...]

    def to_json(self) -> RoundResultJson:
        seats: list[SeatResultJson] = [
            {"seat": s, "hand": list(hand), "change": self.changes[s], "points": self.points[s]}
            for s, hand in enumerate(self.hands)
        ]
        return {"round": self.round, "went_out": self.went_out, "seats": seats}


class Game(NamedTuple):
    """Everything, hidden cards included. Show a player `view(game, seat)`, never this."""

    dealer: Dealer
    turn: int
    round: int
    to_move: int | None
    hands: tuple[Cards, ...]
    quit: tuple[bool, ...]
    top_card: Card
    first_card: Card
    draw_pile: Cards
    history: tuple[Move, ...]
    points: tuple[int, ...]
    rounds: tuple[RoundResult, ...]
    rules: Rules = CLASSIC

    @property
    def finished(self) -> bool:
        return self.to_move is None

    @property
    def winners(self) -> tuple[int, ...]:
        return fewest(self.points) if self.finished else ()


def fewest(points: Sequence[int]) -> tuple[int, ...]:
    """The seats that have the fewest points."""
    return tuple(seat for seat, each in enumerate(points) if each == min(points))


def new_game(dealer: Dealer, rules: Rules = CLASSIC) -> Game:
    if not MIN_SEATS <= dealer.seats <= MAX_SEATS:
        raise Malformed(f"a game has {MIN_SEATS} to {MAX_SEATS} seats, not {dealer.seats}")
    return _deal_round(dealer, 1, dealer.first_seat, (0,) * dealer.seats, (), rules)


def legal_actions(game: Game) -> tuple[Action, ...]:
    """What the seat to move may do: the same value, the next value, draw, quit, in that order."""
    if game.to_move is None:
        return ()
    may_draw = bool(game.draw_pile) and game.quit.count(False) > 1
    return actions_on(game.hands[game.to_move], game.top_card, may_draw)


def actions_on(hand: Sequence[Card], top: Card, may_draw: bool) -> tuple[Action, ...]:
    plays = [_PLAY[card] for card in (top, NEXT[top]) if card in hand]
    return (*plays, DRAW, QUIT) if may_draw else (*plays, QUIT)


def act(game: Game, action: Action, by: str = "player") -> Game:
    """Take one action for the seat to move, then score and deal if that ends the round."""
    dealer, turn, number, seat, hands, quit, top, first, pile, history, points, rounds, rules = game
    if seat is None or action not in legal_actions(game):
        raise IllegalAction(_why_not(game, action))
    hand, card = hands[seat], action.card
    if card is not None:
        at = hand.index(card)
        hand, top = hand[:at] + hand[at + 1 :], card
    elif action == DRAW:
        card, pile = pile[0], pile[1:]
        hand = tuple(sorted((*hand, card)))
    else:
        quit = (*quit[:seat], True, *quit[seat + 1 :])
    hands = (*hands[:seat], hand, *hands[seat + 1 :])
    history = (*history, Move(turn, seat, action.type, card, by))
    turn += 1

    to_move: int | None = None
    if hand and not all(quit):
        to_move = (seat + 1) % len(hands)
        while quit[to_move]:
            to_move = (to_move + 1) % len(hands)
    else:
        result = _score(number, hands, points)
        points, rounds = result.points, (*rounds, result)
        if max(points) < rules.ends_at:
            return _deal_round(dealer, turn, seat, points, rounds, rules)
    return Game(
        dealer, turn, number, to_move, hands, quit, top, first, pile, history, points, rounds, rules
    )


def _score(number: int, hands: tuple[Cards, ...], before: tuple[int, ...]) -> RoundResult:
    changes = tuple(
        hand_points(hand) if hand else -best_chip(points)
        for hand, points in zip(hands, before, strict=True)
    )
    after = tuple(points + change for points, change in zip(before, changes, strict=True))
    return RoundResult(number, hands.index(()) if () in hands else None, hands, changes, after)


def _deal_round(
    dealer: Dealer,
    turn: int,
    starter: int,
    points: tuple[int, ...],
    rounds: tuple[RoundResult, ...],
    rules: Rules,
) -> Game:
    number, dealt = len(rounds) + 1, HAND_SIZE * dealer.seats
    deck = dealer.deck(number)
    hands = tuple(tuple(sorted(deck[at : at + HAND_SIZE])) for at in range(0, dealt, HAND_SIZE))
    top, pile, quit = deck[dealt], deck[dealt + 1 :], (False,) * dealer.seats
    return Game(
        dealer, turn, number, starter, hands, quit, top, top, pile, (), points, rounds, rules
    )


def _why_not(game: Game, action: Action) -> str:
    if game.to_move is None:
        return "the game is over"
    if action == DRAW:
        return "the last player left cannot draw" if game.draw_pile else "the draw pile is empty"
    if action.type != "play" or action.card is None:
        return f"{action!r} is not an action"
    if action.card not in game.hands[game.to_move]:
        return f"there is no {action.card} in the hand"
    return f"a {action.card} does not fit on a {game.top_card}"

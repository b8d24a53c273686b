"""What one reader may know. A field of the game is hidden until it is listed here."""

from typing import NamedTuple

from lamapost_engine.actions import Action, Move
from lamapost_engine.cards import Card, Cards, hand_points
from lamapost_engine.game import Game, RoundResult, legal_actions
from lamapost_engine.json_types import ChipsJson, SeatJson, ViewJson, YouJson
from lamapost_engine.match import Standing
from lamapost_engine.rules import CLASSIC


class SeatView(NamedTuple):
    cards: int
    quit: bool
    points: int

    def to_json(self, seat: int) -> SeatJson:
        cards, quit, points = self
        chips: ChipsJson = {"black": points // 10, "white": points % 10}
        return {"seat": seat, "cards": cards, "quit": quit, "points": points, "chips": chips}


class View(NamedTuple):
    """`seat` is the reader's own. A spectator has none, and an empty `hand`.

    A round of a match has no `ends_at`, and is given a `standing`, which is no part of the JSON.
    """

    seat: int | None
    hand: Cards
    legal_actions: tuple[Action, ...]
    top_card: Card
    first_card: Card
    draw_pile: int
    history: tuple[Move, ...]
    seats: tuple[SeatView, ...]
    turn: int
    round: int
    to_move: int | None
    rounds: tuple[RoundResult, ...]
    winners: tuple[int, ...]
    standing: Standing | None = None
    ends_at: int | None = CLASSIC.ends_at

    def to_json(self) -> ViewJson:
        return {
            "ends_at": self.ends_at,
            "turn": self.turn,
            "round": self.round,
            "to_move": self.to_move,
            "top_card": self.top_card,
            "first_card": self.first_card,
            "draw_pile": self.draw_pile,
            "history": [move.to_json() for move in self.history],
            "seats": [each.to_json(seat) for seat, each in enumerate(self.seats)],
            "rounds": [result.to_json() for result in self.rounds],
            "you": self._you(),
            "winners": list(self.winners),
        }

    def _you(self) -> YouJson | None:
        if self.seat is None:
            return None
        return {
            "seat": self.seat,
            "hand": list(self.hand),
            "hand_points": hand_points(self.hand),
            "legal_actions": [action.to_json() for action in self.legal_actions],
        }


def view(game: Game, seat: int | None, standing: Standing | None = None) -> View:
    finished = game.finished
    return View(
        seat,
        () if seat is None else game.hands[seat],
        legal_actions(game) if seat == game.to_move else (),
        game.top_card,
        game.first_card,
        len(game.draw_pile),
        tuple([move.seen_by(seat, finished) for move in game.history]),
        tuple(map(SeatView, map(len, game.hands), game.quit, game.points)),
        game.turn,
        game.round,
        game.to_move,
        game.rounds,
        game.winners,
        standing,
        game.rules.shown_ends_at,
    )

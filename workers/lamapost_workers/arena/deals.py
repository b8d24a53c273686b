"""Plays each deal from every seat, and turns the outcomes into win shares."""

import hashlib
import json
import math
import statistics
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lamapost_engine import Deal, Game, Move, Rules, act, new_game, view, write_record
from lamapost_engine.bots import Bot
from lamapost_engine.match import LABELS, Standing, match_points, match_winners
from lamapost_engine.record import write_match_record
from lamapost_workers.arena.program import Fault


class Share(NamedTuple):
    """An entrant's share of the wins, with its 95% interval."""

    share: float
    low: float
    high: float


class Contest(NamedTuple):
    """`seconds` is a program's time for a move. A classic game is one round at once."""

    names: Sequence[str]
    seed: int
    seconds: float
    rules: Rules
    rounds_at_once: int
    records: Path | None


class Played(NamedTuple):
    """A game, or a round of a match, with every move that led there."""

    deal: Deal
    game: Game
    moves: list[Move]


def play_deal(bots: Sequence[Bot], contest: Contest, number: int) -> list[float]:
    """Each bot's share of the wins over one game or match from every seat, with ties shared."""
    seats, name = len(bots), f"{contest.seed}:{number}"
    is_match = contest.rules.one_round
    names = [f"{name}:{each}" for each in LABELS[: contest.rounds_at_once]] if is_match else [name]
    shares = [0.0] * seats
    for shift in range(seats):
        deals = [_deal(each, seats) for each in names]
        played = play([*bots[shift:], *bots[:shift]], deals, contest.rules)
        if contest.records:
            path = contest.records / f"{contest.seed}-{number + 1}-{shift + 1}.json"
            _save(path, [*contest.names[shift:], *contest.names[:shift]], played)
        winners = winners_of(played)
        for seat in winners:
            shares[(seat + shift) % seats] += 1 / len(winners) / seats
    return shares


def play(bots: Sequence[Bot], deals: Sequence[Deal], rules: Rules) -> list[Played]:
    """The rounds of a match take a turn each in rotation, so results come in as in real play."""
    played = [Played(deal, new_game(deal, rules), []) for deal in deals]
    standing = Standing((), len(deals)) if rules.one_round else None
    waiting = deque(range(len(deals)))
    while waiting:
        deal, game, moves = played[at := waiting.popleft()]
        assert game.to_move is not None
        action = bots[game.to_move](view(game, game.to_move, standing))
        moves.append(Move(game.turn, game.to_move, *action, "bot"))
        played[at] = Played(deal, game := act(game, action, "bot"), moves)
        if not game.finished:
            waiting.append(at)
        elif standing:
            standing = Standing((*standing.results, *game.rounds), standing.size)
    return played


def winners_of(played: Sequence[Played]) -> tuple[int, ...]:
    game = played[0].game
    if not game.rules.one_round:
        return game.winners
    return match_winners(match_points([each.game.rounds[0] for each in played], len(game.hands)))


def _save(path: Path, names: Sequence[str], played: Sequence[Played]) -> None:
    rules = played[0].game.rules
    rounds = [write_record(deal, names, moves, rules) for deal, _, moves in played]
    try:
        path.write_text(json.dumps(write_match_record(rounds) if rules.one_round else rounds[0]))
    except OSError as fault:
        raise Fault(f"{path} cannot be written: {fault.strerror}") from None


def _deal(name: str, seats: int) -> Deal:
    return Deal(hashlib.sha256(name.encode()).digest(), [""] * seats)


def share_of(by_deal: Sequence[float]) -> Share:
    """The games of one deal are not independent, so the interval counts deals."""
    # Two imagined deals won and two lost keep a short or one-sided contest from looking certain.
    padded = [*by_deal, 0.0, 0.0, 1.0, 1.0]
    centre, share = statistics.fmean(padded), statistics.fmean(by_deal)
    margin = 1.96 * statistics.stdev(padded) / math.sqrt(len(padded))
    return Share(share, max(min(centre - margin, share), 0), min(max(centre + margin, share), 1))

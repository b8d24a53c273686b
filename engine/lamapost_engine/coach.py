"""Goes over a finished game, and prices the decisions that the expert would have made otherwise."""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any

from lamapost_engine.actions import Action, parse_action
from lamapost_engine.bots.expert import expert
from lamapost_engine.errors import Malformed
from lamapost_engine.json_types import RemarkJson
from lamapost_engine.match import Standing
from lamapost_engine.record import replay
from lamapost_engine.rules import ONE_ROUND
from lamapost_engine.view import View, view

# Below this, the network's own error is too large a part of a cost; see docs/bots.md.
NOISE = 0.015


def review(
    record: Mapping[str, Any],
    seat: int,
    standing_at: Callable[[int], Standing | None] | None = None,
) -> list[RemarkJson]:
    """Remarks on the seat's own decisions, in turn order. Raises BadRecord as `replay` does.

    For a round of a match, `standing_at(turn)` gives the standing when that turn was played.
    Without it, a record of one round is judged as a match of that round alone.
    """
    positions = replay(record)
    if not 0 <= seat < len(record["seats"]):
        raise Malformed(f"this game has no seat {seat}")
    entries = chain.from_iterable(written["actions"] for written in record["rounds"])
    alone = Standing((), 1) if positions[0].rules == ONE_ROUND else None
    remarks = []
    for game, entry in zip(positions, entries, strict=False):
        if game.to_move == seat and (entry.get("by") or "player") in ("player", "orders"):
            standing = standing_at(game.turn) if standing_at else alone
            if found := remark(view(game, seat, standing), parse_action(entry)):
                remarks.append(found)
    return remarks


def remark(seen: View, played: Action) -> RemarkJson | None:
    """None if the expert agrees, or disagrees only within the noise."""
    best = expert(seen)
    if best == played:
        return None
    # Imported here so that importing the coach does not load NumPy.
    from lamapost_engine.bots.learned.opinions import verdict

    chance, cost = verdict(seen, best, played)
    if cost < NOISE:
        return None
    return {
        "turn": seen.turn,
        "round": seen.round,
        "top_card": seen.top_card,
        "hand": list(seen.hand),
        "played": played.to_json(),
        "expert": best.to_json(),
        "chance": round(chance, 3),
        "cost": round(cost, 3),
    }

"""What someone asks for when they make a game."""

from dataclasses import dataclass, fields
from typing import TypedDict

from lamapost_service.common.values import Visibility

LIVE_TURN_SECONDS = 45
# Every fingerprint spells these, in this order. Any later field is spelt only where it is set.
_FIRST_FIELDS = (
    "opponents",
    "name",
    "visibility",
    "turn_seconds",
    "bank_seconds",
    "stand_in_level",
    "rated",
)


class Opponent(TypedDict, total=False):
    """One of `player`, `player_id`, `email`, `open` and `bot`. The last three go with `email`."""

    player: str
    player_id: str
    email: str
    open: bool
    bot: str
    name: str
    locale: str
    timezone: str


@dataclass(frozen=True)
class Plan:
    opponents: list[Opponent]
    name: str | None = None
    visibility: Visibility = "private"
    turn_seconds: int | None = None
    bank_seconds: int | None = None
    stand_in_level: str = "steady"
    rated: bool = False
    routine: bool = False
    rounds_at_once: int | None = None
    seated: bool = True
    ends_at: int | None = None
    live: bool = False

    def fingerprint(self) -> str:
        """The same text in every version for the same request, so that a retry acts once."""
        given = vars(self)
        later = [
            f.name
            for f in fields(self)
            if f.name not in _FIRST_FIELDS and given[f.name] != f.default
        ]
        return f"Plan({', '.join(f'{name}={given[name]!r}' for name in (*_FIRST_FIELDS, *later))})"

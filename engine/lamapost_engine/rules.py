"""The sets of rules that a game can be played by, and what differs between them."""

from typing import NamedTuple


class Rules(NamedTuple):
    """`name` is as in a record. A round that leaves anyone with `ends_at` points is the last."""

    name: str
    ends_at: int

    @property
    def one_round(self) -> bool:
        """Such games are played side by side, and added up as a match."""
        return self.ends_at == 0


CLASSIC = Rules("classic", ends_at=40)
# Nobody has fewer than no points, so the first round is the last.
ONE_ROUND = Rules("one_round", ends_at=0)

RULES_BY_NAME = {rules.name: rules for rules in (CLASSIC, ONE_ROUND)}

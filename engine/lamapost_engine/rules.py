"""The sets of rules that a game can be played by, and what differs between them."""

from typing import NamedTuple

from lamapost_engine.errors import Malformed

MIN_ENDS_AT, MAX_ENDS_AT = 10, 100


class Rules(NamedTuple):
    """`name` is as in a record. A round that leaves anyone with `ends_at` points is the last."""

    name: str
    ends_at: int

    @property
    def one_round(self) -> bool:
        """Such games are played side by side, and added up as a match."""
        return self.ends_at == 0

    @property
    def shown_ends_at(self) -> int | None:
        """As views and records give it: a round of a match ends whatever the points are."""
        return self.ends_at or None


CLASSIC = Rules("classic", ends_at=40)
# Nobody has fewer than no points, so the first round is the last.
ONE_ROUND = Rules("one_round", ends_at=0)


def classic(ends_at: object) -> Rules:
    """The classic game, made shorter or longer."""
    if type(ends_at) is not int or not MIN_ENDS_AT <= ends_at <= MAX_ENDS_AT:
        raise Malformed(f"ends_at must be a whole number from {MIN_ENDS_AT} to {MAX_ENDS_AT}")
    return CLASSIC._replace(ends_at=ends_at)

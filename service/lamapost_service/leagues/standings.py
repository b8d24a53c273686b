"""Adding a league's tables up."""

import csv
import io
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lamapost_service.store.models import LeagueTableRow, MemberRow
from lamapost_service.store.models.leagues import Placing

_COLUMNS = (
    "rank",
    "player_id",
    "name",
    "tables",
    "score",
    "points",
    "withdrawn",
    "missed",
    "winner",
)
# Every score is a whole number of these, since a table has at most five opponents.
_PARTS = 120


class Standing(Placing):
    name: str


class Result(NamedTuple):
    """A finished table: its players and their points by seat, and those who never answered."""

    players: Sequence[str]
    points: Sequence[int]
    absent: Collection[str] = ()

    @property
    def scores(self) -> list[float]:
        return [round(each / _PARTS, 3) for each in self.parts]

    @property
    def parts(self) -> list[int]:
        """The share of opponents beaten, with a level one counting half.

        Someone who was absent scores nothing and counts as beaten, however the stand-in played.
        """
        seats = list(zip(self.players, self.points, strict=False))
        present = [points for player, points in seats if player not in self.absent]

        def score(own: int) -> int:
            beaten = len(self.absent) + sum(each > own for each in present)
            return _PARTS * (2 * beaten + present.count(own) - 1) // (2 * (len(seats) - 1))

        return [0 if player in self.absent else score(own) for player, own in seats]


@dataclass
class _Total:
    withdrawn: bool
    tables: int = 0
    missed: int = 0
    score: int = 0
    points: int = 0

    @property
    def played(self) -> int:
        return self.tables - self.missed

    @property
    def order(self) -> tuple[bool, bool, int, int, int]:
        # Points only add up, so they decide only between those who played as often.
        points = self.points if self.played else 0
        return self.withdrawn, not self.tables, -self.score, -self.played, points


def rank(
    withdrawn: Mapping[str, bool], results: Iterable[Result], finished: bool = False
) -> list[Placing]:
    """A row for each player in `withdrawn`. Only a league that has `finished` has winners."""
    totals = {player_id: _Total(is_out) for player_id, is_out in withdrawn.items()}
    for result in results:
        for player_id, own, score in zip(result.players, result.points, result.parts, strict=True):
            total = totals[player_id]
            total.tables += 1
            total.missed += player_id in result.absent
            total.score += score
            total.points += own
    ranks: dict[object, int] = {}
    return [
        {
            "rank": (shared := ranks.setdefault(total.order, place)),
            "player_id": player_id,
            "tables": total.tables,
            "score": round(total.score / _PARTS, 3),
            "points": total.points,
            "withdrawn": total.withdrawn,
            "missed": total.missed,
            "winner": finished and shared == 1 and total.played > 0 and not total.withdrawn,
        }
        for place, (player_id, total) in enumerate(
            sorted(totals.items(), key=lambda each: each[1].order), 1
        )
    ]


def so_far(
    members: Sequence[MemberRow],
    tables: Sequence[LeagueTableRow],
    disabled: Collection[str],
    finished: bool = False,
) -> list[Placing]:
    """A row for everyone who has joined or has had a table."""
    joined = [each.player_id for each in members if each.player_id and each.state == "joined"]
    playing = set(joined).difference(disabled)
    listed = [*joined, *(player for table in tables for player in table.players)]
    results = [Result(t.players, t.points, t.absent) for t in tables if t.status == "finished"]
    return rank({each: each not in playing for each in listed}, results, finished)


def named(rows: Iterable[Placing], names: Mapping[str, str]) -> list[Standing]:
    return [{**row, "name": names[row["player_id"]]} for row in rows]


def as_csv(standings: Iterable[Standing]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for row in standings:
        flags = {key: str(value).lower() for key, value in row.items() if isinstance(value, bool)}
        writer.writerow({**row, **flags, "name": _as_text(row["name"])})
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell with one of these at its start for a formula, even in quotes."""
    first = unicodedata.normalize("NFKC", cell).lstrip()[:1]
    return f"'{cell}" if first in tuple("=+-@") else cell

"""The story of a table's scores: how each round ended, who leads, and how it was won.

Pages, mail, push and chats all tell it from here, for a match and a classic game alike.
`story_news` has what was said and done since the reader last looked.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from lamapost_engine.cards import hand_points
from lamapost_engine.game import RoundResult, fewest
from lamapost_engine.match import match_points
from lamapost_service.games import views
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.i18n.languages import N_
from lamapost_service.notifications.narration import Narrator, joined, point_count, say
from lamapost_service.results import tallies
from lamapost_service.site import Site

# How many endings the reader already knows of, by the board's number.
Told: TypeAlias = Mapping[int, int]
Points: TypeAlias = Sequence[int]

# A smaller gap is closed by one ordinary hand.
_COMEBACK = 10
# By how the sole lead came about: for the leader, for one who trails, and for onlookers.
_LEADS = {
    "": (
        N_("You lead by %(gap)d."),
        N_("%(name)s leads you by %(gap)d."),
        N_("%(name)s leads by %(gap)d."),
    ),
    "taken": (
        N_("You now lead by %(gap)d."),
        N_("%(name)s now leads you by %(gap)d."),
        N_("%(name)s now leads by %(gap)d."),
    ),
    "kept": (
        N_("You still lead, by %(gap)d."),
        N_("%(name)s still leads you, by %(gap)d."),
        N_("%(name)s still leads, by %(gap)d."),
    ),
}


class Hand(NamedTuple):
    seat: int
    name: str
    is_reader: bool
    # The costliest first. Whoever went out has none.
    cards: list[str]
    points: int
    # For going out. In a match that may have been in an earlier round.
    gave_back: int
    total: int
    sentence: str


class Ending(NamedTuple):
    board: Board
    # Its number on its board, from 1, and the letter or number by which players know it.
    round: int
    label: str
    went_out: int | None
    # The reader's first.
    hands: list[Hand]
    headline: str
    # Empty for the last round of all, of which the result tells.
    lead: str
    # The headline, every hand and the lead.
    text: str
    # The headline, the reader's hand and the lead.
    brief: str
    # The headline and the lead, with no card.
    line: str


class Place(NamedTuple):
    seat: int
    name: str
    is_reader: bool
    points: int
    leads: bool


class Standing(NamedTuple):
    # The fewest points first.
    places: list[Place]
    heading: str
    # Empty once the table is over.
    lead: str
    scores: str


class Result(NamedTuple):
    winners: list[int]
    margin: int
    headline: str
    how: list[str]
    # The headline and how it was won.
    text: str


class _Scored(NamedTuple):
    board: Board
    result: RoundResult
    before: Points
    after: Points

    @property
    def label(self) -> str:
        return self.board.label or str(self.result.round)


def all_told(table: Table) -> dict[int, int]:
    """The mark of someone who knows of every ending so far."""
    return {board.number: board.rounds_ended for board in table.boards if board.has_started}


class Story:
    """One table in one language. The reader is "you", unless `personal` is false.

    It names only cards that have been turned over, so anyone who may watch may read it.
    """

    def __init__(
        self, locale: str, table: Table, reader: Seat | None, personal: bool = True
    ) -> None:
        self._locale, self._table, self._reader = locale, table, reader
        self._you = reader.seat if reader and personal else None

    @cached_property
    def _words(self) -> Narrator:
        view = views.render(self._table.first, self._reader)
        return Narrator(self._locale, view, personal=self._you is not None)

    def endings(self, told: Told | None = None) -> list[Ending]:
        """Those that are not yet told, in the order in which they came."""
        told = told or {}
        scored = self._scored(told)
        last = scored[-1] if self._table.status == "finished" else None
        return [
            self._ending(each, is_last=each is last)
            for each in scored
            if each.result.round > told.get(each.board.number, 0)
        ]

    def standing(self) -> Standing | None:
        """None until a round has ended."""
        table = self._table
        if not (ended := sum(all_told(table).values())):
            return None
        points = table.points
        over, leaders = table.status == "finished", fewest(points)
        stands_out = over or len(leaders) < len(points)
        places = [
            Place(
                seat, self._words.name(seat), seat == self._you, n, stands_out and seat in leaders
            )
            for seat, n in sorted(enumerate(points), key=lambda each: each[1])
        ]
        if over:
            heading = self._say(N_("Final scores"))
        elif table.match_id:
            so_far = N_("After %(done)d of %(all)d rounds")
            heading = self._say(so_far, done=ended, all=len(table.boards))
        else:
            heading = self._say(N_("After round %(round)d"), round=ended)
        scores = " · ".join(f"{place.name} {place.points}" for place in places)
        return Standing(places, heading, "" if over else self._lead(points), scores)

    def result(self) -> Result | None:
        """None until the table is over."""
        if not (winners := self._table.winners):
            return None
        margin = _margin(self._table.points)
        headline, how = self._words.outcome(winners), []
        if margin:
            yours, theirs = N_("You win by %(points)s!"), N_("%(name)s wins by %(points)s!")
            by = point_count(self._locale, margin)
            headline = self._words.about(winners[0], yours, theirs, points=by)
            how = self._how_won(winners[0])
        return Result(winners, margin, headline, how, joined(self._locale, [headline, *how]))

    def tally(self, site: Site) -> str:
        """The wins over these people's rematches. Empty until they have finished two."""
        played, wins = tallies.of(site, self._table)
        if played < 2:
            return ""
        most_first = sorted(enumerate(wins), key=lambda each: -each[1])
        counts = " · ".join(f"{self._words.name(seat)} {won}" for seat, won in most_first)
        if self._table.match_id:
            return self._say(N_("Wins in %(n)d matches together: %(wins)s."), n=played, wins=counts)
        return self._say(N_("Wins in %(n)d games together: %(wins)s."), n=played, wins=counts)

    def _scored(self, told: Told) -> list[_Scored]:
        table = self._table
        # Of boards that ended at one moment, those already told came first.
        boards = sorted(table.boards, key=lambda b: (b.finished_at or 0, not told.get(b.number)))
        ended = [(b, each) for b in boards if b.rounds_ended for each in b.started.rounds]
        scored: list[_Scored] = []
        before: Points = [0] * len(table.seats)
        for board, result in ended:
            after = result.points
            if table.rules.one_round:
                after = match_points([*(each.result for each in scored), result], len(before))
            scored.append(_Scored(board, result, before, after))
            before = after
        return scored

    def _ending(self, scored: _Scored, is_last: bool) -> Ending:
        board, result, before, after = scored
        seats = sorted(range(len(after)), key=lambda seat: seat != self._you)
        hands = [self._hand(scored, seat) for seat in seats]
        headline = self._words.round_end(scored.label, result.went_out)
        lead = "" if is_last else self._lead(after, before)
        own = [hand.sentence for hand in hands if hand.is_reader]
        return Ending(
            board,
            result.round,
            scored.label,
            result.went_out,
            hands,
            headline,
            lead,
            text=joined(self._locale, [headline, *(hand.sentence for hand in hands), lead]),
            brief=joined(self._locale, [headline, *own, lead]),
            line=joined(self._locale, [headline, lead]),
        )

    def _hand(self, scored: _Scored, seat: int) -> Hand:
        cards = sorted(scored.result.hands[seat], reverse=True)
        points, total = hand_points(cards), scored.after[seat]
        gave_back = scored.before[seat] + points - total
        sentences = [self._words.left_with(seat, cards)] if cards else []
        if gave_back:
            yours, theirs = N_("You gave back %(points)s."), N_("%(name)s gave back %(points)s.")
            if cards:
                yours = N_("You gave back %(points)s for going out earlier.")
                theirs = N_("%(name)s gave back %(points)s for going out earlier.")
            chips = point_count(self._locale, gave_back)
            sentences.append(self._words.about(seat, yours, theirs, points=chips))
        name, sentence = self._words.name(seat), joined(self._locale, sentences)
        return Hand(seat, name, seat == self._you, cards, points, gave_back, total, sentence)

    def _lead(self, points: Points, before: Points | None = None) -> str:
        leaders, you = fewest(points), self._you
        if len(leaders) == len(points):
            return self._say(N_("The scores are level."))
        names = self._words.names(seat for seat in leaders if seat != you)
        trails_by = 0 if you is None else points[you] - min(points)
        if len(leaders) > 1:
            if trails_by:
                return self._say(N_("%(names)s lead you by %(gap)d."), names=names, gap=trails_by)
            if you is None:
                return self._say(N_("%(names)s share the lead."), names=names)
            return self._say(N_("You share the lead with %(names)s."), names=names)
        change = "" if before is None else "kept" if fewest(before) == leaders else "taken"
        leading, trailing, watching = _LEADS[change]
        words = watching if you is None else trailing if trails_by else leading
        return self._say(words, name=names, gap=trails_by or _margin(points))

    def _how_won(self, winner: int) -> list[str]:
        scored = self._scored({})
        if len(scored) == 1:
            return []
        decisive = next(each for each in reversed(scored) if fewest(each.before) != (winner,))
        if decisive is scored[0]:
            yours, theirs = (
                N_("You led from start to finish."),
                N_("%(name)s led from start to finish."),
            )
        elif decisive is scored[-1]:
            yours = N_("You took the lead at the very end, in round %(round)s.")
            theirs = N_("%(name)s took the lead at the very end, in round %(round)s.")
        else:
            yours = N_("You took the lead in round %(round)s, and kept it.")
            theirs = N_("%(name)s took the lead in round %(round)s, and kept it.")
        how = [self._words.about(winner, yours, theirs, round=decisive.label)]
        if (behind := max(each.after[winner] - min(each.after) for each in scored)) >= _COMEBACK:
            comeback = N_("That was a comeback from %(points)s behind.")
            how.append(self._say(comeback, points=point_count(self._locale, behind)))
        return how

    def _say(self, message: str, **facts: object) -> str:
        return say(self._locale, message, **facts)


def _margin(points: Points) -> int:
    best, second, *_ = sorted(points)
    return second - best

"""The record of a finished game or match: writing it, and replaying it to check every claim."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from lamapost_engine.actions import ACTORS, Move, parse_action
from lamapost_engine.cards import DECK, Cards, parse_card
from lamapost_engine.deal import Deal, commitment
from lamapost_engine.errors import BadRecord, IllegalAction, Malformed
from lamapost_engine.game import Game, act, new_game
from lamapost_engine.json_types import MatchRecordJson, RecordJson, RecordRoundJson
from lamapost_engine.match import LABELS, MAX_ROUNDS, match_points, match_winners
from lamapost_engine.rules import CLASSIC, ONE_ROUND, Rules, classic

FORMAT = 1

T = TypeVar("T")
_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}


def write_record(
    deal: Deal, names: Sequence[str], moves: Iterable[Move], rules: Rules = CLASSIC
) -> RecordJson:
    game = new_game(deal, rules)
    rounds: list[RecordRoundJson] = []
    for move in moves:
        if game.round > len(rounds):
            rounds.append({"deck": list(deal.deck(game.round)), "actions": [], "points": []})
        game = act(game, move.action, move.by)
        rounds[-1]["actions"].append({"seat": move.seat, **move.action.to_json(), "by": move.by})
        rounds[-1]["points"] = list(game.points)
    return {
        "format": FORMAT,
        "rules": rules.name,
        "ends_at": rules.shown_ends_at,
        "seats": [{"name": name} for name in names],
        "first_seat": deal.first_seat,
        "fairness": {
            "commitment": commitment(deal.secret),
            "secret": deal.secret.hex(),
            "entropy": list(deal.entropy),
        },
        "rounds": rounds,
        "winners": list(game.winners),
    }


def replay(record: object) -> list[Game]:
    """The position before each action, and the final one. Raises BadRecord at the first fault."""
    with _place("record"):
        rules = _read_rules(record)
        positions = [new_game(_read_decks(record), rules)]
    for number, written in enumerate(_get(record, "rounds", list), 1):
        with _place(f"round {number}"):
            if positions[-1].finished:
                raise Malformed("the game was already over")
            for index, entry in enumerate(_get(written, "actions", list), 1):
                with _place(f"round {number}, action {index}"):
                    positions.append(_take(positions[-1], number, entry))
            if len(positions[-1].rounds) < number:
                raise Malformed("the actions stop before the round ends")
            _expect(written, "points", positions[-1].points)
    with _place("record"):
        if not positions[-1].finished:
            goal = f"anyone has {rules.ends_at} points" if rules.ends_at else "its round is played"
            raise Malformed(f"it stops before {goal}")
        _expect(record, "winners", positions[-1].winners)
    return positions


def write_match_record(rounds: Sequence[RecordJson]) -> MatchRecordJson:
    """From the records of all its rounds, in the order of their labels."""
    points = _match_points(rounds)
    return {"rounds": list(rounds), "points": list(points), "winners": list(match_winners(points))}


def verify(record: object) -> None:
    """Raises BadRecord at the first fault in the record of a game, or of a match."""
    if not isinstance(record, dict) or "format" in record or "points" not in record:
        replay(record)
        return
    with _place("match"):
        points = _match_points(_get(record, "rounds", list))
        _expect(record, "points", points)
        _expect(record, "winners", match_winners(points))


def _match_points(rounds: Sequence[RecordJson]) -> tuple[int, ...]:
    if not 1 <= len(rounds) <= MAX_ROUNDS:
        raise Malformed(f"a match has 1 to {MAX_ROUNDS} rounds, not {len(rounds)}")
    games: list[Game] = []
    for label, record in zip(LABELS, rounds, strict=False):
        try:
            game = replay(record)[-1]
        except BadRecord as fault:
            # It has only one round, whose number would be taken for its place in the match.
            where = str(fault).removeprefix("record").removeprefix("round 1")
            raise BadRecord(f"round {label}{where if where[0] in ':,' else f', {where}'}") from None
        with _place(f"round {label}"):
            if not game.rules.one_round:
                raise Malformed(f"the rules of a round of a match are {ONE_ROUND.name!r}")
            if record["seats"] != rounds[0]["seats"]:
                raise Malformed("the seats are not those of round A")
            if any(game.dealer.deck(1) == other.dealer.deck(1) for other in games):
                raise Malformed("an earlier round has the same deck")
        games.append(game)
    return match_points([game.rounds[0] for game in games], len(games[0].hands))


class _WrittenDecks(NamedTuple):
    seats: int
    first_seat: int
    decks: list[Cards]

    def deck(self, round_number: int) -> Cards:
        # A record that stops early is reported by `replay`, once its last round is checked.
        return self.decks[round_number - 1] if round_number <= len(self.decks) else DECK


def _read_rules(record: Any) -> Rules:
    if isinstance(record, dict) and not record.keys() & {"format", "rounds"}:
        raise Malformed("this is some other JSON, with neither a format nor rounds")
    if _get(record, "format", int) != FORMAT:
        raise Malformed(f"this version reads format {FORMAT} only")
    name = _get(record, "rules", str)
    if name == CLASSIC.name:
        # Records from before games could differ in length have no `ends_at`.
        return classic(record.get("ends_at", CLASSIC.ends_at))
    if name != ONE_ROUND.name:
        raise Malformed(
            f"this version knows the rules {CLASSIC.name!r} and {ONE_ROUND.name!r} only"
        )
    if record.get("ends_at") is not None:
        raise Malformed("ends_at must be null in a round of a match")
    return ONE_ROUND


def _read_decks(record: Any) -> _WrittenDecks:
    seats = len(_get(record, "seats", list))
    for number, seat in enumerate(record["seats"]):
        with _place(f"seat {number}"):
            _get(seat, "name", str)
    first_seat = _get(record, "first_seat", int)
    if not 0 <= first_seat < seats:
        raise Malformed("first_seat is not one of the seats")
    deal = None if record.get("fairness") is None else _read_deal(record["fairness"], seats)
    if deal and deal.first_seat != first_seat:
        raise Malformed(f"first_seat should be {deal.first_seat}, by the secret and entropy")
    decks = []
    for number, written in enumerate(_get(record, "rounds", list), 1):
        with _place(f"round {number}"):
            decks.append(tuple(map(parse_card, _get(written, "deck", list))))
            if tuple(sorted(decks[-1])) != DECK:
                raise Malformed("the deck must hold 56 cards, eight of each value")
            if deal and deal.deck(number) != decks[-1]:
                raise Malformed("the deck is not the one that the secret and entropy give")
    return _WrittenDecks(seats, first_seat, decks)


def _read_deal(fairness: object, seats: int) -> Deal:
    written = _get(fairness, "secret", str)
    try:
        secret = bytes.fromhex(written)
    except ValueError:
        raise Malformed("the secret is not hexadecimal") from None
    if commitment(secret) != _get(fairness, "commitment", str).lower():
        raise Malformed("the secret does not match the commitment")
    deal = Deal(secret, _get(fairness, "entropy", list))
    if deal.seats != seats:
        raise Malformed("entropy needs one entry a seat")
    return deal


def _take(game: Game, number: int, entry: Any) -> Game:
    if len(game.rounds) >= number:
        raise Malformed("the round was already over")
    if _get(entry, "seat", int) != game.to_move:
        raise Malformed(f"it was seat {game.to_move}'s turn")
    by = entry.get("by") or "player"
    if by not in ACTORS:
        raise Malformed(f"by must be one of {', '.join(ACTORS)}")
    after = act(game, parse_action(entry), by)
    if entry["type"] != "play" and entry.get("card") is not None:
        came = game.draw_pile[0] if entry["type"] == "draw" else None
        if parse_card(entry["card"]) != came:
            raise Malformed(f"this {entry['type']} did not involve that card")
    return after


def _get(holder: object, key: str, kind: type[T]) -> T:
    if not isinstance(holder, dict):
        raise Malformed(f"expected an object with {key}")
    if key not in holder:
        raise Malformed(f"{key} is missing")
    value = holder[key]
    if type(value) is not kind:
        raise Malformed(f"{key} must be {_KINDS[kind]}")
    return value


def _expect(holder: object, key: str, replayed: tuple[int, ...]) -> None:
    written = _get(holder, key, list)
    if written != list(replayed) or any(type(each) is not int for each in written):
        raise Malformed(f"{key} should be {list(replayed)}")


@contextmanager
def _place(name: str) -> Iterator[None]:
    try:
        yield
    except (Malformed, IllegalAction) as fault:
        raise BadRecord(f"{name}: {fault}") from None

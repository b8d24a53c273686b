"""Starting a game whose seats are all taken, with the other rounds if it is a match."""

from dataclasses import replace

from lamapost_engine.match import LABELS
from lamapost_engine.orders import routine
from lamapost_service.games import absence, turns
from lamapost_service.games.table import Match, Table
from lamapost_service.store.database import new_id


def start_if_full(table: Table, now: float) -> None:
    if any(seat.state != "joined" for seat in table.seats):
        return
    for seat in table.seats:
        seat.invitee = None
    if match := table.match:
        match.rounds += [_further_round(match, at, now) for at in range(1, len(match.secrets))]
    for each in table.all_rounds:
        turns.start_game(each, now)
        for seat in each.people:
            if table.routine and seat.orders is None:
                seat.orders = routine().to_json()
    absence.follow_holidays(table, now)
    absence.follow_disabling(table, now)


def _further_round(match: Match, index: int, now: float) -> Table:
    first = match.rounds[0]
    table = Table(
        id=new_id(),
        name=first.name,
        organiser_id=first.organiser_id,
        organiser=first.organiser,
        league_id=first.league_id,
        visibility=first.visibility,
        turn_seconds=first.turn_seconds,
        bank_seconds=first.bank_seconds,
        stand_in_level=first.stand_in_level,
        rated=first.rated,
        routine=first.routine,
        secret=match.secrets[index],
        invite_code=first.invite_code,
        created_at=now,
        match=match,
        match_id=match.id,
        match_label=LABELS[index],
        match_size=first.match_size,
        # Orders that were left while the match waited are round A's alone.
        seats=[replace(seat, orders=None, own_choices=0) for seat in first.seats],
    )
    table.emit({"type": "game_created"}, now)
    return table

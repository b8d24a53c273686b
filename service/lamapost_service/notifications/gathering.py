"""Making one message of the turns that wait for a player in several rounds of a match."""

from lamapost_service.games import tables
from lamapost_service.games.table import Board, Table
from lamapost_service.jobs.job import AnyJob
from lamapost_service.site import Site
from lamapost_service.store import receipts
from lamapost_service.times import DAY

# Long enough for the bots to move in every round.
_BRIEFLY_SECONDS = 3
# Longer than any turn lasts, with its bank, a holiday and a pause.
_TOLD_FOR = 180 * DAY


def longest_hold(site: Site, table: Table) -> float:
    """However short the turn, its message leaves the player most of it."""
    return min(site.settings.mail_delay_seconds, table.turn_seconds / 4)


def hold(site: Site, table: Table, now: float) -> float:
    """Seconds for which word of a turn waits, so that other rounds can join it.

    Someone who is at the table answers their rounds one after another, which takes a while.
    """
    if len(table.boards) == 1:
        return 0
    longest = longest_hold(site, table)
    at_the_table = any(now - (seat.acted_at or 0) < longest for seat in table.seats)
    return longest if at_the_table else min(longest, _BRIEFLY_SECONDS)


def waiting_rounds(table: Table, player_id: str) -> list[Board]:
    return [each for each in table.running if each.deadline and each.mover.player_id == player_id]


def has_news(site: Site, job: AnyJob, destination: str, now: float) -> bool:
    """Whether a turn waits for the job's player of which no other job has told this destination.

    Every turn that waits then counts as told by this job, so ask just before writing the message,
    and name them all in it. A retry of the job gets the same answer.
    """
    table = tables.look_at(site, str(job.game_id))
    return claim_turns(site, job, destination, table, now)


def claim_turns(site: Site, job: AnyJob, destination: str, table: Table, now: float) -> bool:
    """As `has_news`, for a job that writes its message from a table which it has loaded."""
    with site.db.write():
        tellers = [
            receipts.claim(
                site.db,
                _key(destination, each),
                now + _TOLD_FOR,
                result=job.id,
            )
            for each in waiting_rounds(table, str(job.player_id))
        ]
    return any(teller in (None, job.id) for teller in tellers)


def forget_turn(site: Site, destination: str, board: Board) -> None:
    """The turn that waits on this board is news again."""
    receipts.release(site.db, _key(destination, board))


def _key(destination: str, board: Board) -> tuple[str, ...]:
    return "told", destination, board.id, str(board.turn_event)

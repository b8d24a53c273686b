import random
import time
from functools import partial
from itertools import islice
from statistics import median

import sqlalchemy as sa

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.games import tables
from lamapost_service.games.clocks import uptime
from lamapost_service.games.clocks.clock import Clock
from lamapost_service.jobs.queue import resend
from lamapost_service.store.models import (
    ActionRow,
    AddressRow,
    BoardRow,
    GameRow,
    JobRow,
    OutageRow,
    PlayerRow,
    SeatRow,
)
from tests.benchmarks.parts import cloning
from tests.benchmarks.parts.report import alternating
from tests.benchmarks.parts.stage import Stage, databases, megabytes
from tests.benchmarks.parts.wire import request

_GIVE_UP_SECONDS = 240
_MOVES_A_SECOND = 10


def run(report):
    """A site of many running games against one of few, and then many deadlines at once."""
    few, many, samples = report.size((1000, 100_000, 200), (200, 3000, 30))
    for name, postgres in databases():
        with Stage(postgres) as small, Stage(postgres) as large:
            cloning.fill(small, few)
            cloning.fill(large, many)
            print(
                f"  {name}: {large.count(GameRow):,} games and {large.count(ActionRow):,} actions"
            )
            (_, small_port), (process, port) = small.serve(), large.serve()
            both = _tasks(small, small_port, samples), _tasks(large, port, samples)
            for task in both[0]:
                base, grown = map(median, alternating([each[task] for each in both], samples))
                label = f"{task}: {1000 * grown:.2f} ms against {1000 * base:.2f} with {few:,}"
                report.figure(label, grown / base, "times", most=1.5)
            _deadlines(report, large, process, port, many // 10)


def _tasks(stage, port, samples):
    """Functions that each time one call, in another game or as another player every time."""
    link = stage.connect(port)
    ids = random.Random(1).sample(stage.world.rows(sa.select(GameRow.id)), samples)
    chosen = [tables.look_at_board(stage.site, row.id) for row in ids]
    tokens = [stage.token(board.mover.player_id) for board in chosen]
    # A token's first use is noted, which is a write that later calls do not make.
    for token in tokens:
        link.time(request("GET", "/me", token))

    def timer(messages):
        return partial(next, map(link.time, list(messages)))

    return {
        "a move": timer(next(stage.requests(board)) for board in chosen),
        "my games": timer(request("GET", "/games", token) for token in tokens),
        "my games, my turn": timer(request("GET", "/games?turn=mine", token) for token in tokens),
        "the feed": timer(request("GET", "/events?limit=50", token) for token in tokens),
        "an idle sweep": partial(_sweep, stage.site),
    }


def _sweep(site):
    sent, began = [], time.perf_counter()
    resend(site, lambda *job: sent.append(job), time.time())
    assert not sent, "the sweep was not idle"
    return time.perf_counter() - began


def _deadlines(report, stage, process, port, count):
    link = stage.connect(port)
    moves = iter(stage.moves(stage.players(4), _GIVE_UP_SECONDS * _MOVES_A_SECOND))
    due_at = _run_out(stage, count)
    # Ticks that are done come next in hours, so the index on `wake_at` leaves them out.
    pending = (JobRow.kind == "tick", JobRow.wake_at < due_at + HOUR)
    delays, memory = [], []
    while stage.count(JobRow, *pending) and time.time() < due_at + _GIVE_UP_SECONDS:
        for move in islice(moves, _MOVES_A_SECOND):
            delays.append(link.time(move))
            time.sleep(max(0, 1 / _MOVES_A_SECOND - delays[-1]))
        memory.append(megabytes(process))
    took = time.time() - due_at
    stood_in = stage.count(ActionRow, ActionRow.by == "stand_in")
    report.figure(f"{count:,} deadlines at once: cleared in", took, "s", most=120)
    report.figure("turns that the stand-in played", stood_in, least=count)
    report.delays(f"meanwhile all of {len(delays)} moves answered", delays)
    report.figure("the most resident memory", max(memory), "MB", most=200)


def _run_out(stage, count):
    """End this many games' clocks now. Their players get addresses, so mail follows as it would."""
    late = sa.select(GameRow.id).order_by(GameRow.created_at, GameRow.id).limit(count)
    theirs = PlayerRow.id.in_(sa.select(SeatRow.player_id).where(SeatRow.game_id.in_(late)))
    address = PlayerRow.id + "@example.org"
    with stage.site.db.write() as connection:
        now = time.time()
        # Making the site took a while with no sweep, which would be given back to every turn.
        uptime.note_sweep(stage.site, now)
        connection.execute(sa.delete(OutageRow))
        rows = sa.select(PlayerRow.id, address, address, sa.true(), now).where(theirs)
        connection.execute(
            sa.insert(AddressRow).from_select(
                ["player_id", "key", "address", "main", "confirmed_at"], rows
            )
        )
        connection.execute(sa.update(PlayerRow).where(theirs).values(mail_to=address))
        # A turn of one day, and a bank of two.
        clock = vars(Clock(now - 3 * DAY, reminded=True))
        ended = sa.update(BoardRow).values(clock=clock, deadline=now)
        connection.execute(ended.where(BoardRow.id.in_(late)))
        connection.execute(sa.update(GameRow).values(tick_at=now).where(GameRow.id.in_(late)))
        due = sa.update(JobRow).values(due_at=now, wake_at=now)
        connection.execute(due.where(JobRow.game_id.in_(late)))
    return time.time()

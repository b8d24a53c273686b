"""Moves a second from eight clients, on lamapost and on something to hold it against."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from operator import truediv
from statistics import median

from lamapost_service.store.models import ActionRow
from tests.benchmarks.parts import one_row
from tests.benchmarks.parts.report import alternating
from tests.benchmarks.parts.stage import Stage

CLIENTS, SEATS = 8, 4


def run(report):
    """`serve` on SQLite, against a Flask route that only inserts one row."""
    with Stage() as stage, Stage() as bare:
        games = deal(report, stage)
        bare.host.command = [sys.executable, "-P", one_row.__file__]
        theirs = clients(stage, games, [bare.serve()[1]]), partial(bare.count, one_row.ROWS)
        race(report, lamapost(stage, games, 1), theirs, "the one-row route", least=0.5)


def _sizes(report):
    """The rounds that count, and the moves that a client sends in each."""
    return report.size((5, 100), (2, 15))


def deal(report, stage):
    """Each client's games, among players of its own."""
    rounds, moves = _sizes(report)
    return [list(stage.games(stage.players(SEATS), (rounds + 1) * moves)) for _ in range(CLIENTS)]


def clients(stage, games, ports):
    """For each client, its (connection, message) pairs in order."""
    links = [stage.connect(ports[number % len(ports)]) for number in range(CLIENTS)]
    return [
        iter([(link, move) for board in own for move in stage.requests(board)])
        for link, own in zip(links, games, strict=True)
    ]


def lamapost(stage, games, processes):
    """A side of a race: its clients, and a function that counts the moves that it has stored."""
    ports = [stage.serve()[1] for _ in range(processes)]
    return clients(stage, games, ports), partial(stage.count, ActionRow, ActionRow.by == "player")


def race(report, ours, theirs, name, least):
    rounds, moves = _sizes(report)
    sides = [partial(_round, *side, moves) for side in (ours, theirs)]
    alternating(sides, 1)
    rates = []
    for label, results in zip(("lamapost", name), alternating(sides, rounds), strict=True):
        rate, load = zip(*results, strict=True)
        report.figure(f"{label}, a second (clients use {median(load):.0%} of a core)", median(rate))
        rates.append(rate)
    ratios = list(map(truediv, *rates))
    label = f"lamapost to {name} (rounds {min(ratios):.2f} to {max(ratios):.2f})"
    report.figure(label, median(ratios), "times", least=least)


def _round(senders, stored, moves):
    """Gives stored moves a second, and the share of a core that the clients took."""

    def play(sender):
        for link, message in islice(sender, moves):
            link.send(message)
            link.receive()

    wanted = stored() + CLIENTS * moves
    began, work = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(play, senders))
    ended, work = time.perf_counter(), time.process_time() - work
    # A server may answer before it saves. Only a count that falls short is charged to it.
    while (found := stored()) != wanted:
        ended = time.perf_counter()
        assert ended - began < 120, f"{found} moves are stored, but {wanted} were sent"
    return CLIENTS * moves / (ended - began), work / (ended - began)

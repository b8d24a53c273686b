import random
import resource
import selectors
import time
from functools import partial
from statistics import median

import orjson
import psutil

from tests.benchmarks.parts.report import alternating
from tests.benchmarks.parts.stage import Stage, databases, megabytes
from tests.benchmarks.parts.wire import request
from tests.servers import eventually


def run(report):
    """Clients that wait on `GET /events`."""
    for name, postgres in databases():
        with Stage(postgres) as stage:
            here, elsewhere = stage.serve()[1], stage.serve()[1]
            for label, port in (("a move", here), ("another process's move", elsewhere)):
                delays = list(_hearing(stage, here, port, report.size(50, 10)))
                report.delays(f"{name}: a client hears of {label}", delays, most_ms=100)
        with Stage(postgres) as empty, Stage(postgres) as crowded:
            _crowd(report, name, empty, crowded)


def _hearing(stage, waiting_port, moving_port, count):
    players, chance = stage.players(4), random.Random(1)
    token = stage.token(players[0])
    waiter, mover = stage.connect(waiting_port), stage.connect(moving_port)
    for move in stage.moves(players, count)[:count]:
        cursor = waiter.call("GET", "/events?after=now", token)["next"]
        waiter.send(request("GET", f"/events?after={cursor}&wait=30", token))
        # Long enough to be waiting, and uneven so as not to fall in step with a server that polls.
        time.sleep(chance.uniform(0.015, 0.04))
        began = time.perf_counter()
        mover.send(move)
        news = waiter.receive()
        yield time.perf_counter() - began
        assert orjson.loads(news)["items"][0]["type"] == "action"
        mover.receive()


def _crowd(report, name, empty, crowded):
    count, moves = report.size(1000, 100), report.size(200, 20)
    (_, empty_port), (process, port) = empty.serve(), crowded.serve()
    sides = [_mover(empty, empty_port, 2 * moves), _mover(crowded, port, 2 * moves)]
    alternating(sides, moves)
    before = megabytes(process)
    renew = _gather(crowded, process, port, count)
    alone, among, _ = alternating([*sides, renew], moves)
    alone, among = median(alone), median(among)
    label = f"{name}: {count:,} waiters"
    report.figure(f"{label} add", megabytes(process) - before, "MB", most=200)
    # The pool keeps what it has opened, and one more connection listens on everyone's behalf.
    pool = crowded.site.db.engine.pool.size()
    report.figure(f"{label}, open connections", _connections(crowded, process), most=pool + 1)
    times = f"{1000 * among:.1f} ms against {1000 * alone:.1f}"
    report.figure(f"{label}, a move takes {times}", among / alone, "times", most=1.5)


def _mover(stage, port, count):
    link, moves = stage.connect(port), iter(stage.moves(stage.players(4), count))
    return lambda: link.time(next(moves))


def _gather(stage, process, port, count):
    """Have this many players wait. Gives a function that sends back those whose minute is up."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count + 256), hard))
    with stage.site.db.write():
        tokens = list(map(stage.token, stage.players(count)))
    waiters = stage.enter_context(selectors.DefaultSelector())
    for token in tokens:
        link = stage.connect(port)
        link.time(request("GET", "/events", token))
        link.send(wait := request("GET", "/events?wait=60", token))
        waiters.register(link.socket, selectors.EVENT_READ, (link, wait, time.monotonic()))
    busy = partial(psutil.Process(process.pid).cpu_percent, 0.3)
    eventually(lambda: busy() < 10, about="the server's coming to rest")

    def renew():
        for ready, _ in waiters.select(0):
            link, wait, since = ready.data
            link.receive()
            assert time.monotonic() - since > 59, "a waiter was answered with no news"
            link.send(wait)

    return renew


def _connections(stage, process):
    url, server = stage.site.db.engine.url, psutil.Process(process.pid)
    if stage.site.db.is_sqlite:
        return sum(each.path.endswith("-wal") for each in server.open_files())
    return sum(each.raddr[1:] == (url.port,) for each in server.net_connections())

"""Real processes whose clock is wrong, under libfaketime."""

import time
from pathlib import Path

from tests.servers import eventually, program
from tests.service.rigging import DAY, HOUR, seconds

TIMES = {"turn_seconds": 30 * 60, "bank_seconds": 0}


class FalseClock:
    """Shifts the time of day for a host's processes, while they run."""

    def __init__(self, host):
        program("faketime")
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
        self._file = host.folder / "faketime"
        self.shift(0)
        host.command[:0] = [
            "env",
            f"LD_PRELOAD={library}",
            f"FAKETIME_TIMESTAMP_FILE={self._file}",
            "FAKETIME_NO_CACHE=1",
            "FAKETIME_DONT_FAKE_MONOTONIC=1",
            "NO_FAKE_STAT=1",
        ]

    def shift(self, offset):
        fresh = self._file.with_suffix(".new")
        fresh.write_text(f"{offset:+d}\n")
        fresh.replace(self._file)
        self._offset = offset

    def now(self):
        return time.time() + self._offset


def started_game(anna, hide):
    game = anna.create(hide, **TIMES)
    hide.post(f"/games/{game}/join")
    return game


def test_a_clock_that_jumps_and_recovers_costs_nobody_a_turn(host):
    clock = FalseClock(host)
    host.serve()
    anna, hide = host.player("anna"), host.player("hide")
    eventually(lambda: host.http.get("/readyz").is_success, about="the first sweep")
    began = time.time()
    games = [started_game(anna, hide)]

    def deadlines_follow():
        """None is further off than a whole turn, nor nearer by more than the test has taken."""
        left = [seconds(anna.view(game)["deadline"]) - clock.now() for game in games]
        whole, taken = TIMES["turn_seconds"], time.time() - began
        return all(whole - taken - 2 <= each <= whole + 2 for each in left)

    for offset in (30 * DAY, 0, -HOUR, 0):
        clock.shift(offset)
        eventually(deadlines_follow, about="the new deadlines")
        games.append(started_game(anna, hide))
    with_bot = anna.create("easy")
    eventually(lambda: anna.move(with_bot), about="a turn")
    eventually(lambda: anna.view(with_bot)["you"]["legal_actions"], about="the bot's answer")
    eventually(lambda: host.http.get("/readyz").is_success, about="readiness")
    assert deadlines_follow()
    assert [anna.events(game, "action") for game in games] == [[]] * 5

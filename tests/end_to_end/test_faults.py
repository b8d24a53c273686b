"""Games, matches and leagues, played while everything breaks. FAULT_ROUNDS makes it longer."""

import json
import os
import random
import re
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from redis import Redis

from tests.clients import Client
from tests.end_to_end.cluster import Cluster, scalar
from tests.servers import Postgres, eventually

ROUNDS = int(os.environ.get("FAULT_ROUNDS", 1))
GAMES, PAIRS = (20, 3) if ROUNDS == 1 else (50, 5)
_MATCH_ROUNDS, _STAGES = 2, 2
_BURST, _ALL_MOVES = 12, 10_000


class Person(Client):
    """Learns of turns from the feed alone, so a game stalls if the feed skips one."""

    def __init__(self, http):
        super().__init__(http)
        self.cursor, self.heard, self.acknowledged = "0", [], []
        self.random = random.Random(1)

    def listen(self, wait=0):
        page = self.get("/events", after=self.cursor, wait=wait)
        self.cursor = page["next"]
        self.heard += page["items"]
        return page["items"]

    def play(self, permits, over):
        while not over.is_set():
            for event in self.listen(wait=1):
                if event["type"] == "your_turn" and permits.acquire() and not over.is_set():
                    self.answer(event["game"], event["turn"])

    def answer(self, game, turn):
        # Quitting keeps games short, and is always legal. The rest of the time, any action.
        action = {"type": "quit"}
        if self.random.random() < 0.25:
            action = self.view(game)["you"]["legal_actions"][0]
        seat = self.post(f"/games/{game}/actions", {"turn": turn, **action})["you"]["seat"]
        self.acknowledged.append((game, turn, {"seat": seat, **action, "by": "player"}))


class Club:
    """Pairs of people who have GAMES games to play, counting each round of a match as one."""

    def __init__(self, cluster, smtp):
        self.people = [
            Person(cluster.http()).sign_up(f"p{n}", email=f"p{n}@example.org")
            for n in range(2 * PAIRS)
        ]
        eventually(lambda: len(smtp.mails) >= len(self.people), about="the confirmation mail")
        for mail in smtp.mails:
            token = re.search(r"/confirm/(\w+)", mail.get_body(["plain"]).get_content())[1]
            self.people[0].post("/email-confirmations", {"token": token})
        # Each of the three has the pair that plays it, by id.
        self.classic, self.matches, self.leagues = {}, {}, {}
        self.over = threading.Event()
        # Moves are rationed, so that games last through the faults on a machine of any speed.
        self._permits, self._permitted = threading.Semaphore(0), 0

    @contextmanager
    def playing(self):
        with ThreadPoolExecutor(len(self.people)) as threads:
            self._players = [threads.submit(p.play, self._permits, self.over) for p in self.people]
            try:
                yield
            finally:
                self.over.set()
                self._permits.release(_ALL_MOVES)

    def get_busy(self):
        """Start a burst of moves, and come back in the middle of it."""
        self._fill()
        self._permits.release(_BURST)
        self._permitted += _BURST
        self._until(lambda: len(self.acknowledged) >= self._permitted - _BURST / 2, "more play")

    def finish(self):
        self._permits.release(_ALL_MOVES)
        self._until(lambda: not self._unfinished(), "the end of every game")
        self._until(self._leagues_are_over, "the end of every league")
        for league, pair in self.leagues.items():
            tables = pair[0].get(f"/leagues/{league}")["tables"]
            self.matches |= {table["match"]: pair for table in tables}
        self.games, self.mailed = dict(self.classic), dict(self.classic)
        for match, pair in self.matches.items():
            rounds = [view["id"] for view in pair[0].get(f"/matches/{match}")["games"]]
            self.games |= dict.fromkeys(rounds, pair)
            self.mailed[rounds[0]] = pair

    @property
    def acknowledged(self):
        return [move for each in self.people for move in each.acknowledged]

    def _until(self, check, about):
        def checked():
            for each in self._players:
                assert not each.done(), each.result()
            return check()

        eventually(checked, 600, about)

    def _unfinished(self):
        heard = (event for each in self.people for event in each.heard)
        finished = {event["game"] for event in heard if event["type"] == "game_finished"}
        matches = len(self.matches) + _STAGES * len(self.leagues)
        return len(self.classic) + _MATCH_ROUNDS * matches - len(finished)

    def _leagues_are_over(self):
        leagues = (pair[0].get(f"/leagues/{league}") for league, pair in self.leagues.items())
        return all(league["status"] == "finished" for league in leagues)

    def _fill(self):
        starts = [self._start_league, self._start_match, *[self._start_classic] * 4]
        while self._unfinished() < GAMES:
            number = len(self.classic) + len(self.matches) + len(self.leagues)
            pair = self.people[2 * (number % PAIRS) :][:2]
            starts[number % len(starts)](pair, str(number))

    def _start_classic(self, pair, key):
        self.classic[self._start_game(pair, key)["id"]] = pair

    def _start_match(self, pair, key):
        view = self._start_game(pair, key, rounds_at_once=_MATCH_ROUNDS)
        self.matches[view["match"]["id"]] = pair

    def _start_game(self, pair, key, **more):
        body = {"opponents": [{"player": pair[1].name}, {"bot": "steady"}], **more}
        view = pair[0].post("/games", body, headers={"Idempotency-Key": key})
        pair[1].post(f"/games/{view['id']}/join")
        return view

    def _start_league(self, pair, key):
        body = {
            "name": f"League {key}",
            "table_size": 2,
            "stages": _STAGES,
            "game": {"rounds_at_once": _MATCH_ROUNDS},
            "members": [{"player": each.name} for each in pair],
        }
        league = pair[0].post("/leagues", body, headers={"Idempotency-Key": key})["id"]
        for each in pair:
            each.post(f"/leagues/{league}/join")
        pair[0].post(f"/leagues/{league}/start")
        self.leagues[league] = pair


@pytest.fixture
def durable_postgres():
    with Postgres(durable=True) as server:
        yield server


def test_nothing_is_lost_when_every_part_is_killed(make_host, durable_postgres, redis, smtp):
    url = durable_postgres.new_database()
    host = make_host(database_url=url, broker_url=redis.url, smtp_url=smtp.url, sweep_seconds=0.5)
    cluster = Cluster(host, "web", "worker", "beat", "web", "worker", "beat")
    club = Club(cluster, smtp)
    with club.playing():
        for number in range(ROUNDS):
            _break_everything(cluster, durable_postgres, redis, club, number)
        club.finish()
    eventually(lambda: not scalar(host, _WORK_LEFT), 180, "the last job")
    _check_moves(host, club)
    _check_feeds(club)
    _check_matches_and_leagues(club)
    _check_mail(club, smtp.mails)
    checked = host.call("check")
    assert checked.stdout == f"Checked (games: {len(club.mailed)}, with a fault: 0).\n"
    assert "a request failed" not in host.log()
    print(
        f"{ROUNDS} rounds of faults: {len(club.games)} games, "
        f"{len(club.matches)} matches, {len(club.leagues)} leagues, "
        f"{len(club.acknowledged)} acknowledged moves, "
        f"{len(smtp.mails)} mails, of which "
        f"{len(smtp.mails) - len({mail['Message-ID'] for mail in smtp.mails})} were repeats"
    )


# Word of talk or of a round's end waits for hours, in case another mail carries it.
_WORK_LEFT = """SELECT count(*) FROM jobs LEFT JOIN notices ON notices.id = notice_id
    WHERE (jobs.kind = 'mail' AND notices.kind NOT IN ('round', 'talk')) OR wake_at IS NULL"""


def _break_everything(cluster, postgres, redis, club, number):
    """Kill one process of each kind, empty Redis, kill Redis, and crash PostgreSQL."""
    chance = random.Random(number)
    for part in chance.sample(range(3), 3):
        club.get_busy()
        cluster.kill_and_start(part + number % 2 * 3)
    club.get_busy()
    with Redis.from_url(redis.url) as connection:
        connection.flushall()
    club.get_busy()
    redis.stop()
    club.get_busy()
    redis.start()
    # A process does not start without its database, so these must be up before it goes.
    cluster.wait_for_all()
    club.get_busy()
    postgres.stop()
    time.sleep(chance.random())
    postgres.start()


def _check_moves(host, club):
    """The record has every acknowledged move at its turn, no other by a person, and verifies."""
    recorded = {}
    for game, (player, _) in club.games.items():
        record = player.get(f"/games/{game}/record")
        (host.folder / f"{game}.json").write_text(json.dumps(record))
        actions = [action for each in record["rounds"] for action in each["actions"]]
        for turn, action in enumerate(actions, 1):
            if action["by"] == "player":
                recorded[game, turn] = action
    assert len(club.acknowledged) == len(recorded)
    assert {(game, turn): action for game, turn, action in club.acknowledged} == recorded
    verified = host.call("verify", *(f"{game}.json" for game in club.games))
    assert verified.stdout.count(": ok\n") == len(club.games), verified.stdout


def _check_feeds(club):
    """What was heard through all the faults is each game's list of events, once and in order."""
    for person in club.people:
        while person.listen():
            pass
    for game, pair in club.games.items():
        for person in pair:
            events = person.events(game)
            heard = [event["id"] for event in person.heard if event["game"] == game]
            assert heard == [event["id"] for event in events]
            turns = [event["action"]["turn"] for event in events if event["type"] == "action"]
            assert turns == list(range(1, person.view(game)["turn"]))


def _check_matches_and_leagues(club):
    """Each match ended once, and each stage of a league was seated and scored once."""
    for person in club.people:
        ended = [event["match"] for event in person.heard if event["type"] == "match_finished"]
        assert sorted(ended) == sorted(m for m, pair in club.matches.items() if person in pair)
    for league, (organiser, _) in club.leagues.items():
        view = organiser.get(f"/leagues/{league}")
        assert [table["stage"] for table in view["tables"]] == list(range(1, _STAGES + 1))
        assert [row["tables"] for row in view["standings"]] == [_STAGES, _STAGES]
        assert sum(row["score"] for row in view["standings"]) == _STAGES


def _check_mail(club, mails):
    """A turn's mail is dropped once the turn has passed, but a result is always due."""
    ids = defaultdict(set)
    for mail in mails:
        kind, game, turn = (mail[f"X-Lamapost-{name}"] for name in ("Kind", "Game", "Turn"))
        # A match's turn mail shows what waits when it is written, so two can be about one turn.
        if not mail["X-Lamapost-Turns"]:
            # A league's mail names the league and the stage in its first line.
            about = game or mail.get_body(["plain"]).get_content().splitlines()[0]
            to = mail["To"].addresses[0].addr_spec
            ids[to, kind, about, turn].add(mail["Message-ID"])
    results = {(to, game) for to, kind, game, _ in ids if kind == "result"}
    assert results == {(each.email, game) for game, pair in club.mailed.items() for each in pair}
    told = sorted(to for to, kind, _, _ in ids if kind == "league_result")
    assert told == sorted(each.email for pair in club.leagues.values() for each in pair)
    assert {key: found for key, found in ids.items() if len(found) > 1} == {}

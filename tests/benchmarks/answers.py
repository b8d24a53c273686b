"""How long a person at the table waits for the seats that need nobody."""

import time
from itertools import islice

from lamapost_engine.bots import BOTS
from lamapost_engine.orders import auto
from tests.benchmarks.parts.stage import Stage


def of_bots(report):
    """From sending a move to `serve` until the feed shows the bot's answer."""
    with Stage() as stage:
        link, token = stage.connect(stage.serve()[1]), stage.token(*stage.players(1))
        for level in BOTS:
            delays = islice(_bot_delays(link, token, level), report.size(100, 15))
            report.delays(f"`{level}` answers", list(delays), most_ms=50)


def _bot_delays(link, token, level):
    while True:
        seen = link.call("POST", "/games", token, {"opponents": [{"bot": level}]})
        path = f"/games/{seen['id']}"
        while True:
            cursor = link.call("GET", "/events?after=now", token)["next"]
            if (seen := link.call("GET", path, token))["status"] != "active":
                break
            if not seen["you"]["legal_actions"]:
                _await_bot(link, token, seen, cursor)
                continue
            began = time.perf_counter()
            if _move(link, token, seen)["to_move"] == 1:
                _await_bot(link, token, seen, cursor)
                yield time.perf_counter() - began


def _await_bot(link, token, seen, cursor):
    game = seen["id"]
    while True:
        page = link.call("GET", f"/events?after={cursor}&wait=30", token)
        assert page["items"], "the bot did not answer"
        taken = [e["action"] for e in page["items"] if (e["game"], e["type"]) == (game, "action")]
        if any(action["by"] == "bot" and action["turn"] >= seen["turn"] for action in taken):
            return
        cursor = page["next"]


def of_orders(report):
    """From sending a move to `serve` until five friends' orders have acted and the turn is back."""
    with Stage() as stage:
        link = stage.connect(stage.serve()[1])
        delays = islice(_order_delays(stage, link), report.size(200, 20))
        report.delays("orders act", list(delays), most_ms=100)


def _order_delays(stage, link):
    players = stage.players(6)
    token, *friends = map(stage.token, players)
    while True:
        path = f"/games/{stage.game(players).id}"
        for friend in friends:
            link.call("PUT", f"{path}/orders", friend, auto().to_json() | {"until": "game"})
        seen = link.call("GET", path, token)
        while seen["status"] == "active":
            began = time.perf_counter()
            seen = _move(link, token, seen)
            yield time.perf_counter() - began


def _move(link, token, seen):
    body = {"turn": seen["turn"], **seen["you"]["legal_actions"][0]}
    return link.call("POST", f"/games/{seen['id']}/actions", token, body)

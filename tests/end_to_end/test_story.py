"""The main job, with real processes: two people and a bot, an absence, and a kill."""

import json
import re
import signal

from tests.processes import end
from tests.servers import eventually


def test_a_game_reaches_its_winner_though_a_player_goes_quiet_and_the_server_dies(host):
    def mails(kind, player):
        return host.mails(kind, player.email)

    server = host.serve()
    anna, hide = (host.player(name, email=f"{name}@example.org") for name in ("anna", "hide"))
    for player in (anna, hide):
        (mail,) = eventually(lambda player=player: mails("confirm", player), about="a confirmation")
        token = re.search(rf"{host.url}/confirm/(\w+)", mail.get_body("plain").get_content())[1]
        player.post("/email-confirmations", {"token": token})
    game = anna.create(hide, "steady", turn_seconds=6, bank_seconds=0)
    hide.post(f"/games/{game}/join")
    acknowledged = []

    def anna_plays_until(done, choice=0):
        def step():
            view = anna.view(game)
            if view["you"]["legal_actions"] and mails("turn", anna):
                action = {"turn": view["turn"], **view["you"]["legal_actions"][choice]}
                if anna.send("POST", f"/games/{game}/actions", action).is_success:
                    acknowledged.append(action)
            return done(view)

        return eventually(step, seconds=600)

    anna_plays_until(lambda view: view["to_move"] == 1 and mails("turn", hide))
    hide.move(game)
    anna_plays_until(lambda view: mails("reminder", hide) and mails("stand_in", hide))
    end(server)
    server = host.serve()
    before = len(acknowledged)
    anna_plays_until(lambda view: len(acknowledged) >= before + 3 or view["winners"])
    # Her last legal action is to quit, which keeps the game short.
    winners = anna_plays_until(lambda view: view["winners"], choice=-1)

    record = anna.get(f"/games/{game}/record")
    (host.folder / "record.json").write_text(json.dumps(record))
    verified = host.run("verify", "record.json")
    assert (verified.returncode, verified.stdout, record["winners"]) == (
        0,
        "record.json: ok\n",
        winners,
    )
    actions = [action for each in record["rounds"] for action in each["actions"]]
    for action in acknowledged:
        assert actions[action.pop("turn") - 1] == {"seat": 0, "by": "player", **action}
    assert {(1, "player"), (1, "stand_in"), (2, "bot")} <= {(a["seat"], a["by"]) for a in actions}
    eventually(lambda: mails("result", anna) and mails("result", hide), about="the result mail")
    assert len({mail["Message-ID"] for mail in mails("stand_in", hide)}) == 2
    assert end(server, signal.SIGTERM) == 0
    assert "Traceback" not in host.log()


def test_a_tests_real_servers_deal_alike_and_still_make_their_own_tokens(make_host):
    hosts = make_host(), make_host()
    for host in hosts:
        host.serve()
    players = [host.player("anna") for host in hosts]
    deals = [[each.view(each.create("easy"))["commitment"] for _ in range(2)] for each in players]
    assert deals[0] == deals[1] and len(set(deals[0])) == 2
    assert players[0].token != players[1].token

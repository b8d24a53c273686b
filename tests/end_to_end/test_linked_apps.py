"""The programs that sign in by the device grant: two from the docs, and `lamapost connect`."""

import os
import re
import signal
import stat
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from threading import Timer

import pytest

from tests.end_to_end.test_readme import ROOT, blocks
from tests.processes import LAMAPOST
from tests.receivers import LOOPBACK
from tests.servers import free_port, program
from tests.service.rigging import DRAW
from tests.service.web.surfing import Surfer


class Conversation:
    def __init__(self, process):
        self.process, self._heard = process, []

    def say(self, line):
        print(line, file=self.process.stdin, flush=True)

    def hear(self, pattern):
        """The next match in the program's output."""
        for line in self.process.stdout:
            self._heard.append(line)
            if found := re.search(pattern, line):
                return found[0]
        pytest.fail(f"{pattern!r} was not in:\n{''.join(self._heard)}")

    def be_answered(self, host, player, button="allow"):
        address = self.hear(r"http\S+user_code=\S+")
        surfer = Surfer(None, host.url).sign_in(player)
        surfer.open(address)
        surfer.press(button)


@contextmanager
def running(*command):
    # The python3 that comes first on the path may be a slow wrapper.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    given = os.environ | {"no_proxy": "127.0.0.1", "PATH": path, "LAMAPOST_TOKEN": ""}
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, text=True, env=given) as process:
        # Only so that a broken test does not hang.
        limit = Timer(120, process.kill)
        limit.start()
        try:
            yield Conversation(process)
        finally:
            limit.cancel()
            process.kill()


def own_moves(player, game):
    actions = (event["action"] for event in player.events(game, "action"))
    return [each["type"] for each in actions if (each["seat"], each["by"]) == (0, "player")]


def test_the_api_page_leads_from_nothing_to_a_linked_app_that_has_moved(host):
    program("curl")
    host.serve()
    anna = host.player("anna")
    script = "".join(block for block in blocks("docs/api.md", "sh") if "curl" in block)
    with running("sh", "-ec", script.replace("http://127.0.0.1:8000", host.url)) as shell:
        shell.be_answered(host, anna)
        shell.say("")
        shell.hear(r"^\['.*\]$")
        assert shell.process.wait() == 0
    (view,) = anna.get("/games")["items"]
    assert len(own_moves(anna, view["id"])) == 1
    assert "My app" in [token["label"] for token in anna.get("/tokens")["items"]]


def test_the_chat_bot_links_a_player_tells_the_news_and_moves_by_plain_words(make_host):
    host, port = make_host(webhook_allow=LOOPBACK), free_port()
    host.serve()
    anna, hide = host.player("anna"), host.player("hide")
    example = ROOT / "docs/examples/chat_bot.py"
    earlier = anna.create(hide, name="Earlier", routine=False)
    hide.post(f"/games/{earlier}/join")
    if hide.view(earlier)["you"]["legal_actions"]:
        hide.move(earlier, DRAW)
    with running(sys.executable, example, host.url, str(port), f"http://127.0.0.1:{port}") as room:
        room.say("annie: link")
        room.be_answered(host, anna)
        room.hear("annie is linked")
        room.hear(rf"Earlier: annie, it is your turn\. Top card: .*/games/{earlier}")
        # A turn that is taken on the site must not hold up the next one.
        anna.move(earlier, DRAW)
        game = anna.create(hide, name="Friday llamas", rounds_at_once=1, routine=False)
        hide.post(f"/games/{game}/join")
        if hide.view(game)["you"]["legal_actions"]:
            hide.move(game, DRAW)
        room.hear("Friday llamas: annie, it is your turn in round A")
        hide.post(f"/games/{game}/messages", {"text": "hola"})
        room.hear("Friday llamas: hide says 'hola'")
        room.say("annie: lovely weather")
        room.say("annie: I'll draw, please")
        room.hear("annie: done")
        # If hide quit first and no card of hers fitted, she would quit without being asked.
        hide.move(game, DRAW)
        room.hear("annie, it is your turn")
        room.say("annie: me planto")
        room.hear("annie: done")
        hide.move(game, quitting=True)
        room.hear(r"Friday llamas: .* won\. Points: anna \d+, hide \d+")
        pair = anna.create(hide, name="Two at once", rounds_at_once=2, routine=False)
        match = hide.post(f"/games/{pair}/join")["match"]["id"]
        rounds = hide.get(f"/matches/{match}")["games"]
        for view in filter(lambda view: view["you"]["legal_actions"], rounds):
            hide.move(view["id"], DRAW)
        room.hear("Two at once: annie, it is your turn")
        room.say("annie: A: draw, B: quit")
        done = {room.hear(r"(?<=annie: done\. \().*(?=\))") for _ in rounds}
        assert done == {"A: draw", "B: quit"}
    assert own_moves(anna, game) == ["draw", "quit"]
    assert [own_moves(anna, view["id"]) for view in rounds] == [["draw"], ["quit"]]


def test_connect_signs_in_once_and_keeps_its_token_in_a_private_file(host, tmp_path):
    host.serve()
    anna, file = host.player("anna"), tmp_path / "token"
    game = anna.create("steady")
    command = (LAMAPOST, "connect", "--url", host.url, "easy")
    with running(*command) as denied, running(*command, "--token-file", file) as allowed:
        denied.be_answered(host, anna, "deny")
        allowed.be_answered(host, anna)
        denied.hear("signing in failed: it was denied")
        assert denied.process.wait() == 1
        allowed.hear(rf"{game}\), turn \d+: ")
        allowed.process.send_signal(signal.SIGINT)
    assert own_moves(anna, game) and stat.S_IMODE(file.stat().st_mode) == 0o600
    with running(*command, "--token-file", file) as again:
        assert again.hear(r"^\w+ \S+ \w+") == "Playing as anna"

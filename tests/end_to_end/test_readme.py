"""What the README and the docs tell a newcomer to type, run as written."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from lamapost_engine import replay
from lamapost_service.notifications.outgoing_mail.jobs import TABLE_WRITERS, WRITERS
from tests.processes import LAMAPOST
from tests.servers import program

ROOT = Path(__file__).parents[2]
# Under this secret the README's player needs 9 moves, where 70 are usual.
WITH_A_SHORT_DEAL = """
from types import SimpleNamespace
from lamapost_service.lobby import new_games
new_games.secrets = SimpleNamespace(token_hex=lambda size: (83).to_bytes(size).hex())
import lamapost_workers.__main__
"""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_readmes_curl_game_is_played_to_a_record_that_verifies(host):
    program("curl")
    host.command = [sys.executable, "-c", WITH_A_SHORT_DEAL]
    host.serve()
    (script,) = (block for block in blocks("README.md", "sh") if "curl" in block)
    script = script.replace("http://127.0.0.1:8000", host.url).replace(
        ".venv/bin/lamapost", LAMAPOST
    )
    # The python3 that comes first on the path may be a slow wrapper.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-ec", script],
        cwd=host.folder,
        capture_output=True,
        text=True,
        timeout=1200,
        env=os.environ | {"no_proxy": "127.0.0.1", "PATH": path},
    )
    assert done.stdout.endswith("record.json: ok\n"), done.stderr
    assert replay(json.loads((host.folder / "record.json").read_text()))[-1].finished


def test_the_engine_page_plays_a_game_in_ten_lines():
    script = blocks("docs/engine.md", "python")[0]
    names = {}
    exec(script, names)
    assert names["game"].winners
    assert len([line for line in script.splitlines() if line]) <= 10


def test_the_example_program_is_forty_lines():
    assert len((ROOT / "docs/examples/autoplay.py").read_text().splitlines()) <= 40


def test_the_docs_list_every_kind_of_mail():
    page = (ROOT / "docs/mail-setup.md").read_text()
    assert [kind for kind in WRITERS | TABLE_WRITERS if f"`{kind}`" not in page] == []

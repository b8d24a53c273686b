"""The steps of docs/languages.md, on a copy of the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lamapost_service
from lamapost_service.i18n.command_words import words_of

ROOT = Path(__file__).parents[2]
FRENCH = {"play": "je pose {}", "draw": "je pioche", "quit": "j'arrête", "join": "je participe"}
SCRIPT = """
import sys
from pathlib import Path
from tests.service.incoming_mail.post import answer, text
from tests.world import World

world = World(Path(sys.argv[1]))
anna = world.player("anna")
assert "fr" in world.anyone.get("/site")["locales"]
anna.patch("/me", {"locale": "fr"})
game = anna.create({"email": "guest@example.org"})
invitation = world.mails("invitation")[-1]
assert invitation["Content-Language"] == "fr" and "je participe" in text(invitation)
answer(world, invitation, "Je participe !")
assert "Français" in text(world.mails("done")[-1])
if anna.view(game)["you"]["legal_actions"]:
    anna.post(f"/games/{game}/actions", {"turn": anna.view(game)["turn"], "type": "draw"})
    world.wait(3600)
turn = [each for each in world.mails(to="guest@example.org") if "je pioche" in text(each)][-1]
answer(world, turn, "J'arrête.")
assert anna.events(game, "action")[-1]["action"]["type"] == "quit"
page = world.app.test_client().get("/rules?lang=fr").text
assert '<html lang="fr">' in page and "Français" in page
"""


@pytest.mark.slow
def test_a_copied_folder_is_a_language(tmp_path):
    package = tmp_path / "lamapost_service"
    shutil.copytree(Path(lamapost_service.__file__).parent, package)
    folder = Path(shutil.copytree(package / "locales" / "es", package / "locales" / "fr"))
    facts = folder / "language.toml"
    facts.write_text(re.sub('name = ".*"', 'name = "Français"', facts.read_text("utf-8")), "utf-8")
    commands = (
        f'[commands."{name}"]\nspelling = "{FRENCH.get(name, entry["spelling"])}"\n'
        for name, entry in words_of("es")["commands"].items()
    )
    (folder / "words.toml").write_text("".join(['llama = "lama"\n', *commands]), "utf-8")
    (data := tmp_path / "data").mkdir()
    paths = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))}
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, data], env=paths, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr

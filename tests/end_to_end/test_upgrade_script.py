"""deploy/upgrade in a real clone. `docker` is a stand-in that notes what it is asked to do."""

import os
import shutil
import subprocess

import pytest

from tests.end_to_end.test_deploy import DEPLOY
from tests.servers import program

pytestmark = pytest.mark.slow

DOCKER = """#!/bin/sh
echo "$(cat version) ${*#compose}" >> ../calls
case "$*" in *"$FAILING"*) exit 1;; esac
"""


class Club:
    """A clone at version 1, whose origin has version 2."""

    def __init__(self, folder):
        self.folder, origin = folder, folder / "origin"
        (origin / "deploy").mkdir(parents=True)
        shutil.copy(DEPLOY / "upgrade", origin / "deploy")
        git = [program("git"), "-C", origin, "-c", "user.name=t", "-c", "user.email=t@example.org"]
        subprocess.run([*git, "init", "-q"], check=True)
        for version in "12":
            (origin / "version").write_text(version)
            for step in (["add", "."], ["commit", "-qm", version]):
                subprocess.run([*git, *step], check=True)
            if version == "1":
                subprocess.run([*git, "clone", "-q", ".", folder / "site"], check=True)
        (folder / "site/.env").touch()
        (folder / "docker").write_text(DOCKER)
        (folder / "docker").chmod(0o755)

    def run(self, *arguments, failing="nothing"):
        """Gives the status, and each call with the version that was checked out then."""
        (self.folder / "calls").write_text("")
        given = {"PATH": f"{self.folder}:{os.environ['PATH']}", "FAILING": failing}
        status = subprocess.call([self.folder / "site/deploy/upgrade", *arguments], env=given)
        calls = (self.folder / "calls").read_text().replace("run --rm lamapost", "")
        return status, [" ".join(line.split()[:2]) for line in calls.splitlines()]


def test_an_upgrade_backs_up_first_and_one_command_undoes_it(tmp_path):
    club = Club(tmp_path)
    assert club.run("--undo") == (1, [])
    assert club.run(failing="backup") == (1, ["1 backup"])
    assert club.run() == (0, ["1 backup", "2 build", "2 stop", "2 up"])
    # This must not replace the backup that is the way back.
    assert club.run() == (0, [])
    assert club.run("--undo", failing="rollback") == (1, ["2 stop", "2 rollback", "2 up"])
    assert club.run("--undo") == (0, ["2 stop", "2 rollback", "1 build", "1 up"])
    assert club.run(failing="build") == (1, ["1 backup", "2 build"])

"""The image, built by buildah on a base from debootstrap, so with no Docker engine or registry.

`make image` runs this, as root. DEBIAN_BASE may name a folder that an earlier run has filled.
"""

import json
import os
import re
import signal
import ssl
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.dovecot import PASSWORD, USER, Dovecot, Provider
from tests.end_to_end.cluster import play_against_a_bot
from tests.processes import Host
from tests.release.installed import ROOT, run
from tests.servers import eventually, program

pytestmark = pytest.mark.slow

UID = 10001
CHROOT = ["--isolation", "chroot"]


@pytest.fixture
def buildah(tmp_path):
    """The command, with a store of its own."""
    if os.geteuid():
        pytest.skip("debootstrap needs root")
    store = ["--root", tmp_path / "store", "--runroot", tmp_path / "run"]
    command = [program("buildah"), "--storage-driver", "vfs", *store]
    yield command
    run(*command, "rm", "--all")
    run(*command, "rmi", "--all", "--force")


def make_base(buildah, folder):
    if not (folder / "usr/bin/python3").exists():
        packages = "--include=python3,python3-venv,ca-certificates"
        run(program("debootstrap"), "--variant=minbase", packages, "bookworm", folder)
    base = run(*buildah, "from", "scratch").strip()
    run(*buildah, "copy", base, folder, "/")
    # So that pip in the build trusts the authorities that this machine does.
    run(*buildah, "copy", base, ssl.get_default_verify_paths().cafile, "/etc/authorities.pem")
    variables = ["PATH=/usr/sbin:/usr/bin:/sbin:/bin", "PIP_CERT=/etc/authorities.pem"]
    run(*buildah, "config", *(f"--env={each}" for each in variables), base)
    run(*buildah, "commit", "--rm", base, "base")


def test_the_image_is_set_up_plays_a_game_and_backs_up_as_its_own_user(buildah, tmp_path):
    make_base(buildah, Path(os.environ.get("DEBIAN_BASE") or tmp_path / "debian"))
    how = [*CHROOT, "--pull-never", "--format", "docker", "--build-arg", "BASE=base"]
    run(*buildah, "build", *how, "--file", ROOT / "deploy/Dockerfile", "--tag", "lamapost", ROOT)
    config = json.loads(run(*buildah, "inspect", "--type", "image", "lamapost"))["Docker"]["config"]
    container = run(*buildah, "from", "--pull-never", "lamapost").strip()
    # buildah allows 1,024 open files, which is too few for the default.
    fewer = "--env=LAMAPOST_MAX_WAITERS=100"
    inside = [*buildah, "run", *CHROOT, fewer, container, "--"]

    with Dovecot() as imap, Provider(imap, PASSWORD) as smtp, Host(tmp_path / "host") as host:
        host.command = [*inside, *config["Entrypoint"]]
        answers = ["Llama Club", host.url, USER, "other", smtp.url, f"imap://127.0.0.1:{imap.port}"]
        done = host.run("setup", stdin="\n".join([*answers, "", PASSWORD, ""]).encode())
        assert done.returncode == 0, done.stderr

        part, *options = ({"0.0.0.0": "127.0.0.1"}.get(word, word) for word in config["Cmd"][:-2])
        started = psutil.Process(host.serve(*options, part=part).pid)
        server = started.children(recursive=True)[-1]
        try:
            assert set(server.uids()) == {UID}
            assert host.http.get(re.search(rf"{host.url}/\S+", done.stdout)[0]).is_success
            play_against_a_bot(host.player("anna", email="anna@example.org"), "expert")
            assert "Llama Club" in eventually(lambda: smtp.mails)[0]["From"]
            _, *check = config["Healthcheck"]["Test"]
            run(*inside, *(word.replace("8000", str(host.port)) for word in check))
            assert host.run("backup").returncode == 0
        finally:
            with suppress(psutil.NoSuchProcess):
                server.send_signal(signal.SIGTERM)
        assert started.wait(60) == 0
    assert not re.search("WARNING|ERROR|Traceback", host.log()), host.log()
    assert run(*inside, "find", "/data/backups", "-type", "f", "-printf", "%U %m") == f"{UID} 600"

"""No container or unit runs here. Their own commands and settings do, as plain processes."""

import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import httpx
import pytest

from lamapost_service.backups import kept
from lamapost_service.common.times import DAY
from lamapost_service.config.settings import PREFIX, unknown_settings
from tests.clients import Client
from tests.end_to_end.cluster import play_against_a_bot
from tests.processes import end
from tests.servers import accepts, eventually, free_port, program
from tests.world import World

pytestmark = pytest.mark.slow

DEPLOY = Path(__file__).parents[2] / "deploy"
CLUB = DEPLOY.parent / "compose.yaml"
# Debian's, and one as new as Compose's, where .ci/run puts it.
OLD_CADDY, NEW_CADDY = "/usr/bin/caddy", "/opt/compose/bin/caddy"
NEEDED = {
    "DOMAIN": "localhost",
    "LAMAPOST_SECRET_KEY": "a-key",
    "POSTGRES_PASSWORD": "a/pa$s:word@%41",
}


def compose(folder, values):
    """What docker-compose makes of the large site's file, with env.example filled in."""
    filled = (DEPLOY / "env.example").read_text()
    for name, value in values.items():
        filled = filled.replace(f"\n{name}=''\n", f"\n{name}='{value}'\n")
    return resolve(folder, DEPLOY / "compose.yaml", filled)


def resolve(folder, file, env):
    shutil.copy(file, folder)
    (folder / ".env").write_text(env)
    command = [program("docker-compose"), "config", "--format", "json"]
    environment = {"PATH": os.environ["PATH"], "HOME": folder}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_a_clubs_file_keeps_its_data_apart_from_a_released_sites(tmp_path):
    assert "DOMAIN" in resolve(tmp_path, CLUB, "").stderr
    club = json.loads(resolve(tmp_path, CLUB, "DOMAIN=llama.example.org\n").stdout)
    site, proxy = club["services"]["lamapost"], club["services"]["proxy"]
    assert site["environment"]["LAMAPOST_BASE_URL"] == "https://llama.example.org"
    assert unknown_settings(site["environment"]) == [] and "ports" not in site
    assert [(each["source"], each["target"]) for each in site["volumes"]] == [("data", "/data")]
    adapt = [program(NEW_CADDY), "adapt"]
    read = subprocess.run(adapt, cwd=DEPLOY, env=proxy["environment"], capture_output=True)
    assert b'"name":"lamapost","port":"8000"' in read.stdout

    large = json.loads(compose(tmp_path, NEEDED).stdout)
    # As released, or an upgraded site would start empty.
    assert large["volumes"]["postgres"]["name"] == "lamapost_postgres"
    assert club["name"] != large["name"]
    # `config` writes a $ twice.
    password = large["services"]["web"]["environment"]["PGPASSWORD"].replace("$$", "$")
    assert password == NEEDED["POSTGRES_PASSWORD"]


@pytest.mark.parametrize("left_out", NEEDED)
def test_compose_has_no_default_for_a_secret(tmp_path, left_out):
    refused = compose(tmp_path, NEEDED | {left_out: ""})
    assert refused.returncode != 0 and left_out in refused.stderr


def test_composes_commands_and_settings_run_a_site_behind_tls(
    tmp_path, host, postgres, redis, smtp, request
):
    given = NEEDED | {"LAMAPOST_METRICS_TOKEN": "a-token"}
    services = json.loads(compose(tmp_path, given).stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    here = {
        "postgresql://lamapost@postgres:5432/lamapost": postgres.new_database(),
        "redis://redis:6379/0": redis.url,
        "0.0.0.0": "127.0.0.1",
        "8000": host.port,
    }
    host.settings = {}
    (data := host.folder / "data").mkdir()
    (data / "settings.env").write_text(f"LAMAPOST_SMTP_URL={smtp.url}\n")
    for name in ("migrate", "web", "worker", "beat"):
        environment = services[name]["environment"]
        assert unknown_settings(environment) == []
        settings = {n[len(PREFIX) :]: here.get(v, v) for n, v in environment.items() if PREFIX in n}
        process = host.start(*(here.get(w, w) for w in services[name]["command"]), **settings)
        assert name != "migrate" or process.wait(120) == 0, host.log()
    eventually(lambda: accepts(host.port) and host.http.get("/readyz").is_success)
    assert health_check(host.port) == 0

    port = free_port()
    proxy = start_proxy(tmp_path, services["proxy"]["environment"], port, host.port, NEW_CADDY)
    request.addfinalizer(lambda: end(proxy))
    root = tmp_path / "caddy/pki/authorities/local/root.crt"
    eventually(lambda: "certificate obtained" in (tmp_path / "proxy.log").read_text())
    with httpx.Client(
        base_url=f"https://localhost:{port}",
        verify=ssl.create_default_context(cafile=root),
        headers={"X-Forwarded-For": "192.0.2.1"},
        trust_env=False,
        timeout=60,
    ) as http:
        play_against_a_bot(Client(http).sign_up("anna", email="anna@example.org"))
        assert http.get("/metrics", headers={"Authorization": "Bearer a-token"}).status_code == 404
    assert '"client": "127.0.0.1"' in host.log() and "192.0.2.1" not in host.log()
    (mail,) = eventually(lambda: smtp.mails)
    assert "https://localhost/confirm/" in mail.get_body(["plain"]).get_content()


@pytest.mark.parametrize("caddy", [OLD_CADDY, NEW_CADDY])
def test_old_and_new_caddy_read_the_caddyfile_and_its_log_filter(tmp_path, caddy):
    given = {"DOMAIN": "llama.example.org", "HOME": tmp_path}
    read = subprocess.run([program(caddy), "adapt"], cwd=DEPLOY, env=given, capture_output=True)
    assert read.returncode == 0, read.stderr
    filters = json.loads(read.stdout)["logging"]["logs"]["default"]["encoder"]["fields"]
    assert filters == {f"request>{part}": {"filter": "delete"} for part in ("uri", "headers")}


def health_check(port):
    """The exit status of the Dockerfile's."""
    words = re.search(r"HEALTHCHECK.*\n *CMD (.*)", (DEPLOY / "Dockerfile").read_text())[1]
    arguments = json.loads(words.replace("8000", str(port)))[1:]
    return subprocess.run([sys.executable, *arguments], capture_output=True).returncode


def start_proxy(folder, environment, port, web_port, caddy=OLD_CADDY):
    """The Caddyfile as it is, but on loopback and with nothing done to this machine."""
    options = (
        f"admin off\nskip_install_trust\ndefault_bind 127.0.0.1\n"
        f"https_port {port}\nhttp_port {free_port()}\n"
    )
    text = (DEPLOY / "Caddyfile").read_text().replace("{\n", "{\n" + options, 1)
    (folder / "Caddyfile").write_text(text.replace("a {$WEB:web} 8000", f"a 127.0.0.1 {web_port}"))
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], folder)
    with (folder / "proxy.log").open("w") as log:
        command = [program(caddy), "run"]
        return subprocess.Popen(command, cwd=folder, env=environment | homes, stderr=log)


def test_the_health_check_fails_when_nothing_answers():
    assert health_check(free_port()) == 1


def test_the_systemd_units_command_serves_and_backs_up_by_itself(host):
    state = host.folder / "lamapost"
    text = (DEPLOY / "systemd/lamapost.service").read_text().replace("/var/lib", str(host.folder))
    assert f"Environment=LAMAPOST_DATA_DIR={state}\n" in text
    _, part, *options = shlex.split(re.search("ExecStart=(.*)", text)[1])
    with closing(World(state)) as world:
        world.player("anna")
        kept.make_nightly(world.site, time.time() - DAY)
    host.settings = {"data_dir": state}
    options[options.index("8000")] = host.port
    # Some other program's, which Celery would take for its own.
    with patch.dict(os.environ, CELERY_BROKER_URL=f"redis://127.0.0.1:{free_port()}"):
        host.serve(*options, part=part)
    (made,) = eventually(lambda: list(state.glob("backups/nightly-*.backup")))
    assert "players: 1" in host.call("restore", made, "--data-dir", "restored").stdout
    assert "redis" not in host.log()

"""The questions of `lamapost setup`. No server is reached: the trial of the mailbox is replaced."""

import time
from contextlib import closing

import pytest

from lamapost_service.config.settings import read_settings
from lamapost_service.moderation import operators
from lamapost_workers.process import env_file
from lamapost_workers.setup import providers, round_trip
from tests.world import World

CLUB = ["--name", "Club", "--domain", "llama.example.org"]


@pytest.fixture
def tried(monkeypatch):
    """The settings of each mailbox that was tried."""
    given = []
    monkeypatch.setattr(round_trip, "comes_back", lambda site, *_: not given.append(site.settings))
    return given


def setup(host, *flags, answers=(), **settings):
    stdin = "".join(f"{each}\n" for each in answers).encode()
    return host.call("setup", *flags, stdin=stdin, **settings)


def saved(host):
    folder = {"LAMAPOST_DATA_DIR": str(host.folder / "data")}
    return read_settings(env_file.saved(folder) | folder)


def test_a_known_provider_takes_four_answers_and_a_wrong_one_gets_its_cause(quick_host, tried):
    name = 'Café "$HOME" #1 \\n'
    answers = ["x" * 41, name, "my club", "llama", "Llamà.example.org/"]
    answers += ["club", "club@gmail,com", "club@hotmail.co.uk", "club@gmx.de"]
    answers += ["club@gmail.com", "abcd efgh"]
    done = setup(quick_host, answers=answers)
    causes = ["40 characters", "internet", "internet", "mail address", "comma"]
    causes += ["Microsoft", "with a +"]
    for line, cause in zip(done.stderr.splitlines(), causes, strict=True):
        assert cause in line
    assert done.returncode == 0 and "app password" in done.stdout
    settings = saved(quick_host)
    assert (settings.site_name, settings.base_url) == (name, "https://xn--llam-3na.example.org")
    assert settings.smtp_url == "smtp+starttls://club%40gmail.com:abcdefgh@smtp.gmail.com:587"
    assert settings.imap_url == "imaps://club%40gmail.com:abcdefgh@imap.gmail.com:993"
    assert [each.smtp_url for each in tried] == [settings.smtp_url]
    assert (quick_host.folder / "data/settings.env").stat().st_mode & 0o077 == 0


def test_a_second_run_keeps_what_is_not_changed_but_gives_no_other_mailbox_the_password(
    quick_host, tried
):
    mailbox = ["--mailbox", "club@example.org", "--provider", "icloud", "--password", "secret"]
    assert setup(quick_host, *CLUB, *mailbox).returncode == 0
    with (quick_host.folder / "data/settings.env").open("a") as file:
        file.write("LAMAPOST_SIGN_UP=invitation\n")
    done = setup(quick_host, answers=["Llamas", "", "", "", ""])
    assert done.returncode == 0 and "secret" not in done.stdout
    assert tried[1].imap_url == "imaps://club%40example.org:secret@imap.mail.me.com:993"
    assert (saved(quick_host).site_name, saved(quick_host).sign_up) == ("Llamas", "invitation")

    before = saved(quick_host)
    done = setup(quick_host, *CLUB, "--mailbox", "club@fastmail.com", answers=[""])
    assert done.returncode == 1 and "nothing was saved" in done.stderr
    assert "--password" in done.stderr and len(tried) == 2 and saved(quick_host) == before


def test_what_the_environment_sets_is_not_asked_or_is_warned_of(quick_host, tried):
    fixed = {"base_url": "https://fixed.example.org", "mail_from": "old@example.org"}
    done = setup(quick_host, answers=["Club", "club@mailbox.org", "secret "], **fixed)
    assert ":secret@" in tried[0].smtp_url
    assert done.returncode == 0 and "https://fixed.example.org" in done.stdout
    assert done.stderr.startswith("Warning: LAMAPOST_MAIL_FROM is also set")
    assert tried[0].mail_from == "club@mailbox.org"


@pytest.mark.parametrize(
    ("protocol", "typed", "url"),
    [
        ("smtp", "mail.example.org", "smtp+starttls://mail.example.org:587"),
        ("smtp", "mail.example.org:465", "smtps://mail.example.org:465"),
        ("smtp", "mail.example.org:25", "smtp+starttls://mail.example.org:25"),
        ("imap", "mail.example.org:143", "imap+starttls://mail.example.org:143"),
        ("imap", "imap://[::1]:1143/Games", "imap://[::1]:1143/Games"),
    ],
)
def test_a_server_is_reached_with_encryption_unless_its_scheme_says_not(protocol, typed, url):
    assert providers.server(protocol, typed) == url


@pytest.mark.parametrize("typed", ["", "a b", "me@host", "host:0", "host:70000", "imaps://host"])
def test_what_names_no_server_is_refused(typed):
    with pytest.raises(ValueError, match="must be a server's name"):
        providers.server("smtp", typed)


def test_the_link_makes_the_first_operator_and_no_second(quick_host, tried):
    flags = [*CLUB, "--mailbox", "club@gmail.com", "--password", "secret"]
    link = setup(quick_host, *flags).stdout.split()[-1]
    assert link.startswith("https://llama.example.org/first-operator/")
    with closing(World(quick_host.folder / "data")) as world:
        operators.become_first(
            world.site, link.split("/")[-1], world.player("anna").id, time.time()
        )
    assert setup(quick_host, *flags).stdout.split()[-1] == "https://llama.example.org/admin"

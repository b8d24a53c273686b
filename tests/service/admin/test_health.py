import shutil
import socket

import pytest
import sqlalchemy as sa

from lamapost_service.backups import backup_files
from lamapost_service.health import alerts
from lamapost_service.health.findings import error, ok
from lamapost_service.health.probes import Probe
from lamapost_service.moderation import operators
from lamapost_service.notifications.outgoing_mail import health
from lamapost_service.store.models import JobRow
from lamapost_workers.doctor import watching
from tests.servers import Smtp, free_port
from tests.service.admin.conftest import make_operator
from tests.service.incoming_mail.post import answer, text
from tests.service.web.surfing import Surfer

CANNOT_SEND = "The site cannot send mail."


@pytest.fixture(autouse=True)
def free_space(monkeypatch):
    """Sets it, in MB."""
    usage = shutil.disk_usage(".")

    def set_to(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=free * 10**6))

    set_to(5000)
    return set_to


def watch(world, minutes, **probes):
    for _ in range(minutes):
        world.wait(60)
        alerts.watch(
            world.site, {name: Probe(each, 3600) for name, each in probes.items()}, world.now
        )


def test_the_page_says_what_is_wrong_and_what_to_do(world, desk, turn, free_space):
    answer(world, turn.mail, "draw")
    world.wait(0)
    page = desk.open("/admin").text
    assert "The disk has room." in page and "It makes the first one tonight." in page
    assert page.count("Mon, Jan 4 12:00 UTC") == 2
    free_space(50)
    world.site.db.execute(sa.update(JobRow).values(wake_at=None))
    page = desk.open("/admin").text
    assert "Your site needs attention" in page and "Order more disk space" in page
    assert "set aside" in page and "set aside" not in desk.press("Try again").text


def test_one_mail_tells_of_a_failure_and_one_of_its_end(world, rosa, free_space):
    for free, minutes in ((50, 3), (5000, 1)):
        free_space(free)
        watch(world, minutes)
    assert world.mails("health") == []
    for free, minutes in ((50, 7), (5000, 2), (50, 7)):
        free_space(free)
        watch(world, minutes)
    (failing,) = world.mails("health")
    assert "disk is nearly full" in text(failing) and "Order more" in text(failing)
    free_space(5000)
    watch(world, 12)
    _, mended = world.mails("health", rosa)
    assert "is now over" in text(mended) and "disk is nearly full" in text(mended)


def test_failing_mail_shows_on_every_page_of_an_operators_and_is_mailed_afterwards(
    world, desk, surfer
):
    watch(world, 7, SMTP=lambda site: [error("535 no", "mail_out")])
    assert CANNOT_SEND in desk.open("/").text and CANNOT_SEND in desk.open("/settings").text
    assert CANNOT_SEND not in surfer.open("/").text and world.mails("health") == []
    watch(world, 10, SMTP=lambda site: [ok("It works.")])
    (mended,) = world.mails("health")
    assert CANNOT_SEND in text(mended) and CANNOT_SEND not in desk.open("/").text


@pytest.mark.slow
def test_a_mail_that_does_not_go_raises_the_banner_at_once(make_world):
    world = make_world(smtp_url=f"smtp://127.0.0.1:{free_port()}")
    assert CANNOT_SEND in Surfer(world).sign_in(make_operator(world)).open("/").text


@pytest.mark.slow
def test_checking_again_sends_the_waiting_mail_at_once(make_world):
    smtp = Smtp()
    world = make_world(smtp_url=smtp.url)
    rosa = make_operator(world)
    for _ in range(20):
        world.wait(60)
    desk = Surfer(world).sign_in(rosa)
    with smtp:
        world.wait(0)
        assert CANNOT_SEND in desk.open("/admin").text and not smtp.mails
        desk.press("Check again")
        world.wait(0)
        assert smtp.mails and CANNOT_SEND not in desk.open("/admin").text


@pytest.mark.slow
def test_a_provider_that_refuses_us_is_named(world, desk):
    health.note_blocked(world.site, "a@example.org", "550 SPF", world.now)
    assert "set up SPF, DKIM and DMARC" in desk.open("/admin").text


@pytest.mark.slow
def test_no_page_contacts_a_mail_server(make_world):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        where = f"us:secret@127.0.0.1:{silent.getsockname()[1]}"
        world = make_world(smtp_url=f"smtp://{where}", imap_url=f"imap://{where}")
        rosa = world.player("rosa")
        operators.set_operator(world.site, rosa.id, True, world.now)
        desk = Surfer(world).sign_in(rosa)
        assert "until you have a confirmed address" in desk.open("/admin").text
        desk.press("Check again")
        silent.setblocking(False)
        with pytest.raises(BlockingIOError):
            silent.accept()


@pytest.mark.slow
def test_slow_checks_run_when_due_or_asked_for_and_never_with_no_operator(world):
    runs = []

    def check(site):
        runs.append(site.now())
        return [ok("Fine.")]

    watch(world, 1, SMTP=check)
    assert runs == []
    desk = Surfer(world).sign_in(make_operator(world))
    watch(world, 3, SMTP=check)
    assert "The mail server lets the site in." in desk.open("/admin").text and len(runs) == 1
    desk.press("Check again")
    watch(world, 3, SMTP=check)
    assert len(runs) == 2


@pytest.mark.slow
def test_the_workers_checks_reach_the_page_in_plain_words(make_world):
    away = f"127.0.0.1:{free_port()}"
    urls = {"smtp_url": f"smtp://us:hunter2@{away}", "imap_url": f"imap://us:hunter2@{away}"}
    world = make_world(base_url=f"http://{away}", **urls)
    rosa = world.player("rosa")
    operators.set_operator(world.site, rosa.id, True, world.now)
    watching.watch(world.site)
    page = Surfer(world, f"http://{away}").sign_in(rosa).open("/admin").text
    for words in (CANNOT_SEND, "cannot read replies", "own web address", "database is sound"):
        assert words in page
    assert "hunter2" not in page


@pytest.mark.slow
def test_a_backup_is_downloaded_whole_and_every_operator_is_told(world, rosa, desk, tmp_path):
    (button,) = [each for each in desk.open("/admin").buttons if "hands" in each.text]
    got = desk.http.post("/admin", data=button.form["fields"])
    assert "attachment" in got.headers["Content-Disposition"]
    assert got.headers["Cache-Control"] == "no-store"
    (file := tmp_path / "downloaded").write_bytes(got.content)
    assert backup_files.require_whole(file)
    assert "“rosa” has downloaded a backup" in text(world.mails("operator_action", rosa)[-1])
    assert "A backup was downloaded" in desk.open("/admin/log").text
    assert "There is a recent backup." in desk.open("/admin").text

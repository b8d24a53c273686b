"""What holds for all of the operator's pages."""

import re

import pytest
import sqlalchemy as sa

from lamapost_service.accounts import profiles
from lamapost_service.moderation import operator_actions, reports
from lamapost_service.store.prepared import Prepared
from tests.clients import PASSWORD
from tests.processes import end
from tests.servers import eventually
from tests.service.incoming_mail.post import links
from tests.service.web.surfing import Surfer
from tests.smtp_servers import Guarded


def test_none_shows_a_card_or_a_link_from_a_players_mail(world, turn, desk):
    said = turn.mover.post(f"/games/{turn.game}/messages", {"text": links(turn.mail)[0]})
    turn.other.post("/reports", {"text": "Look", "event": said["id"]})
    waiting, seen = ["/admin"], {}
    while waiting:
        address = waiting.pop()
        page = seen[address] = desk.open(address)
        waiting = list({*waiting, *(e for e in page.links if e.startswith("/admin"))} - set(seen))
    assert len(seen) == 8
    for page in seen.values():
        assert not re.search(r'class="card|/[a-z2-7]{26}\b|/games/', page.html), page.path


@pytest.mark.slow
def test_a_page_takes_as_many_statements_for_200_people_as_for_20(world, desk, monkeypatch):
    site, statements, run, counts = world.site, [], Prepared.run, []
    monkeypatch.setattr(Prepared, "run", lambda *call: statements.append(call[0]) or run(*call))
    sa.event.listen(site.db.engine, "before_cursor_execute", lambda *call: statements.append(call))
    for numbers in (range(20), range(20, 200)):
        for number in numbers:
            made = profiles.make_guest(site, f"{number}@example.org", None, "en", "UTC", world.now)
            operator_actions.rename(site, made, f"Member {number}", world.now)
            reports.send(site, made, "report", "Look", reports.Topic(player_id=made), world.now)
        counts.append([])
        for address in ("/admin", "/admin/people", "/admin/inbox", "/admin/log"):
            statements.clear()
            desk.open(address)
            counts[-1].append(len(statements))
    assert counts[0] == counts[1]


def test_a_real_worker_finds_a_wrong_password_for_the_page(host):
    with Guarded("secret") as smtp:
        host.settings |= {"smtp_url": smtp.url_for("us:wrong"), "base_url": host.url}
        server = host.serve()
        desk = Surfer(None, host.url)
        desk.open("/sign-up")
        desk.press("Start playing", name="rosa", password=PASSWORD)
        assert host.call("players", "promote", "rosa").returncode == 0
        # The first watch comes as a worker starts, and the next only after a minute.
        end(server)
        host.serve()
        eventually(lambda: "The site cannot send mail." in desk.open("/").text)
        assert "The site's web address works." in desk.open("/admin").text

"""A league goes from a spreadsheet to a winner, and its organiser only says when to start."""

import smtplib
from collections import Counter, namedtuple
from itertools import count

from tests.clients import Client
from tests.end_to_end.cluster import Cluster
from tests.servers import accepts, eventually, free_port
from tests.service.incoming_mail.post import reply_to, text
from tests.service.incoming_mail.test_whole_match import JOIN, moves
from tests.service.web.surfing import Surfer
from tests.service.web.test_leagues import upload

Person = namedtuple("Person", "name address locale")
LEAVER, SILENT = "leaver@example.org", "silent@example.org"
PEOPLE = [
    Person("Núria", "nuria@example.org", "ca"),
    Person("秀", "hide@example.org", "ja"),
    Person("Berta", "berta@example.org", "en"),
    Person("Dai", "dai@example.org", "ja"),
    Person("Leaver", LEAVER, "en"),
    Person("Silent", SILENT, "en"),
]
SHEET = "\r\n".join(["Club d'hivern;;", "", "Nom;Correu;Idioma", *map(";".join, PEOPLE)])
GAME = {"rounds_at_once": 2, "routine": False, "turn_seconds": 3, "bank_seconds": 0}


def arriving(smtp):
    """Each mail once. One that a killed worker had just sent comes again, with the same id."""
    seen = set()
    for number in count():
        eventually(lambda n=number: len(smtp.mails) > n, 120, f"mail {number}")
        if (mail := smtp.mails[number])["Message-ID"] not in seen:
            seen.add(mail["Message-ID"])
            yield mail


def test_a_league_outlasts_a_drop_out_a_silent_member_and_a_killed_worker(make_host, redis, smtp):
    host, port = make_host(broker_url=redis.url, smtp_url=smtp.url), free_port()
    cluster = Cluster(host, "worker", "web", "beat")
    host.start("mail", "listen", "--port", port)
    anna = Client(cluster.http()).sign_up("anna")
    plan = {"name": "Winter", "table_size": 3, "stages": 2, "game": GAME, "visibility": "public"}
    league_id = anna.post("/leagues", plan)["id"]
    path, browser = f"/leagues/{league_id}", Surfer(None, f"http://127.0.0.1:{cluster.ports[1]}")
    upload(browser.sign_in(anna), league_id, SHEET.encode("utf-8-sig"))
    browser.press("Send the invitations")
    eventually(lambda: accepts(port), about="the mail listener's start")

    def reply(mail, body):
        raw = reply_to(mail, body).replace(b"\n", b"\r\n")
        with smtplib.SMTP("127.0.0.1", port, "localhost") as client:
            client.sendmail(str(mail["To"]), [str(mail["Reply-To"])], raw)

    counts, told, last_words = Counter(), Counter(), []
    for mail in arriving(smtp):
        kind, to = mail["X-Lamapost-Kind"], str(mail["To"])
        counts[kind] += 1
        told[kind, to] += 1
        assert mail["Content-Language"] == next(p.locale for p in PEOPLE if p.address == to)
        if kind == "league_invitation":
            reply(mail, JOIN[mail["Content-Language"]])
            if counts[kind] == len(PEOPLE):
                anna.post(f"{path}/start")
        elif (kind, to) == ("league_stage", LEAVER):
            reply(mail, "decline")
        elif kind == "turn" and to not in (LEAVER, SILENT):
            reply(mail, moves(mail, patient=False))
        elif kind == "result" and counts[kind] == 1:
            cluster.kill_and_start(0)
        elif kind == "league_result":
            last_words.append(text(mail))
        if counts["league_result"] == 5 and counts["league_stage"] >= 11:
            break

    league = Client(cluster.http()).get(path)
    tables, rows = league["tables"], league["standings"]
    assert league["status"] == "finished" and {each["status"] for each in tables} == {"finished"}
    assert [(t["stage"], len(t["players"])) for t in tables] == [(1, 3), (1, 3), (2, 3), (2, 2)]
    played = {p.name: 1 if p.address == LEAVER else 2 for p in PEOPLE}
    assert {row["name"]: row["tables"] for row in rows} == played
    assert {p.name: told["league_stage", p.address] for p in PEOPLE} == played
    assert all(f"#1 {rows[0]['name']}: " in each for each in last_words)

    names, moved_by = {row["player_id"]: row["name"] for row in rows}, set()
    for table in tables:
        for view in anna.get(f"/matches/{table['match']}")["games"]:
            actions = [event["action"] for event in anna.events(view["id"], "action")]
            moved_by |= {(names[table["players"][a["seat"]]], a["by"]) for a in actions}
    assert {("Silent", "stand_in"), ("Leaver", "stand_in")} <= moved_by
    by_mail = {name for name, by in moved_by if by == "player"}
    assert by_mail and by_mail.isdisjoint({"Silent", "Leaver"})
    assert "Traceback" not in host.log()

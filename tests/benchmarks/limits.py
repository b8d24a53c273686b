"""One `serve` under loads that once exhausted it. It is killed if it passes a cap."""

import io
import re
import smtplib
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median

import httpx
import openpyxl
import psutil
import sqlalchemy as sa

from lamapost_service.accounts import passwords
from lamapost_service.store.models import PlayerRow, SeatRow
from tests.benchmarks.parts import cloning
from tests.benchmarks.parts.report import alternating
from tests.benchmarks.parts.stage import Stage
from tests.benchmarks.parts.wire import Connection, request
from tests.clients import PASSWORD
from tests.half_sent import HALVES, MALFORMED, POST, allow_open_files, with_open_files
from tests.servers import free_port
from tests.service.web.surfing import Surfer

CAP_MEGABYTES, CAP_SECONDS = 600, 300
MOST_MEGABYTES = 250
_FORM = POST.replace(b"application/json", b"multipart/form-data; boundary=b")
_HALF_A_SHEET = _FORM + b"Content-Length: 4000000\r\n\r\n" + bytes(2_000_000)
_NOT_JSON = (b"[" * 30_000, b'{"a":' * 10_000, b"\xff\xfe\x00", b'{"name": "\0"}', b"9" * 5000)


def run(report):
    """Sign-ins at once, half-sent and malformed requests, lists of members, mail, an export."""
    allow_open_files()
    _sign_ins(report)
    _half_sent(report, report.size(5000, 500), files=None)
    _half_sent(report, report.size(5000, 500), files=report.size(1024, 256))
    _malformed(report)
    _lists(report)
    _short_lines(report)
    _large_mails(report)
    _export(report)


def _peak(process):
    """The kernel's own record, which misses no short peak."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def _with_children(process):
    """The present memory of the server and of the processes in which it reads workbooks."""
    with suppress(psutil.Error):
        server = psutil.Process(process.pid)
        # Until a child has started its own program, its memory is the server's.
        readers = [each for each in server.children() if each.cmdline() != server.cmdline()]
        return sum(each.memory_info().rss for each in (server, *readers)) / 1e6
    return 0


@contextmanager
def _capped(report, stage, label, *arguments):
    """Gives a new `serve` and its port, and reports its peak of memory afterwards."""
    port, done = free_port(), threading.Event()
    process = stage.host.serve(*arguments, port=port)
    give_up, peak = time.monotonic() + CAP_SECONDS, 0

    def watch():
        nonlocal peak
        while not done.wait(0.01) and process.poll() is None:
            peak = max(peak, _peak(process), _with_children(process))
            if peak > CAP_MEGABYTES or time.monotonic() > give_up:
                print(f"  {label}: killed at a cap, with {peak:.0f} MB")
                process.kill()
                return

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield psutil.Process(process.pid), port
    finally:
        done.set()
        watcher.join()
    if peak <= CAP_MEGABYTES:
        peak = max(peak, _peak(process))
    report.figure(f"{label}: the most memory", peak, "MB", most=MOST_MEGABYTES)


def _sign_ins(report):
    with Stage() as stage:
        names = stage.players(60)
        stage.site.db.execute(sa.update(PlayerRow).values(password_hash=passwords.hashed(PASSWORD)))
        with _capped(report, stage, "60 sign-ins at once") as (_, port):
            clients = [stage.connect(port) for _ in names]
            for _ in range(report.size(3, 1)):
                for client, name in zip(clients, names, strict=True):
                    client.send(
                        request("POST", "/tokens", body={"login": name, "password": PASSWORD})
                    )
                for client in clients:
                    client.receive()


def _half_sent(report, count, files):
    label = f"{count:,} half-sent requests" + (f", {files:,} open files" if files else "")
    rounds = report.size(100, 10)
    with Stage() as quiet, Stage() as crowded:
        if files:
            crowded.host.command = with_open_files(files, crowded.host.command)
        _, quiet_port = quiet.serve()
        with _capped(report, crowded, label) as (_, port):
            sides = [
                partial(_move, at, iter(stage.moves(stage.players(4), rounds)))
                for stage, at in ((quiet, quiet_port), (crowded, port))
            ]
            halves = [*HALVES.values()] * (count // len(HALVES))
            for half in [_HALF_A_SHEET] * (count // 50) + halves:
                client = crowded.enter_context(socket.create_connection(("127.0.0.1", port), 70))
                # The server may have displaced this one already.
                with suppress(ConnectionError):
                    client.sendall(half)
            alone, among = alternating(sides, rounds)
        ratio = median(among) / median(alone)
        report.figure(f"{label}: a move, against one with none", ratio, "times", most=1.5)
        report.delays(f"{label}: a move", among)


def _move(port, moves):
    """On a new connection, which has to find a place."""
    began = time.perf_counter()
    with Connection(port) as client:
        client.time(next(moves))
    return time.perf_counter() - began


def _malformed(report):
    whole = [POST + b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in _NOT_JSON]
    requests, statuses = [*MALFORMED, *whole] * report.size(100, 2), Counter()
    label = f"{len(requests):,} malformed requests"
    with Stage() as stage, _capped(report, stage, label) as (_, port):
        for each in requests:
            with Connection(port) as client:
                client.send(each)
                statuses[client.reader.readline()[9:12]] += 1
    report.figure(f"{label}: answered with 400", statuses[b"400"], least=len(requests))


def _workbook(rows, far_cell=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if far_cell:
        book.active[far_cell] = "x"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _lists(report):
    club = [[f"m{n}@example.org", f"M {n}", *(f"{n}-{c}" for c in range(98))] for n in range(500)]
    far = _workbook([["anna@example.org"]], "Z250000")
    for label, count, fields, sheet in [
        ("a bracket and 60,000 spaces", 1, {"pasted": f"Anna ({' ' * 60_000}x"}, None),
        (
            "250,000 people",
            1,
            {"pasted": "a@b\n" * 250_000},
            None,
        ),
        ("1 MB of vCards", 1, {}, (b"BEGIN:VCARD\n" + b"EMAIL;a=b;c=d:e@f.gh\n" * 32) * 1500),
        ("a 1 MB sheet of @,", 1, {}, b"@," * 2**19),
        ("6 workbooks with a far-off cell", 6, {}, far),
        ("a workbook of 500 by 100", 1, {}, _workbook([["Email", "Name"], *club])),
        ("40 sheets of 1 MB at once", report.size(40, 8), {}, (b"ab," * 1000 + b"\n") * 340),
        ("40 forms of 4 MB at once", report.size(40, 8), {"pasted": '"' * 1_390_000}, None),
    ]:
        with Stage() as stage:
            organiser = stage.world.player("anna")
            league = organiser.post("/leagues", {"name": "Winter"}, 201)["id"]
            with _capped(report, stage, label) as (process, port):
                surfer = Surfer(None, f"http://127.0.0.1:{port}").sign_in(organiser)
                page = surfer.open(f"/leagues/{league}/members")
                (form,) = (each.form for each in page.buttons if each.text == "Read the list")
                post = partial(surfer.http.post, page.path, files=sheet and {"sheet": sheet})
                forms = [form["fields"] | fields | {"once": str(n)} for n in range(count)]
                before = sum(process.cpu_times()[:4])
                with ThreadPoolExecutor(count) as senders:
                    sent = [senders.submit(_status, post, each) for each in forms]
                seconds = sum(process.cpu_times()[:4]) - before
                answers = ", ".join(sorted({each.result() for each in sent}))
                report.figure(f"{label}: processor time ({answers})", seconds, "s", most=2 * count)


def _status(post, form):
    try:
        return str(post(data=form).status_code)
    except httpx.TransportError:
        return "dropped"


def _large_mails(report):
    count, smtp_port = report.size(20, 4), free_port()
    mail = b"From: anna@example.org\r\n\r\n" + b"a\r\n" * 3_400_000

    def send(_):
        with (
            smtplib.SMTP("127.0.0.1", smtp_port, "localhost", CAP_SECONDS) as client,
            suppress(smtplib.SMTPDataError),
        ):
            client.sendmail("anna@example.org", ["lamapost@localhost"], mail)
            return True
        return False

    label = f"{count} mails of 10 MB at once"
    with (
        Stage() as stage,
        _capped(report, stage, label, "--smtp-port", smtp_port),
        ThreadPoolExecutor(count) as senders,
    ):
        taken = sum(senders.map(send, range(count)))
        report.figure(f"{label}: taken, and not put off", taken, least=1)


def _short_lines(report):
    lines, smtp_port = report.size(3_000_000, 300_000), free_port()
    label = f"a mail of {lines:,} lines by SMTP"
    with (
        Stage() as stage,
        _capped(report, stage, label, "--smtp-port", smtp_port) as (process, _),
        smtplib.SMTP("127.0.0.1", smtp_port, "localhost", CAP_SECONDS) as client,
    ):
        mail = b"From: anna@example.org\r\n\r\n" + b"a\r\n" * lines
        before = sum(process.cpu_times()[:2])
        client.sendmail("anna@example.org", ["lamapost@localhost"], mail)
        seconds = sum(process.cpu_times()[:2]) - before
        report.figure(f"{label}: processor time", seconds, "s", most=2)


def _export(report):
    games = report.size(500, 100)
    label = f"an export of {games} finished games"
    with Stage() as stage:
        cloning.fill(stage, games, actions=None)
        (player,) = stage.players(1)
        stage.site.db.execute(sa.update(SeatRow).filter_by(seat=1).values(player_id=player))
        headers = {"Authorization": f"Bearer {stage.token(player)}"}
        with _capped(report, stage, label) as (_, port):
            answer = stage.host.http.get(
                f"http://127.0.0.1:{port}/api/v1/me/export", headers=headers
            )
        assert sum(bool(game["record"]) for game in answer.json()["games"]) == games

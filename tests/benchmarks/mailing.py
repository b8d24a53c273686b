"""How fast turn mails are written and handed to an SMTP server."""

import multiprocessing
import smtplib
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from statistics import median

from lamapost_service.accounts import addresses
from tests.benchmarks.parts.report import alternating
from tests.benchmarks.parts.stage import Stage
from tests.servers import Smtp, eventually

# As many as `serve` sends at a time.
SENDERS = 4


class Sink(Smtp):
    """Notes when each mail comes, and reads none, since it shares the cores with the sender."""

    async def handle_DATA(self, server, session, envelope):
        self.mails.append((time.perf_counter(), envelope.content))
        return "250 OK"

    def rate(self, count):
        """Waits for this many turn mails. The time runs from the first to the last."""
        eventually(lambda: len(self.mails) >= count, 600, f"{count} mails")
        arrived, self.mails = self.mails, []
        assert len(arrived) == count
        assert all(b"X-Lamapost-Kind: turn\r\n" in raw for _, raw in arrived)
        self.last = arrived[-1][1]
        return (count - 1) / (arrived[-1][0] - arrived[0][0])


def send_copies(port, raw, count):
    def send(_):
        with smtplib.SMTP("127.0.0.1", port, "localhost") as client:
            client.sendmail("lamapost@localhost", ["player@example.org"], raw)

    with ThreadPoolExecutor(SENDERS) as threads:
        list(threads.map(send, range(count)))


def run(report):
    """Turn mails a second from one `serve`, against smtplib sending a mail that is ready."""
    count, context = report.size(300, 20), multiprocessing.get_context("spawn")
    with Sink() as sink, Stage() as stage, ProcessPoolExecutor(1, context) as bare:
        stage.host.serve(smtp_url=sink.url)
        players = stage.players(4)
        for each in players:
            addresses.adopt(stage.site, each, f"{each}@example.org", time.time())

        def written():
            # One transaction, so that all the mails fall due together.
            with stage.site.db.write():
                for _ in range(count):
                    stage.game(players)
            return sink.rate(count)

        def ready():
            bare.submit(send_copies, sink.port, sink.last, count).result()
            return sink.rate(count)

        ours, theirs = (rates[1:] for rates in alternating([written, ready], report.size(6, 2)))
    report.figure("turn mails written and sent", median(ours), "a second")
    report.figure("the same mail, only sent", median(theirs), "a second")
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    label = f"ratio (rounds {min(ratios):.2f} to {max(ratios):.2f})"
    report.figure(label, median(ratios), "times", least=0.25)

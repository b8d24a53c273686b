"""The time and memory that the largest mail takes to read, whatever its shape."""

import itertools
import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lamapost_service.incoming_mail.reading import MAX_BYTES, Unreadable, read

MOST_SECONDS, MOST_MEGABYTES = 2, 100
PLAIN = "Content-Type: text/plain\n\n"
HTML = "Content-Type: text/html\n\n"
NESTED = "".join(f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(19))
FILLERS = "".join(f"oh well ok then right then so now draw please now ok x{n}\n" for n in range(99))
BOTH = f"Content-Type: multipart/alternative; boundary=b\n\n--b\n{PLAIN}{FILLERS}\n--b\n{HTML}"
# Each mail is a start, and a piece that is repeated with a new number in place of each `{}`.
SHAPES = {
    "prose": (PLAIN, "It is your turn at table Maple, and the top card is a llama.\n"),
    "short lines": (PLAIN, "a\n"),
    "blank lines": (PLAIN, "\n"),
    "wrapped lines": (PLAIN, "word " * 14 + "word\n"),
    "flowed lines": ("Content-Type: text/plain; format=flowed\n\n", "a \n"),
    "dashes": (PLAIN, "--- a"),
    "spaces": (PLAIN + "say", " "),
    "digits": (PLAIN + "@", "1"),
    "combining marks": (PLAIN, "\u0301\u0316"),
    "charset shifts": (PLAIN, "\x1b$B"),
    "base64 padding": ("Content-Transfer-Encoding: base64\n\n", "QQ=="),
    "soft breaks": ("Content-Transfer-Encoding: quoted-printable\n\n=", " "),
    "many headers": ("", "To: a@b\n"),
    "folded header": ("To: a", "\n a"),
    "open comments": ("From: ", "("),
    "open brackets": ("From: @", "<a"),
    "open quotes": ("From: @", '"\\'),
    "parameters": ('Content-Type: text/plain; a="', ";"),
    "encoded words": ("Subject: ", "=?utf-8?q?a?= "),
    "results": ("Authentication-Results: a; dkim=pass ", "a = "),
    "near boundaries": ("Content-Type: multipart/mixed; boundary=ab\n\n", "--abc\n"),
    "status blocks": ("Content-Type: message/delivery-status\n\n", "a: b\n\n"),
    "bounce prose": ("From: mailer-daemon@a\n\n", "a."),
    "unclosed tags": (HTML, "<a "),
    "unclosed values": (HTML, "<a b='"),
    "unclosed comments": (HTML, "<!--"),
    "unclosed styles": (HTML, "<style "),
    "unmatched end tags": (HTML, "<b></i>"),
    "deep quotes": (HTML, "<blockquote>a"),
    "references": (HTML, "&#1"),
    "wide characters": (PLAIN + "🦙", "a\r\n"),
    "nested parts": (NESTED + "\n", "--b\n"),
    "answers between quotes": (PLAIN, "> a\nb\n"),
    "clauses": (PLAIN + "draw\n", "ok 4, a{}, no, so i draw, or b: {}\n"),
    "labels": (PLAIN, "a 4 b 4 c {} d 4 " * 100 + "\n"),
    "fillers": (PLAIN + "draw\n", "oh well ok then right then so now draw please now ok x{}\n"),
    "Japanese fillers": (PLAIN + "引く\n", "じゃあではもうまたですねよねーですよろしく{}\n"),
    "moves": (PLAIN, "draw, " * 300 + "{}\n"),
    "most clauses": (PLAIN, "4. draw, " * 24 + "4. {}\n"),
    "fillers in both parts": (BOTH, "<p>oh well ok then right then so now draw please now ok y{}"),
    "padded soft breaks": ("Content-Transfer-Encoding: quoted-printable\n\n", "ab= \n"),
    "tiny tags": (HTML, "<p>{}"),
    "many quotes": (HTML, "<blockquote>{}</blockquote>"),
}
# These end in a move, which must be found.
LONG_QUOTES = {
    "quoted lines": (PLAIN, "> a\n", "draw\n"),
    "short lines, then a move": (PLAIN, "ab\n", "draw\n"),
    "quoted tags": (HTML + "<blockquote>", "<p>quit</p>", "</blockquote>draw"),
    "quoted blocks": (HTML + "<div class=yahoo_quoted>", "<div></div>", "</div>draw"),
}
# Only a reply that is nothing but a move is played. Below other text, the move is a guess.
GUESSED = {"short lines, then a move"}


def build(start, piece, end="", *, size):
    # Only the first pieces are numbered, since no more than those are ever looked at closely.
    numbered = (piece.replace("{}", str(number)) for number in range(100_000 // len(piece)))
    block = "".join(itertools.chain([piece], numbered)).encode()
    room = size - len((start + end).encode())
    return start.encode() + block * (room // len(block)) + end.encode()


def measure(path):
    """In a new process, so that its peak of memory is this mail's, compiling the grammar too."""
    idle, began = _peak_megabytes(), time.process_time()
    found = None
    with suppress(Unreadable):
        reply = read(path.read_bytes())
        moves = reply.moves + reply.without_labels.moves
        found = "move" if moves else "guess" if reply.guesses else None
    return time.process_time() - began, _peak_megabytes() - idle, found


def _peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def run(report):
    """The largest mail in each of many shapes, each read by a new process."""
    size = report.size(MAX_BYTES, MAX_BYTES // 10)
    shapes = report.size(SHAPES, dict(list(SHAPES.items())[:2])) | LONG_QUOTES
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    seconds, megabytes, moved = {}, {}, {}
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool,
    ):
        path = Path(folder, "mail.eml")
        for name, shape in shapes.items():
            path.write_bytes(build(*shape, size=size))
            seconds[name], megabytes[name], moved[name] = pool.submit(measure, path).result()
    slowest, largest = max(seconds, key=seconds.get), max(megabytes, key=megabytes.get)
    label = f"{size / 2**20:.0f} MB, the slowest of {len(shapes)} shapes ({slowest})"
    report.figure(label, seconds[slowest], "s", most=MOST_SECONDS)
    label = f"the most memory above idle ({largest})"
    report.figure(label, megabytes[largest], "MB", most=MOST_MEGABYTES)
    found = sum(moved[name] == ("guess" if name in GUESSED else "move") for name in LONG_QUOTES)
    report.figure("moves found below a long quote or text", found, least=len(LONG_QUOTES))

"""What is fuzzed, and the pieces from which each one's input is made."""

import io
import logging
import zipfile
from collections.abc import Callable
from contextlib import closing, contextmanager, suppress
from functools import cache
from tempfile import TemporaryDirectory
from typing import NamedTuple

import openpyxl
from marshmallow import ValidationError
from werkzeug.exceptions import BadRequest

from lamapost_service.accounts.oauth import redirects
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.incoming_mail.reading import Unreadable, read
from lamapost_service.inputs import fields
from lamapost_service.inputs.sheets.address_lists import read_list
from lamapost_service.store.people import name_key
from lamapost_service.wsgi import form_bodies
from lamapost_workers.http.incoming_request import MOST_HEAD_BYTES
from tests.service.inputs.saving import everyone
from tests.world import World

# Normalising has to reorder these two marks.
TEXT = (*" \t\n\r\0a1.-_é山　😀", "\u0301\u0316", "a ", "\r\n", "\u200b")
ADDRESSES = (*"<>()[]\"'\\@,;:＠＜、", "mailto:", "a@example.org", "xn--", "=?", *TEXT)
CELLS = (
    *"|/",
    "Email",
    "Name",
    "Time zone",
    "ja",
    "GMT+9",
    '""',
    "ab,",
    "\udc82\udca0",
    *ADDRESSES,
)
XML = (
    *("<row>", "</row>", "<c/>", "<row/>", '<row r="1048576">', "<t>", "&amp;", "<!--", "a", " "),
    *('<c t="s"><v>0</v></c>', '<c t="s"><v>99</v></c>', "<c><v>1e999</v></c>", "<![CDATA["),
    *('<c r="XFD9"><v>1</v></c>', '<c r="A4294967295"><v>1</v></c>', '<c t="d"><v>x</v></c>'),
)
MAIL = (
    *("draw", "play 4", "quit ", "A: ", "say ", "new game ", "timezone ", "not ", "I'll ", "and "),
    *("please ", "thanks ", "tiro el ", "パス", "を出す", "。", "「", "?", "!", "*", "PS ", "> "),
    *("-- \n", "--", "On Monday ", "wrote:", "From: ", "<div>", "</div>", "<br>", "<!--", "&#"),
    *("<blockquote>", "<a ", "=", "=\n", "=?utf-8?q?", "?=", "; a=b", "\n ", "\n\n", "--b\n"),
    *("550 ", "5.1.1 ", "user ", "dkim=pass ", "\x1b$B", "\udcff", *ADDRESSES),
)
FORM = (*"&=%+;*", "%41", "%FF", "a=b; ", "--b", "--b\r\n", "\r\n\r\n", "a: b\r\n", '"', *TEXT)
HEADER = (*' \t,;="\\*/a1-', "W/", "q=0.1", "en", "a=b; ", '"a",', "bytes=", "0-1,", "%41")

_FROM = "From: anna@example.org\n"
_PART = '--b\r\nContent-Disposition: form-data; name="a"'
_MAIL_HEADERS = ("From", "To", "Subject", "References", "Content-Type", "Authentication-Results")
_HEADERS = (
    *("Accept", "Accept-Language", "Authorization", "Content-Type", "Cookie", "Host", "Origin"),
    *("If-None-Match", "If-Match", "If-Modified-Since", "If-Range", "Range", "X-Request-Id"),
)


class Target(NamedTuple):
    """`read` may raise nothing. In each of the `frames`, the pieces go in place of `{}`."""

    read: Callable[[str], object]
    pieces: tuple[str, ...]
    frames: tuple[str, ...] = ("{}",)
    # In characters. Its caller refuses anything longer.
    longest: int = 2**19


def _bytes(text):
    return text.encode(errors="surrogateescape")


def _sheet(text):
    with suppress(InvalidField):
        everyone(_bytes(text))


@cache
def _workbook_parts():
    book = openpyxl.Workbook()
    book.active.append(["anna@example.org"])
    book.save(saved := io.BytesIO())
    archive = zipfile.ZipFile(saved)
    return {name: archive.read(name) for name in archive.namelist()}


def _workbook(xml):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in _workbook_parts().items():
            archive.writestr(name, part.replace(b"</sheetData>", _bytes(xml) + b"</sheetData>"))
    with suppress(InvalidField):
        everyone(saved.getvalue())


def _mail(text):
    with suppress(Unreadable):
        reply = read(_bytes(text))
        # The body is read on first use.
        shown = reply.to_rounds("ABC")
        return shown.moves, shown.commands, shown.guesses, shown.talk, reply.without_labels.moves


def _fields(text):
    for kind in (fields.Address, fields.GuestName, fields.Paragraph, fields.Zone, fields.Moment):
        with suppress(ValidationError):
            kind().deserialize(text)
    name_key(text)


def _form(text):
    kind = form_bodies.MULTIPART if text.startswith("--") else form_bodies.ENCODED
    with suppress(BadRequest, ServiceError):
        form_bodies.Parser().parse(io.BytesIO(_bytes(text)), kind, None, {"boundary": "b"})


@contextmanager
def _requests():
    with TemporaryDirectory() as folder, closing(World(folder)) as world:
        client = world.app.test_client(use_cookies=False)
        token = {"Authorization": f"Bearer {world.player('anna').token}"}

        def send(line):
            name, _, value = line.partition(": ")
            # Put straight into the environment, so that only the application parses it.
            key = name.upper().replace("-", "_")
            environ = {key if key == "CONTENT_TYPE" else f"HTTP_{key}": value}
            for path in ("/login", "/api/v1/games", "/static/icon.svg"):
                with client.get(path, headers=token, environ_overrides=environ) as answer:
                    assert answer.status_code < 500, path

        yield send


@contextmanager
def targets():
    logging.getLogger("lamapost_service.monitoring").setLevel(logging.ERROR)
    with _requests() as send:
        yield {
            "address-list": Target(read_list, ADDRESSES, longest=200_000),
            "sheet": Target(
                _sheet,
                CELLS,
                ("{}", "Email,Name,Time zone\n{}", "Email,Name\na@example.org,{}", "a@b.org,B,{}"),
            ),
            "workbook": Target(_workbook, XML, ("{}", "<row>{}</row>")),
            "mail": Target(
                _mail,
                MAIL,
                (
                    _FROM + "\n{}",
                    _FROM + "Content-Type: text/plain; format=flowed\n\n{}",
                    _FROM + "Content-Type: text/html\n\n{}",
                    _FROM + "Content-Transfer-Encoding: quoted-printable\n\n{}",
                    _FROM + "Content-Type: multipart/mixed; boundary=b\n\n--b\n{}",
                ),
            ),
            "mail-headers": Target(
                _mail,
                MAIL,
                (
                    *(name + ": {}\n\ndraw" for name in _MAIL_HEADERS),
                    "From: mailer-daemon@example.org\nX-Failed-Recipients: a@example.org\n\n{}",
                    "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
                    "--b\nContent-Type: message/delivery-status\n\n"
                    "Action: failed\nStatus: 5.0.0\nDiagnostic-Code: {}",
                ),
            ),
            "fields": Target(_fields, ADDRESSES, ("{}", "a@{}.org", "{}@example.org", "GMT+{}")),
            "redirect": Target(
                redirects.is_allowed,
                (*"/:?#%", *ADDRESSES),
                ("https://{}", "http://{}", "{}"),
                1000,
            ),
            "form": Target(_form, FORM, ("a={}", _PART + "{}", _PART + "\r\n\r\n{}\r\n--b--\r\n")),
            "headers": Target(
                send,
                HEADER,
                ("Cookie: a=b{}c", *(name + ": {}" for name in _HEADERS)),
                MOST_HEAD_BYTES,
            ),
        }

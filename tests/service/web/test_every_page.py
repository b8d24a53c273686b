"""Rules that hold for all pages at once."""

import re
import sqlite3
from contextlib import closing
from itertools import cycle, islice

import pytest

from tests.service.web.tour import MARKUP, tour

NONSENSE = ("", "\0", "-1", "9" * 40, "0001-01-01", "9999-12-31", "٣\u202e\r\n", MARKUP)
REFUSED = (400, 403, 404, 409, 422)
# Beside the form, or as the text of an error page.
REASON = re.compile(r'role="alert">[^<]|</h1>\s*<p>[^<]')


@pytest.fixture
def pages(world, anna, hide):
    return tour(world, anna, hide).values()


@pytest.mark.slow
def test_no_page_changes_anything_or_lets_markup_or_script_in(world, anna, hide, surfer, pages):
    hide.patch("/me", {"name": MARKUP})
    for locale in ("en", "ca", "ja"):
        anna.patch("/me", {"locale": locale})
        before = world.dump()
        for address in pages:
            page = surfer.open(address)
            assert not page.find("img") and all("src" in has for has in page.find("script"))
            assert not any("style" in has for _, has in page.tags)
            assert "default-src 'self';" in page.response.headers["Content-Security-Policy"]
            assert "Reiner Knizia" in page.text and "AMIGO" in page.text
        assert world.dump() == before
    assert MARKUP in surfer.open("/").text


@pytest.fixture
def stored(world):
    """Gives a value that differs once anything has been written. A dump each time would be slow."""
    if not world.site.db.is_sqlite:
        yield world.dump
        return
    with closing(sqlite3.connect(world.site.db.engine.url.database)) as watcher:
        yield lambda: watcher.execute("PRAGMA data_version").fetchone()


def forms_on(pages):
    """One of each name, with its address. Those that would sign anna out are left out."""
    found = {}
    for page in pages:
        for form in (button.form for button in page.buttons if button.form):
            address = page.response.url.join(form["action"])
            found.setdefault(form["fields"].get("form"), (address, form["fields"]))
    return {n: each for n, each in found.items() if n not in (None, "logout", "delete", "reset")}


@pytest.mark.parametrize("tries", [1, pytest.param(len(NONSENSE), marks=pytest.mark.slow)])
def test_nonsense_in_any_field_is_taken_or_else_refused_with_a_reason_and_no_change(
    surfer, pages, stored, tries
):
    forms, texts, faults = forms_on(map(surfer.open, pages)), cycle(NONSENSE), []
    for name, (address, sound) in forms.items():
        # Without its `once`, by which even a refused form is noted while it is handled.
        sound = {field: text for field, text in sound.items() if field != "once"}
        for field in sorted({*sound, "action"} - {"csrf_token", "form"}):
            for text in islice(texts, tries):
                before, sent = stored(), sound | {field: text}
                answer = surfer.http.post(address, data=sent, follow_redirects=False)
                # A link's form has no CSRF token. Any other is refused whole for a NUL.
                unreadable = text == "\0" and "csrf_token" in sound
                if answer.status_code in (200, 303) and not unreadable:
                    continue
                refusals = (400,) if unreadable else REFUSED
                if answer.status_code not in refusals or not REASON.search(answer.text):
                    faults.append((name, field, text, answer.status_code))
                elif stored() != before:
                    faults.append((name, field, text, "something changed"))
    assert not faults, str(faults)
    assert {"move", "plan", "holiday", "make_token", "answer"} <= forms.keys()
    assert "routine_in_all_rounds" in forms


@pytest.mark.parametrize("address", ["/", "/players", "/players/names", "/live", "/login"])
def test_nonsense_in_an_address_is_ignored_or_refused_and_changes_nothing(world, surfer, address):
    before, has_cursor = world.dump(), address in ("/", "/players", "/live")
    for text in NONSENSE:
        for fields in (["after"], ["q", "next"]):
            answer = surfer.http.get(address, params=dict.fromkeys(fields, text))
            bad_cursor = text and has_cursor and fields == ["after"]
            assert answer.status_code == (400 if text == "\0" else 422 if bad_cursor else 200), text
            assert answer.url.host == surfer.http.base_url.host
        answer = surfer.http.get(address, params={"lang": text})
        assert answer.status_code == (400 if text == "\0" else 200), text
    assert world.dump() == before

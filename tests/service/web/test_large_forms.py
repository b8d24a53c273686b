import io
import threading
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from lamapost_service.errors import ServiceError
from lamapost_service.inputs.sheets import tables
from lamapost_service.web import uploads
from lamapost_service.wsgi.form_bodies import ENCODED, MULTIPART, Parser
from tests.service.web.test_leagues import SHEET, upload

TEXTS = st.builds(
    lambda text, times: text * times,
    st.text(st.sampled_from("a %+&=-\r\n山😀"), max_size=8),
    st.sampled_from([1, 1500]),
)


@pytest.fixture
def league(anna):
    return anna.post("/leagues", {"name": "Winter"}, 201)["id"]


@seed(1)
@settings(max_examples=50, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from("abc"), TEXTS, min_size=1), TEXTS.map(str.encode))
def test_a_form_is_read_as_it_was_sent_however_it_is_cut_into_pieces(sent, content):
    _, form, _ = Parser(max_form_parts=9).parse(io.BytesIO(urlencode(sent).encode()), ENCODED, None)
    assert form.to_dict() == sent
    boundary, body = encode_multipart(sent | {"f": FileStorage(io.BytesIO(content), "f.csv")})
    _, form, files = Parser(max_form_parts=9).parse(
        io.BytesIO(body), MULTIPART, None, {"boundary": boundary}
    )
    assert form.to_dict() == sent and files["f"].read() == content


def test_too_many_people_or_fields_and_too_much_text_are_refused_with_the_cause(surfer, league):
    page = surfer.open(f"/leagues/{league}/members")

    def refusal(status, **typed):
        return surfer.press("Read the list", status, page, **typed).text

    assert "at most 6020 fields" in refusal(413, **dict.fromkeys(map(str, range(6020)), ""))
    assert "at most 1 MB" in refusal(413, pasted="a" * 2**20, more="a" * 2**20)
    many = dict.fromkeys(map(str, range(201)), "")
    assert "at most 200 fields" in surfer.http.post("/leagues/new", data=many).text
    assert len(refusal(422, pasted="a\n" * 150_000)) < 10_000


def test_a_part_with_endless_headers_is_refused(surfer, league):
    body = b'--b\r\nContent-Disposition: form-data; name="a"%b\r\n\r\n\r\n--b--' % (b"; a=b" * 2000)
    kind = {"Content-Type": f"{MULTIPART}; boundary=b"}
    sent = surfer.http.post(f"/leagues/{league}/members", content=body, headers=kind)
    assert sent.status_code == 400


def test_a_large_form_from_someone_who_is_signed_out_leads_to_the_sign_in(stranger, league):
    sent = stranger.http.post(f"/leagues/{league}/members", data={"pasted": "a" * 100_000})
    assert sent.url.path == "/login"


def test_a_sheet_is_read_in_its_turn_and_with_the_database_free(world, surfer, league, monkeypatch):
    seen, read = [], tables.read_sheet

    def watched(*arguments):
        seen.append((uploads._QUEUE._reading.locked(), world.site.db._open.get()))
        return read(*arguments)

    monkeypatch.setattr(tables, "read_sheet", watched)
    upload(surfer, league, SHEET.encode())
    upload(surfer, league, b"", 422)
    assert seen == [(True, None)] * 2 and not uploads._QUEUE._reading.locked()


def test_only_so_much_may_wait_and_one_player_cannot_fill_the_queue():
    queue = uploads.Queue()
    with ExitStack() as waiting:
        for _ in range(12):
            waiting.enter_context(queue.place("anna", 1))
        with pytest.raises(ServiceError, match="waiting to be read"):
            waiting.enter_context(queue.place("anna", 1))
        for player in ("hide", "sam"):
            waiting.enter_context(queue.place(player, 4 * 2**20))
        with pytest.raises(ServiceError, match="waiting to be read"):
            waiting.enter_context(queue.place("pere", 4 * 2**20))
    with queue.place("anna", 4 * 2**20):
        pass


def test_a_second_upload_waits_for_the_first():
    queue, order = uploads.Queue(), []

    def second():
        with queue.turn("hide"):
            order.append("second")

    with queue.turn("anna"):
        (thread := threading.Thread(target=second)).start()
        thread.join(0.05)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]

"""Lists as clubs and address books keep them: no row stops the others."""

import csv
import io
import struct
import zipfile
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from python_calamine import CalamineWorkbook

from lamapost_service.errors import InvalidField
from lamapost_service.inputs.sheets.tables import read_sheet
from tests.service.inputs.saving import everyone, read, text, workbook

SAMPLES = Path(__file__).parent / "sheets"
EXPECTED = list(csv.reader((SAMPLES / "expected.tsv").read_text().splitlines()[1:], delimiter="\t"))
HEADER, IRIS, EVA = ("Name", "Email"), ("Iris", "iris@example.org"), ("Eva", "eva@example.org")


def names_and_addresses(source):
    return [(name, address) for address, name, *_ in read(source)]


@pytest.mark.parametrize("file", sorted({row[0] for row in EXPECTED}))
def test_each_sample_gives_its_people(file):
    wanted = [row[1:] for row in EXPECTED if row[0] == file]
    found = read((SAMPLES / file).read_bytes())
    for (address, name, _, zone), (expected, begins, offset) in zip(found, wanted, strict=True):
        assert address == expected and name.startswith(begins)
        assert not offset or datetime(2027, 1, 9, tzinfo=ZoneInfo(zone)).isoformat()[-6:] == offset


def test_a_bad_address_leaves_its_row_out_and_a_bad_detail_only_gets_a_note():
    rows = [
        ("Club (write to club@example.org)",),
        (*HEADER, "Language", "Time zone"),
        ("Jordi", "jordi@example"),
        ("Montse", ""),
        ("Pau", "pau serra@example.org"),
        ("Easy bot", "c@example.org", "Klingon", "Mars"),
        ("Maria Montserrat Puigdomènech Casadevall", "m@example.org"),
    ]
    found = everyone(text(*rows))
    assert [each.row for each in found if each.left_out] == [1, 3, 4, 5]
    assert [(each.name, len(each.notes)) for each in found[4:]] == [
        ("", 3),
        ("Maria Montserrat Puigdomènech", 1),
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "iris@example.org; b@example.org",
        "iris@example.org / b@example.org",
        "iris@example.org\nb@example.org",
        "iris@example.org (work)",
        "\u202airis@example.org\u202c",
        "\u2068iris@exam\u200bple.org\u2069",
    ],
)
def test_a_cell_gives_its_first_address(cell):
    assert names_and_addresses(text(HEADER, ("Iris", f'"{cell}"'))) == [IRIS]


def test_someone_elses_address_is_no_second_choice():
    rows = [("Name", "Emergency email", "Email"), ("Joan", "son@example.org", "")]
    assert names_and_addresses(text(*rows, ("Iris", "x@example.org", IRIS[1]))) == [IRIS]


def test_a_title_with_an_address_needs_no_header_below_it():
    assert names_and_addresses(text(["Questions go to club@example.org"], IRIS, EVA)) == [IRIS, EVA]


def test_a_header_that_is_repeated_drops_nobody():
    assert names_and_addresses(text(HEADER, IRIS, HEADER, EVA)) == [IRIS, EVA]


def test_names_are_not_guessed_at_without_a_header():
    source = "a@example.org,Anna,Girona"
    assert read(source)[0][1] is None and "no header" in read_sheet(source).notes[0][0]


@pytest.mark.parametrize(
    ("before", "after", "titles"),
    [
        ([["Chair", "a@example.org"], ["Secretary", "b@example.org"]], [], ()),
        ([HEADER, ["Chair", "a@example.org"]], [HEADER, *[["Old", "o@example.org"]] * 5], ()),
        ([HEADER, ["A", "a@example.org"], ["B", "b@example.org"]], [], ("Junta", "Socis 2027")),
    ],
)
def test_the_members_are_found_among_other_sheets_with_addresses(before, after, titles):
    saved = workbook(before, [HEADER, IRIS, EVA], after, titles=titles)
    assert names_and_addresses(saved) == [IRIS, EVA]


def test_a_hidden_row_gives_way_to_the_same_person_below():
    found = everyone(workbook([["Notes"]], [HEADER, IRIS, IRIS], hidden=[2]))
    assert [each.left_out for each in found] == ["This row is hidden or filtered out.", ""]


def test_the_hidden_rows_and_sheets_of_an_old_workbook_are_left_out():
    found = everyone((SAMPLES / "hidden-rows.xls").read_bytes())
    assert [(each.name, each.left_out) for each in found] == [
        ("Iris", ""),
        ("Jordi", "This row is hidden or filtered out."),
        ("Eva", ""),
    ]


def test_a_filtered_row_of_libreoffice_is_left_out():
    def row(cells, has=""):
        cell = '<table:table-cell office:value-type="string"><text:p>%s</text:p></table:table-cell>'
        return f"<table:table-row {has}>{''.join(cell % each for each in cells)}</table:table-row>"

    gap = row([], 'table:number-rows-repeated="3"')
    rows = row(HEADER) + gap + row(EVA, 'table:visibility="filter"') + row(IRIS)
    spaces = " ".join(f'xmlns:{each}="urn:{each}"' for each in ("table", "office", "text"))
    table = f'<table:table {spaces} table:name="a">{rows}</table:table>'
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", table)
    assert names_and_addresses(saved.getvalue()) == [IRIS]


@pytest.mark.parametrize(
    "card",
    [
        "VERSION:2.1\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=4E=C3=BA=72=\n=69=61\n"
        "EMAIL;HOME:b@example.org\nEMAIL;PREF:nuria@example.org\nPHOTO;ENCODING=BASE64:!!\n x\n",
        "VERSION:3.0\nN:;Núria;;;\nitem1.EMAIL;type=INTERNET:nuria@exa\n mple.org\nitem1.X-A:x",
        "VERSION:4.0\nfn:Núria\nEMAIL;PREF=2:b@example.org\nEMAIL;PREF=1:mailto:nuria@example.org",
    ],
)
def test_a_vcard_gives_its_preferred_address_though_its_neighbours_are_of_no_use(card):
    cards = ["FN:No address", "FN;ENCODING=BASE64:x\nEMAIL:c@example.org", card]
    saved = "".join(f"BEGIN:VCARD\n{each}\nEND:VCARD\n" for each in cards).replace("\n", "\r\n")
    assert names_and_addresses(saved.encode()) == [("Núria", "nuria@example.org")]
    assert [each.row for each in everyone(saved) if each.left_out] == [1, 2]


def test_a_binary_workbook_is_refused_since_its_hidden_rows_cannot_be_told():
    def records(*each):
        return b"".join(kind + bytes([len(body)]) + body for kind, body in each)

    def wide(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    listed = b"\x9c\x01", bytes(8) + wide("r") + wide("Club")
    book = records(listed, (b"\x90\x01", b""), (b"\x84\x01", b""))
    cell = (b"\x00", bytes(25)), (b"\x06", bytes(8) + wide(EVA[1]))
    sheet = records((b"\x94\x01", bytes(16)), (b"\x91\x01", b""), *cell, (b"\x92\x01", b""))
    links = '<Relationships><Relationship Id="r" Target="worksheets/1.bin"/></Relationships>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.bin", book)
        archive.writestr("xl/_rels/workbook.bin.rels", links)
        archive.writestr("xl/worksheets/1.bin", sheet)
    opened = CalamineWorkbook.from_filelike(io.BytesIO(file.getvalue()))
    assert opened.get_sheet_by_name("Club").to_python() == [[EVA[1]]]
    with pytest.raises(InvalidField, match="Save it as XLSX"):
        everyone(file.getvalue())

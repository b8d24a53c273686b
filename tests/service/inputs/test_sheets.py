import contextlib
import io
import zipfile

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from lamapost_service.errors import InvalidField
from lamapost_service.inputs.sheets.address_lists import read_list
from lamapost_service.inputs.sheets.members import Person
from tests.service.inputs.saving import everyone, read, text, workbook

NURIA = ("nuria@example.org", "Núria Puig", "ca", "Europe/Madrid")
HIDE = ("hide@example.org", "山田 秀", "ja", "Asia/Tokyo")
HEADER = ("Email", "Name", "Language", "Time zone")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("charset", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "above", [[HEADER], [["Members, winter; 2027"], [], HEADER], [["Mailing list"]], []]
)
def test_a_table_is_read_however_it_was_saved(delimiter, charset, above):
    saved = text(*above, NURIA, [""] * 4, HIDE, delimiter=delimiter)
    assert read(saved.encode(charset)) == [NURIA, HIDE]


@pytest.mark.parametrize(
    ("charset", "names"),
    [
        ("cp1252", ["Inés", "Núria", "Àngel Muñoz", "Gal·la", "Josep d’Ó", "Mercè", "MARÇAL"]),
        ("cp1252", ["José García", "O’Neil", "Weiß", "Özlem", "Òscar", "Jürgen", "Álvaro"]),
        ("mac_roman", ["Inés", "Núria", "Muñoz", "Mercè", "Lluís", "María", "Jürgen", "Òscar"]),
        ("utf-8", ["Seë Göfî-Suçfénä", "Núria", "Mercè", "林"]),
        ("cp932", ["林", "田中", "山﨑", "髙橋 一郎", "ﾀﾅｶ", "ひで", "Hide山田", "能登"]),
    ],
)
def test_one_name_is_enough_to_tell_the_charset(charset, names):
    for name in names:
        assert read(f"email,name\na@example.org,{name}\n".encode(charset))[0][1] == name


@pytest.mark.parametrize(
    ("header", "row", "person"),
    [
        (
            "FUS HORARI;Adreça;Cognoms;Nom;Correu electrònic;Llengua",
            "europe/madrid;Carrer Major, 3;Puig;Núria; nuria@example.org ;Català",
            NURIA,
        ),
        (
            "No.,名,姓,ﾒｰﾙｱﾄﾞﾚｽ（必須）,言語,時間帯",
            "1,秀,山田,ｈｉｄｅ＠example.org,日本語,JST",
            HIDE,
        ),
        (
            "Last name,First name,E-mail 1 - Value,locale,TZ",
            "Puig,Núria,mailto:nuria@example.org,ca_ES,Madrid",
            NURIA,
        ),
        (
            "Apellidos;Nombre;Correo;Idioma;Zona",
            "Puig;Núria;nuria@example.org;catalán;Madrid",
            NURIA,
        ),
        (
            "Name;Vorname;E-Mail;Sprache;Zeitzone",
            "Puig;Núria;nuria@example.org;Katalanisch;Madrid",
            NURIA,
        ),
        (
            "Name,Email,First language,Mail language,TZ",
            "Núria Puig,nuria@example.org,en,ca,Madrid",
            NURIA,
        ),
        ("Nom;Idioma del correu;Correu;Fus", "Núria Puig;català;nuria@example.org;Madrid", NURIA),
        (
            "氏名,メール (例 a@example.org),希望言語,時間帯",
            "山田 秀,hide@example.org,日本語,JST",
            HIDE,
        ),
        ("Contact,lang,zone", '"山田 秀 <hide@example.org>",Japanese,Asia/Tokyo', HIDE),
    ],
)
def test_columns_go_by_their_headings_in_any_order_and_language(header, row, person):
    assert read(f"{header}\n{row}") == [person]


@pytest.mark.parametrize(
    ("header", "cells", "name"),
    [
        ("Member #,Name", "12,Núria", "Núria"),
        ("Soci,Nom,Cognoms", "S-12,Núria,Puig", "Núria Puig"),
        ("Member,First name,Surname", "yes,Núria,Puig", "Núria Puig"),
        ("Member", "12", None),
        ("Member", "Núria", "Núria"),
        ("Primer cognom,Segon cognom,Nom", "Puig,Vila,Núria", "Núria Puig Vila"),
        ("First name,Name", "Núria,Núria Puig", "Núria Puig"),
        ("First name,Last name,Nickname", "Núria,Puig,Nuri", "Nuri"),
        ("Name,First name,Last name", ",Núria,Puig", "Núria Puig"),
        ("Timestamp,What is your name?", "2027-01-02,Núria", "Núria"),
    ],
)
def test_a_name_is_read_whole_and_a_membership_number_is_none(header, cells, name):
    assert read(f"{header},Email\n{cells},nuria@example.org")[0][1] == name


def test_a_workbook_is_read_past_its_cover_with_its_own_row_numbers():
    rows = [[], [None, "Club"], [None, *HEADER], [None, *NURIA], [], [7, "x@example.org", 1984]]
    assert everyone(workbook([["Notes"]], rows)) == [
        Person(4, NURIA[0], "", *NURIA[1:]),
        Person(6, "x@example.org", name="1984"),
    ]


@pytest.mark.parametrize(
    "source",
    ["Player,Email\nanna,\n,b@example.org", "Player\nanna\nb@example.org", "\nanna\nb@example.org"],
)
def test_a_player_is_named_in_place_of_an_address_only_where_that_is_allowed(source):
    assert everyone(source) == [Person(2, player="anna"), Person(3, "b@example.org")]
    assert [bool(each.fault) for each in everyone(source, players=False)] == [True, False]


def test_a_repeated_address_counts_once_and_says_where():
    first, second = everyone("a@example.org\nA@Example.org")
    assert not first.left_out and (second.row, "earlier row" in second.fault) == (2, True)


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("B <b@example.org>, C <c@example.org>", ["B", "C"]),
        ("B <b@example.org>,\nC <c@example.org>,", ["B", "C"]),
        ("B <b@example.org> C (c@example.org)", ["B", "C"]),
        ("\"Puig, B\" <b@example.org>, 'C' <c@example.org>", ["Puig, B", "C"]),
        ('"Puig, B" <b@example.org>\nC (club) <c@example.org>', ["Puig, B", "C (club)"]),
        ("Puig, B <b@example.org>; Sol, C <c@example.org>", ["Puig, B", "Sol, C"]),
        ("山田　秀＜b＠example.org＞、花 <c@example.org>", ["山田　秀", "花"]),
        ("b@example.org c@example.org.", ["", ""]),
        ('"b@example.org" <b@example.org>, c@example.org<mailto:c@example.org>', ["", ""]),
    ],
)
def test_everyone_in_a_pasted_list_counts(pasted, names):
    wanted = list(zip(names, ["b@example.org", "c@example.org"], strict=True))
    assert read_list(pasted) == wanted
    assert [(name or "", address) for address, name, *_ in read(pasted)] == wanted


def padded_workbook():
    saved = io.BytesIO(workbook([NURIA]))
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 21 * 2**20)
    return saved.getvalue()


def shared_string_workbook():
    """One long text, which each of its cells would get a copy of."""
    rows = ("<row>" + '<c t="s"><v>0</v></c>' * 50 + "</row>") * 200
    with (
        zipfile.ZipFile(io.BytesIO(workbook([NURIA]))) as small,
        zipfile.ZipFile(saved := io.BytesIO(), "w") as archive,
    ):
        parts = {name: small.read(name) for name in small.namelist()}
        parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'x' * 32_000}</t></si></sst>"
        parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        for name, part in parts.items():
            archive.writestr(name, part)
    return saved.getvalue()


def far_cell_ods():
    cell = '<table:table-cell office:value-type="float" office:value="1" %s/>'
    row = cell % 'table:number-columns-repeated="10000"'
    table = f'<table:table-row table:number-rows-repeated="1000">{row}</table:table-row>'
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{table}</table:table>')
    return saved.getvalue()


@pytest.mark.parametrize("save", [workbook, lambda rows: text(*rows) + ",,,\r\n" * 50_000])
def test_the_largest_club_is_read_with_many_columns_and_empty_rows(save):
    more = [f"Question {n}" for n in range(80)]
    rows = [
        [f"m{n}@example.org", f"Member {n}", *(f"{n}-{column}" for column in range(80))]
        for n in range(500)
    ]
    found = read(save([["Email", "Name", *more], *rows]))
    assert found == [(address, name, None, None) for address, name, *_ in rows]


def test_a_sheet_after_the_members_may_be_of_any_size():
    assert read(workbook([HEADER, NURIA], [["Accounts"]], cells=["XFD1048576"])) == [NURIA]


def test_a_long_run_of_spaces_after_a_bracket_is_one_bad_name():
    (person,) = everyone("Anna (" + " " * 60_000 + "x")
    assert person.fault == "A name has 1 to 32 characters." and len(person.quoted) < 70


@pytest.mark.parametrize("above", [[("Name", "Email", "Time zone")], []])
def test_an_offset_in_a_sheet_is_ahead_of_greenwich_if_it_has_a_plus(above):
    zones = {"GMT+9": "Etc/GMT-9", "UTC−3": "Etc/GMT+3", "UTC +05:30": "Asia/Kolkata"}
    zones |= {"Etc/GMT+9": "Etc/GMT+9", "GMT+0": "UTC"}
    rows = [("Aya", f"a{n}@example.org", typed) for n, typed in enumerate(zones)]
    assert [zone for *_, zone in read(text(*above, *rows))] == list(zones.values())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "nobody"),
        (lambda: text(HEADER), "nobody"),
        (lambda: b"x" * (2**20 + 1), "at most 1 MB"),
        (lambda: "".join(f"p{n}@example.org\n" for n in range(501)), "limit is 500"),
        (lambda: text(HEADER, *[NURIA] * 5000), "limit is 500"),
        (lambda: 'email,notes\na@example.org,"paid\nb@example.org,', "Row 2 opens a quotation"),
        (lambda: "BEGIN:VCARD\n" * 2000, "limit is 500"),
        (lambda: workbook([NURIA])[:-200], "cannot be read"),
        (lambda: workbook([NURIA], cells=["XFD1048576"]), "too large once unpacked"),
        (lambda: workbook([NURIA], cells=["CV200000"]), "too large once unpacked"),
        (padded_workbook, "too large once unpacked"),
        (lambda: workbook([NURIA], cells=["Z250000"]), "a cell far from the others"),
        (shared_string_workbook, "too large once unpacked"),
        (far_cell_ods, "too large once unpacked"),
        (lambda: "@," * 500_000, "Row 1 has more than 16384 columns"),
        (lambda: "Email,Name\n" + '"\n",' * 20_000, "Row 2 has more than 16384 columns"),
        (lambda: ("a@," * 1000 + "\n") * 201, "more than 200000 cells"),
        (lambda: "@ " * 50_000, "limit is 500"),
        (lambda: ("[" * 1000 + "\n") * 201, "at most 200000 characters"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(make, cause):
    with pytest.raises(InvalidField, match=cause):
        read(make())


PIECES = st.sampled_from([*HEADER, *NURIA, *',;\t\n\r"<>@\0 ', "姓"])


@seed(1)
@settings(deadline=None, database=None)
@given(st.binary() | st.lists(PIECES).map("".join))
def test_any_input_gives_people_or_a_refusal(source):
    with contextlib.suppress(InvalidField):
        assert all(each.address or each.player or each.fault for each in everyone(source))

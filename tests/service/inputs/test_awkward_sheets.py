"""Lists that were made for people to read."""

import pytest

from lamapost_service.errors import InvalidField
from tests.service.inputs.saving import everyone, read, text, workbook

HEADER = ("Name", "Email")
IRIS, EVA, PAU = ((name, f"{name.lower()}@example.org") for name in ("Iris", "Eva", "Pau"))


def names(source):
    return [name for _, name, *_ in read(source)]


@pytest.mark.parametrize("title", ["Former members", "Baixes", "Ehemalige", "Bajas 2026", "退会者"])
def test_former_members_are_not_taken_for_the_members(title):
    cover, former = [("Write to", "club@example.org")], [HEADER, PAU, EVA]
    book = workbook(cover, former, [HEADER, IRIS, EVA], titles=("Cover", title, "2027"))
    assert names(book) == ["Iris", "Eva"]
    assert names(workbook(cover, former, titles=("Cover", title))) == ["Pau", "Eva"]


def test_lists_side_by_side_are_all_read_unless_one_is_of_other_people():
    rows = (*HEADER, "", *HEADER), (*IRIS, "", *PAU), EVA
    assert names(text(*rows)) == ["Iris", "Eva", "Pau"]
    assert names(text(("Club", "", "", "In an emergency"), *rows)) == ["Iris", "Eva"]


def test_two_people_with_one_address_are_told_from_a_repeated_row():
    _, partner, again = everyone(text(HEADER, IRIS, ("Pau", IRIS[1]), IRIS))
    assert "Each person needs their own" in partner.left_out and "same person" in again.left_out


def test_a_lists_numbers_and_dashes_are_no_part_of_a_name():
    pasted = "1. Iris - iris@example.org\n2) Eva-Maria (eva@example.org)\n• pau@example.org"
    assert names(pasted) == ["Iris", "Eva-Maria", None]


@pytest.mark.parametrize("start", [b"%PDF-1.4\n", b"{\\rtf1\\ansi ", b"\n<HTML><td>"])
def test_a_document_is_refused_as_one(start):
    with pytest.raises(InvalidField, match="document"):
        read(start + b"Iris iris@example.org")


@pytest.mark.parametrize(
    "name",
    ["Iris\x07 Puig", "\x1fIris \x7f Puig\x02", "Ir\x90is Puig", "Iris\vPuig", "Iris\u2028Puig"],
)
def test_a_name_with_a_control_character_is_read_as_it_shows(name):
    assert everyone(text(HEADER, (name, IRIS[1]))) == everyone(text(HEADER, ("Iris Puig", IRIS[1])))
    assert everyone(text(("Player", "Language"), (name, "ca")))[0].player == "Iris Puig"


def test_a_control_character_that_a_workbook_has_escaped_is_no_part_of_a_name():
    assert names(workbook([HEADER, ("Iris_x0007__x000D_Puig", IRIS[1])])) == ["Iris Puig"]

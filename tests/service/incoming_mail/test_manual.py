"""The examples in the manual mean what it says."""

import re
from pathlib import Path

from lamapost_service.incoming_mail.commands import COMMANDS
from lamapost_service.incoming_mail.reading import read
from lamapost_service.incoming_mail.requests import said_in

MANUAL = (Path(__file__).parents[3] / "docs" / "mail.md").read_text(encoding="utf-8")


def requests_in(body):
    raw = f"From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n{body}\n".encode()
    return said_in(read(raw), in_match=True).requests


def test_each_row_of_the_table_is_one_command_and_no_command_is_left_out():
    section = MANUAL.split("## What to reply")[1].split("\n## ")[0]
    rows = [re.findall("`(.+?)`", row) for row in re.findall(r"^\| [a-z].*", section, re.M)]
    names = [{request.name for (request,) in map(requests_in, row)} for row in rows]
    assert all(len(each) == 1 for each in names)
    assert set.union(*names) == set(COMMANDS)


def test_the_reply_to_a_match_has_a_move_for_each_of_its_rounds():
    (example,) = re.findall("```text\n(.*?)```", MANUAL, re.S)
    assert requests_in(example) == [("play", "4", "A"), ("draw", "", "C"), ("quit", "", "D")]

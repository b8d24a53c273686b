import csv
from pathlib import Path

import pytest

from lamapost_service.incoming_mail.reading import read
from tests.service.incoming_mail.reading.mails import result

SAMPLES = Path(__file__).parent / "samples"
with (SAMPLES / "expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = {row["file"]: row["result"] for row in csv.DictReader(table, delimiter="\t")}


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("*.eml")))
@pytest.mark.parametrize("newline", [b"\r\n", b"\n"], ids=["crlf", "lf"])
def test_each_sample_gives_its_expected_result(name, newline):
    raw = (SAMPLES / name).read_bytes().replace(b"\r\n", b"\n").replace(b"\n", newline)
    assert result(raw) == EXPECTED[name]
    assert read(raw).commands == ()

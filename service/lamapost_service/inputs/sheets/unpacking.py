"""A program that turns the workbook on its input into JSON: a line for each visible sheet.

Calamine allocates the whole rectangle between a sheet's corners, copies a shared string into each
of its cells, and aborts the process if it cannot. A 2 kB workbook can ask for 3 GB, in any of the
formats, so it is read in a process with bounded memory and time.
"""

import io
import json
import os
import posixpath
import resource
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import xlrd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_TOO_LARGE = 4
_MOST_MEMORY = 48 * 2**20
_MOST_PROCESSOR_SECONDS = 3
_MOST_OUTPUT = 4 * 2**20
_ODS = "content.xml"


def _sheets(data: bytes) -> Iterator[tuple[str, list[tuple[int, list[str], bool]]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            rows = enumerate(book.get_sheet_by_name(about.name).to_python(False), 1)
            texts = [(number, _texts(row)) for number, row in rows if any(row)]
            hidden = _hidden_rows(data, about.name, texts[-1][0]) if texts else set()
            yield about.name, [(number, cells, number in hidden) for number, cells in texts]


def _hidden_rows(data: bytes, name: str, last: int) -> set[int]:
    """Rows that are hidden or filtered out, which Calamine does not tell from the others."""
    if data.startswith(b"PK"):
        return set(_hidden_xml_rows(data, name, last))
    return _hidden_xls_rows(data, name)


def _hidden_xml_rows(data: bytes, name: str, last: int) -> Iterator[int]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    part = _part_of(archive, name)
    number, is_reached = 0, part != _ODS
    for event, element in ElementTree.iterparse(archive.open(part), ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if event == "end":
            element.clear()
        elif tag == "table":
            is_reached = _attributes(element).get("name") == name
        elif is_reached and tag in ("row", "table-row"):
            has = _attributes(element)
            first = int(has.get("r", number + 1))
            number = min(first + int(has.get("number-rows-repeated", 1)) - 1, last)
            if has.get("hidden") in ("1", "true") or has.get("visibility", "visible") != "visible":
                yield from range(max(first, 1), number + 1)
            if number == last:
                return


def _hidden_xls_rows(data: bytes, name: str) -> set[int]:
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=sys.stderr,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
        )
        rows = book.sheet_by_name(name).rowinfo_map
    except MemoryError:
        raise
    except Exception as fault:
        # xlrd meets damage with any kind of error.
        raise ValueError from fault
    return {index + 1 for index, row in rows.items() if row.hidden}


def _part_of(archive: zipfile.ZipFile, name: str) -> str:
    """The XML file that holds a sheet. XLSB has none to tell its hidden rows, so it is refused."""
    if "xl/workbook.xml" not in archive.namelist():
        return _ODS
    sheets, links = (
        [_attributes(each) for each in ElementTree.parse(archive.open(part)).iter()]
        for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    )
    link = next(each["id"] for each in sheets if each.get("name") == name and "id" in each)
    target = next(each["Target"] for each in links if each.get("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _texts(row: list[Any]) -> list[str]:
    while row[-1] == "":
        row.pop()
    return [str(int(c) if isinstance(c, float) and c.is_integer() else c) for c in row]


def _limit_resources() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (_MOST_PROCESSOR_SECONDS, _MOST_PROCESSOR_SECONDS))
    # Only Linux has this file, and keeps to this limit.
    with suppress(OSError, ValueError):
        mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (mapped + _MOST_MEMORY, mapped + _MOST_MEMORY))


def main(most_cells: int) -> int:
    _limit_resources()
    cells = size = 0
    try:
        for sheet in _sheets(sys.stdin.buffer.read()):
            line = json.dumps(sheet, ensure_ascii=False).encode()
            cells, size = cells + sum(len(row) for _, row, _ in sheet[1]), size + len(line)
            if cells > most_cells or size > _MOST_OUTPUT:
                return _TOO_LARGE
            # A later sheet may end this process, and may not be needed.
            sys.stdout.buffer.write(line + b"\n")
            sys.stdout.buffer.flush()
    except CalamineError as fault:
        return _TOO_LARGE if "limit exceeded" in str(fault) else os.EX_DATAERR
    except (ElementTree.ParseError, zipfile.BadZipFile, KeyError, ValueError, RuntimeError):
        return os.EX_DATAERR
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))

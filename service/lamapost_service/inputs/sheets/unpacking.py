"""A program that turns the workbook on its input into JSON: a line for each visible sheet.

Calamine allocates the whole rectangle between a sheet's corners, copies a shared string into each
of its cells, and aborts the process if it cannot. A 2 kB workbook can ask for 3 GB, in any of the
formats, so it is read in a process with bounded memory and time.
"""

import io
import json
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

UNREADABLE = 3
TOO_LARGE = 4
MOST_CELLS = 200_000
_MOST_MEMORY = 48 * 2**20
_MOST_PROCESSOR_SECONDS = 3
_MOST_OUTPUT = 4 * 2**20


def _sheets(data: bytes) -> Iterator[list[tuple[int, list[str]]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            rows = enumerate(book.get_sheet_by_name(about.name).to_python(False), 1)
            yield [(number, _texts(row)) for number, row in rows if any(row)]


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


def main() -> int:
    _limit_resources()
    cells = size = 0
    try:
        for sheet in _sheets(sys.stdin.buffer.read()):
            line = json.dumps(sheet, ensure_ascii=False).encode()
            cells, size = cells + sum(len(row) for _, row in sheet), size + len(line)
            if cells > MOST_CELLS or size > _MOST_OUTPUT:
                return TOO_LARGE
            # A later sheet may end this process, and may not be needed.
            sys.stdout.buffer.write(line + b"\n")
            sys.stdout.buffer.flush()
    except CalamineError as fault:
        return TOO_LARGE if "limit exceeded" in str(fault) else UNREADABLE
    return 0


if __name__ == "__main__":
    sys.exit(main())

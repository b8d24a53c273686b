"""Log lines, as text or JSON. Whichever library wrote one, it is cleaned here on its way out."""

import json
import logging
import re
import time
import traceback
from datetime import UTC, datetime

from lamapost_service.accounts import mail_tokens
from lamapost_service.config.settings import Settings
from lamapost_service.monitoring.tracing import request_id

_CARD = r"""['"](?:[1-6]|llama)['"]"""
# lamapost logs none of these on purpose, but an error's text can quote anything.
_HIDDEN = re.compile(
    "|".join(
        [
            r"\b(?:lama|whsec)_[\w+/=-]{20,}",
            rf"(?<![a-z0-9])[a-z2-7]{{{mail_tokens.LENGTH}}}(?![a-z0-9])",
            r"(?<=\?)[\w%]+=[^\s'\"]+",
            r"(?<=://)[^/\s]+(?=@)",
            rf"[(\[]{_CARD}(?:, ?{_CARD})*,?[)\]]",
        ]
    ),
    re.IGNORECASE,
)


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(FORMATS[settings.log_format])
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.captureWarnings(True)
    for ours in ("lamapost_service", "lamapost_workers"):
        logging.getLogger(ours).setLevel(logging.INFO)


def write_to_file(settings: Settings, path: str) -> None:
    """In place of standard error."""
    handler = logging.FileHandler(path)
    handler.setFormatter(FORMATS[settings.log_format])
    logging.basicConfig(handlers=[handler], force=True)


class OneErrorAMinute(logging.Filter):
    _quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.ERROR:
            return True
        if due := time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + 60
        return due


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_entry(record), default=str)


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(record)
        whose = f" [{entry['request_id']}]" if "request_id" in entry else ""
        first = f"{entry['time']} {entry['level']}{whose} {entry['message']}"
        return "\n    ".join(map(_one_line, [first, *_traceback(record)]))


FORMATS = {"json": _Json(), "text": _Text()}


def _entry(record: logging.LogRecord) -> dict[str, object]:
    entry: dict[str, object] = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "message": _clean(record.getMessage()),
        **getattr(record, "fields", {}),
    }
    if own_id := request_id.get():
        entry["request_id"] = own_id
    if lines := _traceback(record):
        entry["traceback"] = lines
    return entry


def _traceback(record: logging.LogRecord) -> list[str]:
    if not (record.exc_info and (fault := record.exc_info[1])):
        return []
    frames = traceback.extract_tb(fault.__traceback__)
    # Only the first line: a database goes on to quote the row, which may be a whole game.
    cause = _clean(f"{type(fault).__name__}: {fault}".partition("\n")[0])
    return [*(f"{f.filename}:{f.lineno} in {f.name}" for f in frames), cause]


def _clean(text: str) -> str:
    return _HIDDEN.sub("[hidden]", text.strip())


def _one_line(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)

"""Settings from files: the one that `--env-file` names, and the one that `setup` saves."""

import json
import logging
import os
import re
import tempfile
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from lamapost_service.config.settings import NAMES, PREFIX, SetupError, data_dir

VARIABLE = "LAMAPOST_ENV_FILE"
_MOST_BYTES = 100_000


def load() -> None:
    """Give the file's values to the variables that are unset or empty."""
    # Taken out, so that the file is read once: it may be a pipe from a password manager.
    if path := os.environ.pop(VARIABLE, "").strip():
        for name, value in read(Path(path)).items():
            if value and not os.environ.get(name, "").strip():
                os.environb[name.encode()] = value.encode()


def saved_file(environ: Mapping[str, str]) -> Path:
    return data_dir(environ) / "settings.env"


def saved(environ: Mapping[str, str]) -> dict[str, str]:
    file = saved_file(environ)
    return read(file) if os.access(file, os.F_OK) else {}


def save(file: Path, values: Mapping[str, str]) -> None:
    """Whole or not at all, and for its owner's eyes only. The file's other lines stay."""
    from dotenv import dotenv_values

    lines = _text(file).splitlines() if file.exists() else []
    others = [
        line for line in lines if not dotenv_values(stream=StringIO(line)).keys() & values.keys()
    ]
    ours = [f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in values.items()]
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, file.name)
            draft.touch(0o600)
            with draft.open("w", encoding="utf-8") as text:
                print(*others, *ours, sep="\n", file=text, flush=True)
                os.fsync(text.fileno())
            draft.replace(file)
    except OSError as fault:
        raise SetupError(f"cannot save the settings in {file}: {fault.strerror}") from None


def read(path: Path) -> dict[str, str]:
    values: dict[str, str] = {}
    # A line at a time, since python-dotenv skips what it cannot read, and an open quote would
    # swallow the lines after it.
    for number, line in enumerate(StringIO(_text(path), newline=None), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                name, value = _setting(line)
            except ValueError as fault:
                # The line may hold a password, so it is not repeated.
                raise SetupError(f"line {number} of the env file {path} {fault}") from None
            values[name] = value
    for name in NAMES:
        if name in values and PREFIX + name not in values:
            raise SetupError(
                f"{name} in the env file {path} lacks its prefix: write {PREFIX}{name}"
            )
    return values


def _text(path: Path) -> str:
    remedy = f"check --env-file or {VARIABLE}"
    try:
        with path.open("rb") as file:
            raw = file.read(_MOST_BYTES + 1)
    except OSError as fault:
        if isinstance(fault, PermissionError):
            remedy = "let this user read it"
        raise SetupError(f"cannot read the env file {path} ({fault.strerror}): {remedy}") from None
    if len(raw) > _MOST_BYTES:
        raise SetupError(f"{path} is too large to be an env file: {remedy}")
    return raw.decode(json.detect_encoding(raw), "replace")


def _setting(line: str) -> tuple[str, str]:
    from dotenv import dotenv_values

    logging.getLogger("dotenv").setLevel(logging.ERROR)
    found = dotenv_values(stream=StringIO(line), interpolate=False)
    name, value = next(iter(found.items()), ("", None))
    if value is None or "\0" in value or not re.fullmatch(r"[\w.-]+", name, re.ASCII):
        raise ValueError("cannot be read: write it as NAME=value, and close any quote on that line")
    if "\N{REPLACEMENT CHARACTER}" in value:
        raise ValueError("is not UTF-8: save the file as UTF-8")
    if name == VARIABLE:
        raise ValueError("names another env file: put the settings in one")
    if name == f"{PREFIX}DATA_DIR" and "$" in value:
        raise ValueError("has a $, which is not expanded: write the path out, or begin it with ~")
    return name, value

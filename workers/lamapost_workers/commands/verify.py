"""`lamapost verify`."""

import json
import sys

import click

from lamapost_engine import BadRecord, record

# The record of a long game, indented, has a few hundred kB.
_MOST_MEGABYTES = 8


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
def verify(files: tuple[str, ...]) -> None:
    """Replay records of games or matches, and check every deal, action and score.

    - is standard input.
    """
    sound = True
    for name in files:
        fault = _first_fault(name)
        sound = sound and fault is None
        click.echo(f"{click.format_filename(name)}: {fault or 'ok'}")
    sys.exit(0 if sound else 1)


def _first_fault(name: str) -> str | None:
    try:
        with click.open_file(name, "rb") as file:
            raw = file.read(_MOST_MEGABYTES * 10**6 + 1)
        if len(raw) > _MOST_MEGABYTES * 10**6:
            return f"too large to be a record: over {_MOST_MEGABYTES} MB"
        record.verify(json.loads(raw))
    except OSError as fault:
        return f"cannot be read: {fault.strerror}"
    except BadRecord as fault:
        return str(fault)
    except UnicodeDecodeError:
        return "not text in UTF-8"
    except ValueError as fault:
        return f"not JSON: {fault}"
    except RecursionError:
        return "nested too deeply to be a record"
    return None

"""Steps that are repeated for as long as a process runs, and so must outlive any fault."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)

# How soon a step is repeated when it returns True, which says that it has more to do.
SOON_SECONDS = 0.25


def logging_faults(name: str, step: Callable[[], object]) -> Callable[[], bool]:
    """The step, logging a fault in place of raising it, and only once while it stays the same."""
    last_cause = None

    def attempt() -> bool:
        nonlocal last_cause
        try:
            more, last_cause = step() is True, None
        except Exception as fault:
            cause = f"{type(fault).__name__}: {fault}".partition("\n")[0]
            if cause != last_cause:
                log.warning("%s failed, and will be tried again: %s", name, cause)
            more, last_cause = False, cause
        return more

    return attempt


@contextmanager
def repeating(name: str, seconds: float, step: Callable[[], object]) -> Iterator[None]:
    """Repeat the step in a thread of its own."""
    stop, attempt = threading.Event(), logging_faults(name, step)

    def loop() -> None:
        while not stop.is_set():
            stop.wait(min(seconds, SOON_SECONDS) if attempt() else seconds)

    thread = threading.Thread(target=loop, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(10)

"""The signals on which a long-running command finishes what it has in hand, and exits."""

import signal
from collections.abc import Callable
from types import FrameType


def handle(handler: Callable[[int, FrameType | None], object]) -> None:
    signal.signal(signal.SIGTERM, handler)
    signal.signal(signal.SIGINT, handler)
    # `nohup` starts a command with hang-ups ignored, and they must stay so.
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, handler)

"""Whether a case costs much more than eight times as much at eight times the size."""

import os
import signal
import time
import tracemalloc

FACTOR = 8
# Linear growth gives 8, and quadratic growth 64.
MOST_GROWTH = 24
# Below these, growth is noise or does no harm.
LEAST_SECONDS, LEAST_BYTES = 0.1, 4e6
MOST_SECONDS, MOST_BYTES = 5, 80e6
_FIRST_SIZE = 2000
# A case that shows either of these is tried at the next size.
_SUSPECT_GROWTH, _SUSPECT_SECONDS = 16, 0.02


class TooSlow(BaseException):
    """Not an Exception, which the code under test might catch."""


def finding(target, case, thorough):
    """What is wrong, if anything. Unless `thorough`, a case that looks harmless stays small."""
    size = min(_FIRST_SIZE, target.longest)
    try:
        while True:
            small, large = case.text(size // FACTOR), case.text(size)
            before, after = _seconds(target, small), _seconds(target, large)
            if after > max(LEAST_SECONDS, MOST_GROWTH * before) and (
                found := _time_finding(target, small, large)
            ):
                return found
            is_slow = size == _FIRST_SIZE and after > _SUSPECT_SECONDS
            if size == target.longest or not (
                thorough or is_slow or after > _SUSPECT_GROWTH * before
            ):
                return _memory_finding(target, small, large) if thorough else None
            size = min(size * FACTOR, target.longest)
    except TooSlow:
        return f"{size:,} characters take over {MOST_SECONDS} s"
    except Exception as fault:
        return f"{size:,} characters raise {fault!r:.200}"


def _time_finding(target, small, large):
    # The first reading may have filled a cache, and any one may be slowed by other processes.
    for _ in range(2):
        before, after = _seconds(target, small), _seconds(target, large)
        if after < max(LEAST_SECONDS, MOST_GROWTH * before):
            return None
    return f"{len(small):,} characters take {before:.3f} s, and {len(large):,} take {after:.3f} s"


def _memory_finding(target, small, large):
    before, after = _peak(target, small), _peak(target, large)
    if after < min(MOST_BYTES, max(LEAST_BYTES, MOST_GROWTH * before)):
        return None
    return (
        f"{len(small):,} characters take {before / 1e6:.1f} MB, "
        f"and {len(large):,} take {after / 1e6:.1f} MB"
    )


def _seconds(target, text):
    """Processor time, with that of the process that reads a workbook."""
    signal.signal(signal.SIGPROF, _give_up)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    began = _clock()
    try:
        target.read(text)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return _clock() - began


def _clock():
    times = os.times()
    return time.thread_time() + times.children_user + times.children_system


def _give_up(*_):
    raise TooSlow


def _peak(target, text):
    tracemalloc.start()
    try:
        target.read(text)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

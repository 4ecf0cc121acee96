"""Keeping a user's code within the limits, and out of the command's stdout.

The engine can stop between two calls of a rules function. Only a signal can stop one call.
"""

from __future__ import annotations

import atexit
import os
import signal
import sys
from contextlib import suppress
from types import FrameType
from typing import Any, TextIO

from misere._core.errors import LimitExceeded
from misere._core.limits import shared_limits
from misere._core.memory import START_UP_BYTES, too_little_memory
from misere._core.whose_code import is_in_user_code
from misere._rules.user_code import stop_user_code

_TICK = 0.004  # In this time a function can allocate only a few megabytes.
_FULL = 0.92


class Watchdog:
    def __init__(self, code: str = "your rules", data: str = "what your rules return") -> None:
        """The arguments are how errors speak of the user's code, and of the memory it takes."""
        self._code, self._data = code, data
        self._allowed_for_imports: int | None = None
        sys.stdout = _OursOnly(sys.stdout)
        if sys.platform != "win32":
            signal.signal(signal.SIGALRM, self._check)
            signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
            atexit.register(signal.setitimer, signal.ITIMER_REAL, 0)

    def watch_memory(self) -> None:
        """Call this once the user's file has run: what it imports is not the solver's doing."""
        self._allowed_for_imports = max(resident_bytes() - START_UP_BYTES, 0)

    def _check(self, _: int, frame: FrameType | None) -> None:
        limits = shared_limits()
        if limits and is_in_user_code(frame):
            try:
                limits.deadline().check(f"running {self._code}")
            except LimitExceeded as error:
                stop_user_code(error)
            spare = self._allowed_for_imports
            if spare is not None and resident_bytes() - spare > _FULL * limits.memory * 2**20:
                stop_user_code(too_little_memory(limits.memory, 0, self._data))


def resident_bytes() -> int:
    """Return the memory in use, where Linux tells it, and else 0."""
    with suppress(OSError), open("/proc/self/statm", "rb", buffering=0) as file:
        return int(file.read(100).split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return 0


class _OursOnly:
    """Stands in for stdout, but is stderr to a user's code."""

    def __init__(self, stdout: TextIO) -> None:
        self._stdout = stdout

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr if is_in_user_code(sys._getframe()) else self._stdout, name)

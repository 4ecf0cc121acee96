"""Keeping a user's rules function within the time limit, and out of the command's stdout."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from misere._limits import Limits
from misere._rules.base import Rules
from misere._rules.function import FunctionRules

_TICK = 0.1


def watch(rules: Rules, limits: Limits) -> None:
    assert isinstance(rules, FunctionRules)

    def set_alarm(seconds: float) -> None:
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_REAL, seconds, seconds)

    @contextmanager
    def watched() -> Iterator[None]:
        with redirect_stdout(sys.stderr), limits:
            try:
                set_alarm(_TICK)
                yield
            finally:
                set_alarm(0)

    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, lambda *_: limits.check(f"running {rules}"))
    rules.around_call = watched

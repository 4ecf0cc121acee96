"""The time that a question has left."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from misere._core.deadline import Deadline
from misere._core.limits import current_limits


def clock() -> Deadline:
    return current_limits().deadline()


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Give some of the work less than all the time that is left."""
    limits = current_limits()
    if limits.deadline().left() > seconds:
        limits = limits.renewed(seconds)
    with limits, limits.deadline():
        yield

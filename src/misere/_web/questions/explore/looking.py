"""How long a question may work, and how it answers in part."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from math import inf
from typing import Any

from misere._core.errors import InputError, LimitExceeded
from misere._core.limits import current_limits
from misere._core.typed import parse_number
from misere._web.cutoff import is_quick_try
from misere._web.protocol import undecided
from misere._web.questions.clock import at_most, clock

FIRST_LOOK_SECONDS = 0.75
"""What a question gets unless it is `patient`. A page asks several, and a class many pages."""

Data = dict[str, Any]


def look(
    asked: Data, find: Callable[[], Data | None], so_far: Callable[[LimitExceeded], Data | None]
) -> Data:
    """Answer with what `find` gives, or after a limit with what `so_far` makes of it."""
    try:
        with working(asked):
            return {"found": find()}
    except LimitExceeded as error:
        with reporting():
            return undecided(error) | {"found": so_far(error)}


def working(asked: Data) -> AbstractContextManager[None]:
    return at_most(inf if asked["patient"] else FIRST_LOOK_SECONDS)


@contextmanager
def reporting() -> Iterator[None]:
    """The time may be up, but nothing new needs proving. Only a quick worker gets no more."""
    limits = current_limits()
    if not is_quick_try.get():
        limits = limits.renewed()
    with limits, limits.deadline():
        clock().check("writing the answer")
        yield


def number(text: str, name: str, most: int | None = None) -> int:
    """Read what was typed in the box called `name`."""
    if not text.strip():
        raise InputError(f"{name} is missing")
    if re.fullmatch(r"\s*\d{1,3}(,\d{3})+\s*", text):  # As the page writes it. A box holds one.
        text = text.replace(",", "")
    try:
        found = parse_number(text.strip())
    except InputError as error:
        error.add_place(name)
        raise
    if most is not None and found > most:
        raise InputError(f"{name} may be at most {most:,} here")
    return found


def numbers(asked: Data, most: int | None = None) -> range:
    """Read a request's `start` and `to`."""
    start = number(asked["start"], "the start of the range", most)
    to = number(asked["to"], "the end of the range", most)
    if start > to:
        raise InputError("the start of the range is past its end")
    return range(start, to + 1)


def words(text: str) -> list[str]:
    """Split at spaces, but not inside brackets: `(3, 5) (1, 2)` is two components."""
    found, depth = [""], 0
    for char in text:
        depth += (char in "([{") - (char in ")]}")
        if char.isspace() and depth <= 0:
            found.append("")
        else:
            found[-1] += char
    return list(filter(None, found))

"""How large the heaps of a game may be, for a table that must come quickly or within the limits."""

from __future__ import annotations

from contextlib import suppress

from misere._errors import LimitExceeded
from misere._limits import OutOfTime
from misere._rules.base import Rules
from misere._rules.coded import GrundyRules, OctalRules, SubtractionRules
from misere._theory.solver import Solver

QUICK_HEAPS = 2**11
_SHARE_OF_TIME = 0.8


def affordable(
    solver: Solver,
    largest: int,
    seconds: float,
    *,
    insist: bool = False,
    if_slow: int = QUICK_HEAPS,
) -> int:
    """Return how far towards `largest` a table can be had quickly.

    A quotient gets very roughly `seconds`. Grundy values get about one, unless `insist` takes
    them all the way. Rules that may be slow, such as a function, are taken to heap `if_slow`.
    Work is counted, not timed, so a new solver says the same on any machine.
    """
    probe = largest if insist else min(largest, _values_in_a_second(solver.rules) or if_slow)
    if solver.misere and not solver.obeys_anti_nim(probe):
        try:
            solver.quotients.reach(largest, max_effort=seconds * 10**6)
        except OutOfTime:
            raise
        except LimitExceeded:
            pass  # Sizes, unlike times, are the same on every machine.
        return largest if solver.quotients.covers(largest) else solver.quotients.last_heap
    return largest if solver.tabled(probe).labels.to_heap is None else probe


def as_far_as_time_allows(solver: Solver, largest: int) -> int:
    """Extend the table towards `largest` for most of the time limit; return the last heap proved.

    A limit only ends the work. Positions up to the heap returned then need no more solving.
    """
    proved = 0
    with (
        suppress(LimitExceeded),
        solver,
        solver.limits.turn(_SHARE_OF_TIME * solver.limits.timeout),
    ):
        while proved < largest:
            # The steps are short, since one that is cut off leaves no table.
            last = solver.tabled(min(proved + proved // 64 + 1, largest)).labels.to_heap
            proved = largest if last is None else min(last, largest)
    return proved


def _values_in_a_second(rules: Rules) -> int | None:
    if isinstance(rules, SubtractionRules):
        return 2**23
    if isinstance(rules, GrundyRules):
        return 2**20
    return 2**17 if isinstance(rules, OctalRules) and not rules.cycle else None

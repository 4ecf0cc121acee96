"""How large the heaps of a game may be, for a table that must come quickly."""

from __future__ import annotations

from misere._errors import LimitExceeded
from misere._limits import OutOfTime
from misere._rules.base import Rules
from misere._rules.coded import GrundyRules, OctalRules, SubtractionRules
from misere._theory.solver import Solver


def affordable(solver: Solver, largest: int, seconds: float, *, insist: bool = False) -> int:
    """Return how far towards `largest` a table can be had quickly.

    A quotient gets very roughly `seconds`. Grundy values get about one, unless `insist` takes
    them all the way. Work is counted, not timed, so a new solver says the same on any machine.
    """
    probe = largest if insist else min(largest, _values_in_a_second(solver.rules))
    if solver.misere and not solver.obeys_anti_nim(probe):
        try:
            solver.quotients.reach(largest, max_effort=seconds * 10**6)
        except OutOfTime:
            raise
        except LimitExceeded:
            pass  # Sizes, unlike times, are the same on every machine.
        return largest if solver.quotients.covers(largest) else solver.quotients.last_heap
    return largest if solver.tabled(probe).labels.to_heap is None else probe


def _values_in_a_second(rules: Rules) -> int:
    if isinstance(rules, SubtractionRules):
        return 2**23
    if isinstance(rules, GrundyRules):
        return 2**20
    return 2**17 if isinstance(rules, OctalRules) and not rules.cycle else 2**11

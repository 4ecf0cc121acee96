"""What a solver has proved about a whole game, as records."""

from __future__ import annotations

from collections.abc import Sequence

from misere._core.records import AntiNimVerdict, Genus, Outcome, Period
from misere._core.work import Work
from misere._engine.reach import BEYOND_ANY_TABLE, values_in_a_second
from misere._engine.solver import Solver


def period(solver: Solver) -> Period | None:
    """Return the period, if the values computed so far prove one."""
    if formula := solver.rules._formula:
        return Period(formula.preperiod, formula.period, formula.saltus)
    values = solver.caches.values
    values.seek_period()
    return Period(values.preperiod, values.period, values.saltus) if values.period else None


def genus(solver: Solver, heaps: Sequence[int]) -> Work[Genus]:
    return Genus((yield from solver.grundy(heaps)), (yield from solver.superscript(heaps)))


def examine_anti_nim(solver: Solver, to: int | None, *, glance: bool = False) -> Work[None]:
    """Test the rule on heaps up to `to`, or until it is settled.

    The effort inside a user's function cannot be counted, so a `glance` asks it about few heaps.
    """
    if to is None:
        rules = solver.rules
        to = values_in_a_second(rules) if glance and not rules._code else BEYOND_ANY_TABLE
    if not solver.rules._formula:
        yield from solver.caches.anti_nim.reach(to)


def anti_nim(solver: Solver, to: int | None) -> AntiNimVerdict:
    """Return the verdict so far, on heaps up to `to`."""
    if solver.rules._formula:
        return AntiNimVerdict(True, None, None, None, "It follows from the values' closed form.")
    test = solver.caches.anti_nim
    solver.caches.values.seek_period()
    test.use_period()
    if test.always:
        return AntiNimVerdict(True, None, None, None, test.why_always())
    if (wrong := test.counterexample) and (to is None or to > test.proved_to):
        outcome = Outcome.P if wrong.lost else Outcome.N
        return AntiNimVerdict(False, None, wrong.heaps, outcome, wrong.reason)
    to_heap = test.proved_to if to is None else min(to, test.proved_to)
    reason = "An exact test passes for each of those heaps. It says nothing about larger ones."
    return AntiNimVerdict(True, to_heap, None, None, reason)

"""What a solver has proved about a whole game, as records."""

from __future__ import annotations

from misere._game.records import AntiNimVerdict, Genus, Outcome, Period
from misere._theory.solver import Solver

BEYOND_ANY_TABLE = 2**62


def period(solver: Solver) -> Period | None:
    """Return the period, if the values computed so far prove one."""
    if formula := solver.formula:
        return Period(formula.preperiod, formula.period, saltus=formula.period)
    values = solver.values
    values.seek_period()
    return Period(values.preperiod, values.period) if values.period else None


def genus(solver: Solver, heap: int) -> Genus:
    return Genus(solver.grundy(heap), solver.superscript(heap))


def examine_anti_nim(solver: Solver, to: int | None) -> None:
    """Test the rule on heaps up to `to`, or until it is settled."""
    if not solver.formula:
        solver.anti_nim.reach(BEYOND_ANY_TABLE if to is None else to)


def anti_nim(solver: Solver, to: int | None) -> AntiNimVerdict:
    """Return the verdict so far, on heaps up to `to`."""
    if solver.formula:
        return AntiNimVerdict(True, None, None, None, "It follows from the values' closed form.")
    test = solver.anti_nim
    solver.values.seek_period()
    test.use_period()
    if test.always:
        return AntiNimVerdict(True, None, None, None, test.why_always())
    if test.refuted and (to is None or to > test.proved_to):
        wrong = test.counterexample()
        outcome = Outcome.P if wrong.lost else Outcome.N
        return AntiNimVerdict(False, None, wrong.heaps, outcome, wrong.reason)
    to_heap = test.proved_to if to is None else min(to, test.proved_to)
    reason = "An exact test passes for each of those heaps. It says nothing about larger ones."
    return AntiNimVerdict(True, to_heap, None, None, reason)

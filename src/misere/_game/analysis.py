"""A survey of one game, each part taken as far as its share of the time allows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from misere._errors import LimitExceeded
from misere._game import findings
from misere._game.records import AntiNimVerdict, Period
from misere._limits import OutOfTime
from misere._rules.coded import largest_take
from misere._theory.solver import Solver

_FIRST_VALUES = 72
_SINGLE_HEAPS = 100
_MOST_SINGLE_HEAPS = 10**5
_VALUES_WITHOUT_A_THEOREM = 1000
_SECONDS_A_PART = 1.0


@dataclass(frozen=True)
class LosingHeaps:
    heaps: list[int]
    to_heap: int


@dataclass(frozen=True)
class Analysis:
    """`shortfall` says why heaps that were asked for were not all examined."""

    first_values: list[int]
    values_to: int | None
    period: Period | None
    normal: LosingHeaps
    misere: LosingHeaps
    anti_nim: AntiNimVerdict
    shortfall: LimitExceeded | None


def analyze(solver: Solver, to: int | None) -> Analysis:
    """Examine heaps up to `to`, or for a few seconds. The solver is for misère play."""
    limits = solver.limits
    shortfalls: list[LimitExceeded] = []

    def attempt(work: Callable[[], object], share: float) -> None:
        """Work for a share of the time limit, so that a slow part leaves time for the others."""
        try:
            with solver, limits.turn(_SECONDS_A_PART if to is None else share * limits.timeout):
                work()
                return
            if to is not None:
                shortfalls.append(LimitExceeded("part of the time limit ran out; raise --timeout"))
        except LimitExceeded as error:
            if to is not None or isinstance(error, OutOfTime):
                shortfalls.append(error)

    attempt(lambda: findings.examine_anti_nim(solver, to), 1 / 3)
    values = solver.formula or solver.values
    if not solver.formula:
        has_theorem = largest_take(solver.rules) is not None
        usual = findings.BEYOND_ANY_TABLE if has_theorem else _VALUES_WITHOUT_A_THEOREM
        attempt(lambda: solver.values.reach(usual if to is None else to), 1 / 2)
    period, verdict = findings.period(solver), findings.anti_nim(solver, to)
    values_to = values.to_heap

    last = _SINGLE_HEAPS if to is None else min(to, _MOST_SINGLE_HEAPS)
    known = last if values_to is None else min(last, values_to)
    listed = list(values.between(0, known + 1))
    lost_in_misere = [False]

    def decide_single_heaps() -> None:
        for heap in range(1, last + 1):
            lost_in_misere.append(solver.loses([heap]))

    attempt(decide_single_heaps, 1)
    return Analysis(
        first_values=listed[:_FIRST_VALUES],
        values_to=values_to,
        period=period,
        normal=LosingHeaps(
            [heap for heap, value in enumerate(listed) if heap and not value], known
        ),
        misere=LosingHeaps(
            [heap for heap, lost in enumerate(lost_in_misere) if lost], len(lost_in_misere) - 1
        ),
        anti_nim=verdict,
        shortfall=next(iter(shortfalls), None),
    )

"""The form of a position of any game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from misere._core.work import Work
from misere._engine.forms.nodes import Node
from misere._engine.solver import Solver
from misere._rules.base import Rules
from misere._rules.formulas import FORMULAS


def canonical(solver: Solver, components: Sequence[Any]) -> Work[Node]:
    noun = "component number" if solver.rules._components else "heap"
    solver, heaps = yield from solver.numbered(components)
    if not _heaps_are_nim_heaps(solver.rules):
        return (yield from solver.caches.forms.position(heaps, noun))
    values = yield from solver.values_to(max(heaps, default=0))
    return (yield from solver.caches.forms.nim_position([values[heap] for heap in heaps]))


def _heaps_are_nim_heaps(rules: Rules) -> bool:
    """A heap of a subtraction game equals the Nim heap of its value, by Ferguson's theorem."""
    return rules._formula is FORMULAS["nim"] or bool(rules._code and rules._code.runs)

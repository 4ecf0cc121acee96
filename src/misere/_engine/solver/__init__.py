"""The one place that chooses a method: for heaps, and for any other components."""

from misere._engine.caches import Caches
from misere._engine.solver.heaps import Solver

__all__ = ["Solver", "solver_for"]


def solver_for(caches: Caches, *, misere: bool) -> Solver:
    if rules := caches.rules._components:
        from misere._engine.solver.components import ComponentSolver

        return ComponentSolver(rules, caches, misere=misere)
    return Solver(caches, misere=misere)

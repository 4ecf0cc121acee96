"""One game's solver, behind a lock and the limits."""

from __future__ import annotations

from _thread import RLock  # Importing threading would slow the start of `misere judge`.
from collections.abc import Callable, Hashable

from misere._api.runner import Runner
from misere._core.errors import LimitExceeded
from misere._core.limits import Limits
from misere._core.work import Result, Work
from misere._engine.caches import Caches
from misere._engine.solver import Solver
from misere._rules.base import Rules


class Session:
    """Every question goes through `ask`, so that threads take turns and the limits hold."""

    def __init__(self, rules: Rules, *, misere: bool, limits: Limits) -> None:
        self.rules = rules
        self.misere = misere
        self.lock = RLock()
        self._start_afresh(limits)

    def _start_afresh(self, limits: Limits) -> None:
        self.runner = Runner(limits)
        self.solver = Solver(Caches(self.rules, self.runner.memory), misere=self.misere)

    def ask(
        self,
        question: Hashable,
        start: Callable[[Solver], Work[Result]],
        *,
        goal: int = 0,
        proved_to: Callable[[Solver], int | None] | None = None,
    ) -> Result:
        """Answer a question, or carry on with it if a limit stopped it before.

        If a limit is hit, the error says how far the work got towards the heap `goal`.
        """
        with self.lock:
            solver = self.solver
            try:
                return self.runner.run(question, start(solver))
            except LimitExceeded as error:
                if proved_to and (last := proved_to(solver)):
                    error.proved_to = last
                    error.args = (f"{error.cause} (proved so far: heaps up to {last:,})",)
                if error.limit != "size" and (hope := solver.only_hope(goal)):
                    error.advice = f"higher limits can help only if {hope}"
                raise
            except (KeyboardInterrupt, SystemExit, MemoryError):
                # These can strike between any two lines, so no unfinished table is trusted after.
                self._start_afresh(self.runner.limits)
                self.solver.table = solver.table
                raise

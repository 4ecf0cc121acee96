"""Answering the cases that the reader finds."""

from __future__ import annotations

from misere._errors import LimitExceeded
from misere._kernels.folds import LOST, WON, Fold
from misere._theory.methods import Additive
from misere._theory.solver import Solver
from misere.contest._formats import Format, answer_line
from misere.contest._reader import Sink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable


class Referee(Sink):
    """Decides cases in the kernel. One that its table cannot reach goes to the solver."""

    def __init__(self, format: Format, solver: Solver, write: Callable[[bytes], object]) -> None:
        super().__init__()
        self._format = format
        self._solver = solver
        self._write = write
        self._answered = 0
        self._table: Additive | None = None
        self._fold = Fold()
        self._absorbed: int | None = None  # The total so far of a long case.
        self._follow_solver()

    def decide(self, heaps: array[int], firsts: array[int], lasts: array[int], count: int) -> None:
        verdicts = bytearray(count)
        case = 0
        try:
            if self._absorbed is not None:
                lost = self._add(heaps, firsts[0], lasts[0])
                verdicts[0], self._absorbed, case = LOST if lost else WON, None, 1
            while (case := self._fold.decide(heaps, firsts, lasts, case, verdicts)) < count:
                lost = self._solver.loses(self._exact(heaps, firsts[case], lasts[case]))
                verdicts[case] = LOST if lost else WON
                case += 1
                self._follow_solver()
        except LimitExceeded as error:
            raise LimitExceeded(f"case {self._answered + case + 1}: {error}") from None
        finally:
            self._answer(verdicts[:case])

    def absorb(self, heaps: array[int], count: int) -> bool:
        """In misère play only a table for all heaps will do: a later heap could void another."""
        try:
            if self._solver.misere and not self._covers_all():
                largest = max(memoryview(heaps)[:count])
                self._solver.loses([max(self.huge.values(), default=largest)])
                self._follow_solver()
                if not self._covers_all():
                    self._solver.limits.reserve(self, 64 * count, "a case of so many heaps")
                    return False
            self._add(heaps, 0, count)
        except LimitExceeded as error:
            raise LimitExceeded(f"case {self._answered + 1}: {error}") from None
        return True

    def _covers_all(self) -> bool:
        return self._table is not None and self._table.labels.to_heap is None

    def _follow_solver(self) -> None:
        if self._solver.table and self._solver.table is not self._table:
            self._table = self._solver.table
            self._fold = self._table.fold()

    def _add(self, heaps: array[int], first: int, last: int) -> bool:
        """Add heaps to the long case, and say whether it is lost so far."""
        if (table := self._table) and self._fold.add_up(heaps, first, last):
            total = table.element_of_fold(self._fold)
        else:
            exact = self._exact(heaps, first, last)
            with self._solver:
                table = self._solver.tabled(max(exact, default=0))
            self._follow_solver()
            total = table.total(exact)
        self._absorbed = table.combine(self._absorbed or 0, total)
        return table.is_lost(self._absorbed)

    def _exact(self, heaps: array[int], first: int, last: int) -> list[int]:
        part = heaps[first:last]
        return list(map(self.huge.pop, part, part)) if self.huge else part.tolist()

    def _answer(self, verdicts: bytearray) -> None:
        format = self._format
        if "{k}" in format.prefix:
            numbered = enumerate(verdicts, self._answered + 1)
            self._write("".join([answer_line(format, k, v == LOST) for k, v in numbered]).encode())
        else:
            won, lost = (answer_line(format, 0, outcome).encode() for outcome in (False, True))
            self._write(bytes(verdicts).replace(b"%c" % LOST, lost).replace(b"%c" % WON, won))
        self._answered += len(verdicts)

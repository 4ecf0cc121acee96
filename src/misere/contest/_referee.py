"""Answering the cases that the reader finds."""

from __future__ import annotations

from array import array
from collections.abc import Callable

from misere._api.tables import LOST, WON, Fold, Table, Tables
from misere._core.errors import LimitExceeded
from misere.contest._cases_kernel import spell
from misere.contest._formats import Format, answer_line
from misere.contest._reader import Sink


class Referee(Sink):
    """Decides cases in a table's kernel. One that no table reaches yet goes to the solver."""

    def __init__(self, format: Format, write: Callable[[bytes], object]) -> None:
        super().__init__()
        self._format = format
        self._tables = Tables.of(format.game, format.play)
        self._write = write
        self._lines = [answer_line(format, 0, lost).encode() for lost in (False, True)]
        self._answered = 0
        self._table: Table | None = None
        self._fold: Fold | None = None
        self._absorbed: int | None = None  # The total so far of a long case.
        self._follow_solver()

    def decide(self, heaps: array[int], firsts: array[int], lasts: array[int], count: int) -> None:
        verdicts = bytearray(count)
        case = 0
        try:
            if self._absorbed is not None:
                lost = self._add(heaps, firsts[0], lasts[0])
                verdicts[0], self._absorbed, case = LOST if lost else WON, None, 1
            while case < count:
                if self._fold:
                    case = self._fold.decide(heaps, firsts, lasts, case, verdicts)
                if case < count:
                    lost = self._tables.loses(self._exact(heaps, firsts[case], lasts[case]))
                    verdicts[case] = LOST if lost else WON
                    case += 1
                    self._follow_solver()
        except LimitExceeded as error:
            error.add_place(f"case {self._answered + case + 1}")
            raise
        finally:
            self._answer(verdicts[:case])

    def absorb(self, heaps: array[int], count: int) -> bool:
        """In misère play only a table for all heaps will do: a later heap could void another."""
        try:
            if self._format.play == "misere" and not self._covers_all():
                largest = max(memoryview(heaps)[:count])
                self._tables.loses([max(self.huge.values(), default=largest)])
                self._follow_solver()
                if not self._covers_all():
                    self._tables.require_memory(64 * count, "a case of so many heaps")
                    return False
            self._add(heaps, 0, count)
        except LimitExceeded as error:
            error.add_place(f"case {self._answered + 1}")
            raise
        return True

    def _covers_all(self) -> bool:
        return self._table is not None and self._table.heap_map.to_heap is None

    def _follow_solver(self) -> None:
        if (latest := self._tables.latest) and latest is not self._table:
            self._table, self._fold = latest, latest.fold()

    def _add(self, heaps: array[int], first: int, last: int) -> bool:
        """Add heaps to the long case, and say whether it is lost so far."""
        table, fold = self._table, self._fold
        if table and fold and fold.add_up(heaps, first, last):
            total = table.element_of_fold(fold)
        else:
            exact = self._exact(heaps, first, last)
            table = self._tables.covering(max(exact, default=0))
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
            won, lost = self._lines
            output = bytearray(len(verdicts) * max(len(won), len(lost)))
            del output[spell(verdicts, LOST, won, lost, output) :]
            self._write(bytes(output))
        self._answered += len(verdicts)

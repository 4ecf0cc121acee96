"""The table of a candidate: in part while it is on trial, and whole once it passes."""

from __future__ import annotations

from array import array

from misere._core.buffers import enlarged, zeros
from misere._core.memory import Holding
from misere._core.work import Work, in_slices
from misere._engine.quotient.candidate import Candidate
from misere._engine.quotient.rows_kernel import Rows


class RowPool:
    """Room for the rows of one candidate at a time. Fresh memory would cost more than they do."""

    def __init__(self, held: Holding, doing: str) -> None:
        self._held = held
        self._doing = doing
        self._entries = zeros("H", 0)

    def rows_of(self, candidate: Candidate) -> Rows:
        size = len(candidate.table)
        if len(self._entries) < 2 * size:
            self._grow_to(4 * size)
        memoryview(self._entries)[:size] = memoryview(candidate.table)
        return Rows(
            self._entries, size, candidate.starts[:], candidate.parents, candidate.factors,
            lambda: self._grow_to(2 * len(self._entries)),
        )  # fmt: skip

    def _grow_to(self, size: int) -> array[int]:
        self._held.set(2 * (len(self._entries) + size), self._doing)
        self._entries = enlarged(self._entries, size)
        self._held.set(2 * size, self._doing)
        return self._entries


def rows_at_hand(candidate: Candidate) -> Rows:
    """Return the rows that a candidate holds itself. No others may be asked for."""
    table = candidate.table
    return Rows(table, len(table), candidate.starts, candidate.parents, candidate.factors, None)


def complete(candidate: Candidate, held: Holding, doing: str) -> Work[None]:
    """Give a candidate its whole table."""
    order, rows, table = candidate.order, rows_at_hand(candidate), zeros("H", 0)
    held.set(2 * order**2, doing)

    def tabulate(start: int, stop: int) -> None:
        table.extend(zeros("H", (stop - start) * order))  # In slices, as it may be gigabytes.
        rows.tabulate(start, stop, table)

    yield from in_slices(tabulate, 0, order, 0.05 + order / 700, doing)
    candidate.table, candidate.starts = table, array("q", range(0, order**2, order))

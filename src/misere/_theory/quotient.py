"""Finding a misère quotient, a heap at a time. The search is a heuristic; `Proof` is the judge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import inf

from misere._limits import Limits
from misere._rules.coded import largest_take
from misere._theory.candidate import Candidate, Counters, Extension, Position
from misere._theory.heap_map import HeapMap, period_bound, proved_period
from misere._theory.methods import QuotientMethod
from misere._theory.proof import Proof
from misere._theory.universe import Universe

_KEPT_ORDER = 3000  # An unfinished candidate any larger gives its memory back to other methods.


class QuotientBuilder:
    """Holds the last quotient proved. Work that a limit cuts short resumes where it stopped.

    A `top` above 1 gives the finer quotient that fixes misère Grundy values up to it.
    """

    def __init__(self, universe: Universe, limits: Limits, top: int = 1) -> None:
        self.universe = universe
        self._limits = limits
        self._name = "the quotient" if top == 1 else "the finer quotient that a genus needs"
        self._proof = Proof(Candidate.trivial(top), universe, limits)
        self._in_repair: Candidate | None = None
        self._period: tuple[int, int] | None = None
        self._next_period_test = 8
        self._effort = 0  # Roughly in microseconds, but the same on every machine.
        self._method: QuotientMethod | None = None

    @property
    def last_heap(self) -> int:
        return len(self._proof.candidate.phi) - 1 - self.universe.nim_heaps

    @property
    def grades(self) -> bytearray:
        return self._proof.candidate.grades

    def covers(self, heap: int | None) -> bool:
        """Say whether a heap is in range. None stands for all heaps."""
        return self._period is not None or (heap is not None and heap <= self.last_heap)

    def reach(self, heap: int | None, max_effort: float = inf) -> None:
        """Extend the quotient to `heap`, or until `max_effort` has been spent on it in all."""
        try:
            while not self.covers(heap) and self._effort < max_effort:
                self._step()
                if self.last_heap >= self._next_period_test or self.last_heap == heap:
                    self._seek_period()
        finally:
            if self._in_repair and self._in_repair.order > _KEPT_ORDER:
                self._in_repair = None
            self._limits.release(Extension)
            self._limits.release(Proof)

    def close(self) -> None:
        self._limits.release(self)
        self._limits.release(self.universe)

    def proved(self) -> QuotientMethod:
        if self._method is None:
            candidate = self._proof.candidate
            phi = HeapMap(candidate.phi[:], len(candidate.phi))
            if self._period:
                phi.preperiod, phi.period = self._period
                phi.count = period_bound(*self._period, largest_take(self.universe.rules) or 0) + 1
                phi.count += self.universe.nim_heaps
                phi.preperiod += self.universe.nim_heaps
            is_p = bytearray(grade == 0 for grade in self.grades)
            self._method = QuotientMethod(
                self.universe.rules, phi, candidate.table, is_p, self._limits
            )
        return self._method

    def _step(self) -> None:
        """Admit the next heap, or else give it a generator, or mend that candidate once."""
        heap = len(self._proof.candidate.phi)
        doing = f"extending {self._name} to heap {max(self.last_heap + 1, 1):,}"
        self._limits.check(doing)
        if self._in_repair:
            self._repair(self._in_repair, doing)
            return
        self.universe.reach(heap)
        self._effort += 10 + heap // 100 + self.universe.size_of(heap) // 4
        if self._proof.admit(heap, doing):
            self._method = None
        else:
            extension = Extension(self._proof.candidate, {heap: (2, 2)}, self._limits, doing)
            self._in_repair = extension.reduced(self.universe)

    def _repair(self, candidate: Candidate, doing: str) -> None:
        proof = Proof(candidate, self.universe, self._limits)
        failure = proof.least_failure(doing)
        self._effort += 500 + proof.size_in_bytes // 300
        if failure is None:
            self._limits.release(Extension)
            self._limits.release(Proof)
            self._limits.reserve(self, proof.size_in_bytes, doing)
            self._proof, self._in_repair, self._method = proof, None, None
            return
        for counters in _counters_to_try(failure):
            extension = Extension(candidate, counters, self._limits, doing)
            # Earlier positions keep their grades, so the next failure comes later.
            if extension.is_least(failure):
                break
        self._in_repair = extension.reduced(self.universe)

    def _seek_period(self) -> None:
        self._next_period_test = self.last_heap * 17 // 16 + 1
        if (take := largest_take(self.universe.rules)) is not None:
            phi = self._proof.candidate.phi[self.universe.nim_heaps :]
            self._period = proved_period(phi, len(phi), take, splits=True)
            self._method = None


def _counters_to_try(failure: Position) -> Iterator[Counters]:
    """List ways to count some of a failure's heaps, fewest first. Counting all always works."""
    multiplicity = Counter(reversed(failure))
    for size in range(1, len(multiplicity) + 1):
        for heaps in combinations(multiplicity, size):
            yield {heap: _counter(multiplicity[heap]) for heap in heaps}


def _counter(multiplicity: int) -> tuple[int, int]:
    """A heap that keeps failing, in ever greater numbers, may need a longer period than 2."""
    return 2 * multiplicity, 2 if multiplicity < 4 else 4 if multiplicity < 8 else 12

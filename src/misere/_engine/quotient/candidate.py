"""A candidate for a misère quotient."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from misere._core.buffers import zeros
from misere._engine.quotient.table import QuotientTable

Heaps = tuple[int, ...]
"""A position's heaps, descending. Tuples then compare so that every move goes down."""


class Candidate:
    """A monoid, a value for each element, and the elements `phi` of the first heaps.

    The monoid is commutative and reduced, and its heaps generate it. `Proof` relies on that, and
    checks only the values. Those are misère Grundy values, cut off at `cap`. So value 0 is P, and
    the misère quotient has `cap` 1. Elements are numbered in the order of their least positions.
    """

    def __init__(
        self,
        table: array[int],
        values: bytearray,
        cap: int,
        phi: array[int],
        parents: list[int],
        last_heaps: list[int],
    ) -> None:
        self.table = table
        self.values = values
        self.cap = cap
        self.order = len(values)
        self.phi = phi
        self._parents = parents
        self._last_heaps = last_heaps

    @classmethod
    def trivial(cls, cap: int) -> Candidate:
        # With no move left, the player to move has won: the empty position has value 1.
        return cls(zeros("H", 1), bytearray([1]), cap, zeros("I", 1), [0], [0])

    @classmethod
    def of(cls, quotient: QuotientTable) -> Candidate:
        """Renumber a quotient from a certificate, whose elements may come in any order."""
        words, heaps = quotient.presentation.words, list(quotient.presentation.generators.values())
        number = {element: place for place, element in enumerate(words)}
        by_word = {word: place for place, word in enumerate(words.values())}
        table = zeros("H", 0)
        for left in words:
            row = quotient.products[left * quotient.order : (left + 1) * quotient.order]
            table.extend([number[row[right]] for right in words])
        return cls(
            table,
            bytearray(not quotient.is_lost(element) for element in words),
            1,
            array("I", [number[element] for element in quotient.phi()]),
            [by_word[word[:-1]] for word in words.values()],
            [heaps[word[-1]] if word else 0 for word in words.values()],
        )

    def least_position(self, element: int) -> Heaps:
        return trace(element, self._parents, self._last_heaps)


def trace(element: int, parents: Sequence[int], last_heaps: Sequence[int]) -> Heaps:
    """Return an element's least position: that of its parent, and one more heap."""
    heaps = []
    while element:
        heaps.append(last_heaps[element])
        element = parents[element]
    return tuple(heaps)

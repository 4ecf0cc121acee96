"""Sums of forms: the options of A + B are each A' + B and each A + B'."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from misere._core.work import SLICE, Work
from misere._engine.forms.ledger import BYTES_PER_ENTRY, Ledger
from misere._engine.forms.nodes import Node, nim, simplest


class Sums:
    """Remembers each sum. It may be cleared at any `yield`, and then works them out again."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._plus: defaultdict[Node, dict[Node, Node]] = defaultdict(dict)
        self._heaps: list[Node] = []

    def clear(self) -> None:
        self._plus.clear()
        self._heaps.clear()

    def total(self, forms: Iterable[Node], doing: str) -> Work[Node]:
        total = nim(0)
        for form in sorted(forms, key=lambda form: form.rank):
            total = yield from self._add(total, form, doing)
        return total

    def _add(self, first: Node, second: Node, doing: str) -> Work[Node]:
        if second not in self._plus[first]:
            self._ledger.settle(doing, _least_bytes(first, second))
        stack, effort = [(first, second)], 2
        while stack:
            if effort > SLICE:
                self._ledger.settle(doing, BYTES_PER_ENTRY * len(stack))
                yield effort, doing
                effort = 0
            a, b = stack[-1]
            a_plus, b_plus = self._plus[a], self._plus[b]
            effort += 1
            if b in a_plus:
                stack.pop()
                continue
            if (found := _at_a_glance(a, b)) is None:
                of_a, of_b = self._options(a), self._options(b)
                effort += 10 + (len(of_a) + len(of_b)) // 2
                try:
                    options = [*map(b_plus.__getitem__, of_a), *map(a_plus.__getitem__, of_b)]
                except KeyError:
                    stack += [(option, b) for option in reversed(of_a) if option not in b_plus]
                    stack += [(a, option) for option in reversed(of_b) if option not in a_plus]
                    continue
                found = simplest(options)
            a_plus[b] = b_plus[a] = self._ledger.keep(found)
        total = self._plus[first][second]
        yield effort, doing
        return total

    def _options(self, form: Node) -> Sequence[Node]:
        if form.heap is None:
            return form.listed
        while len(self._heaps) < form.heap:
            self._heaps.append(self._ledger.keep(nim(len(self._heaps))))
        return self._heaps[: form.heap]


def _at_a_glance(a: Node, b: Node) -> Node | None:
    """Adding 0 changes nothing, and a Nim heap n plus 1 is the heap n xor 1."""
    if a.birthday > b.birthday:
        a, b = b, a
    if a.heap == 0:
        return b
    return nim(b.heap ^ 1) if a.heap == 1 and b.heap is not None else None


def _least_bytes(a: Node, b: Node) -> int:
    """Estimate a sum from below, so that a hopeless one is refused at once.

    Each stage of a's longest play is added to each of b's. And each Nim heap n within one is added
    to the other, which gives n options.
    """
    if min(a.birthday, b.birthday) < 2:
        return 0
    pairs = (a.birthday - 1) * (b.birthday - 1) // 2
    return max(BYTES_PER_ENTRY * pairs, 4 * max(a.largest_heap, b.largest_heap) ** 2)

"""The method of a position that only a search has decided."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from misere._core.explanation import BySearch, Reason
from misere._core.work import Work
from misere._engine.methods import Found, HeapMethod, listing
from misere._rules.base import Rules


class Searched(HeapMethod):
    """One position, whose outcome a search has found. Each of its moves is tried with `decide`."""

    name = "search"

    def __init__(
        self, rules: Rules, lost: bool, decide: Callable[[Sequence[int]], Work[bool]]
    ) -> None:
        super().__init__(rules)
        self._lost = lost
        self._decide = decide

    def loses(self, heaps: Sequence[int]) -> bool:
        return self._lost

    def reason(self, heaps: Sequence[int]) -> Reason:
        return BySearch()

    def _move_finder(self, heaps: Sequence[int], found: Found) -> Callable[[int, bool], Work[bool]]:
        def find(index: int, split: bool) -> Work[bool]:
            any_found = False
            for leaves in self.rules._leaves(heaps[index], split=split):
                if (yield from self._decide((*heaps[:index], *leaves, *heaps[index + 1 :]))):
                    found(index, leaves)
                    any_found = True
                yield 10, listing(heaps[index])
            return any_found

        return find

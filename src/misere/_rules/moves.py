"""Moves in a position of several heaps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from misere._core.errors import IllegalMoveError, abbreviate
from misere._core.numbers import Leaves, as_sum, brief
from misere._rules.base import Rules


def all_moves(rules: Rules, heaps: Sequence[int]) -> Iterator[tuple[int, Leaves]]:
    """Lazily list each index and what may be left there. Moves that do not split come first."""
    for split in (False, True):
        for index, heap in enumerate(heaps):
            for leaves in rules._leaves(heap, split=split):
                yield index, leaves


def check_move(rules: Rules, heap: int, leaves: Leaves) -> None:
    """Raise IllegalMoveError, with the reason, unless a heap may become these."""
    if objection := rules._objection(heap, tuple(sorted(leaves))):
        raise IllegalMoveError(
            f"{brief(heap)} cannot become {abbreviate(as_sum(leaves), 80)} "
            f"in {abbreviate(str(rules))}: {objection}"
        )

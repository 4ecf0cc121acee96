"""Moves in a position of several heaps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from misere._core.errors import IllegalMoveError, abbreviate, quote
from misere._core.numbers import Leaves, as_sum, brief
from misere._rules.base import Rules


def all_moves(rules: Rules, heaps: Sequence[int]) -> Iterator[tuple[int, Leaves]]:
    """Lazily list each index and what may be left there. Moves that do not split come first."""
    for split in (False, True):
        for index, heap in enumerate(heaps):
            for leaves in rules._leaves(heap, split=split):
                yield index, leaves


def has_move(rules: Rules, heaps: Sequence[int]) -> bool:
    return any(all_moves(rules, heaps))


def after(rules: Rules, heaps: Sequence[int], index: int, leaves: Leaves) -> tuple[int, ...]:
    """Return the heaps after a move, or raise IllegalMoveError with the reason."""
    if not 0 <= index < len(heaps):
        count = f"{len(heaps):,} heap{'s' * (len(heaps) != 1)}"
        raise IllegalMoveError(f"there is no index {quote(index)} among {count}")
    if objection := rules._objection(heaps[index], tuple(sorted(leaves))):
        raise IllegalMoveError(
            f"{brief(heaps[index])} cannot become {abbreviate(as_sum(leaves), 80)} "
            f"in {abbreviate(str(rules))}: {objection}"
        )
    return (*heaps[:index], *leaves, *heaps[index + 1 :])

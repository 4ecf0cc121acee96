"""Moves in a position of several heaps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from misere._errors import IllegalMoveError, abbreviate
from misere._heaps import as_sum, brief
from misere._rules.base import Leaves, Rules
from misere._rules.coded import CodedRules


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
    if not rules._allows(heaps[index], tuple(sorted(leaves))):
        raise IllegalMoveError(
            f"{brief(heaps[index])} cannot become {abbreviate(as_sum(leaves), 80)} "
            f"in {abbreviate(str(rules))}: {_objection(rules, heaps[index], leaves)}"
        )
    return (*heaps[:index], *leaves, *heaps[index + 1 :])


def _objection(rules: Rules, heap: int, leaves: Leaves) -> str:
    if not isinstance(rules, CodedRules):
        return "the function does not list that option"
    take = heap - sum(leaves)
    if take < 0:
        return "that is more than there was"
    if len(leaves) > 1 and not rules.splits:
        return "no move splits a heap"
    if len(leaves) > 2:
        return "a move leaves at most two heaps"
    digit = rules.digit(take)
    if not digit:
        return f"no move takes {brief(take)}" if take else "a move must take something"
    if digit >> len(leaves) & 1:
        return "the two parts must differ"
    return f"taking {brief(take)} must leave {what_may_be_left(digit)}"


def what_may_be_left(digit: int) -> str:
    shapes = ("nothing", "one heap", "two heaps")
    return " or ".join(shape for bit, shape in enumerate(shapes) if digit >> bit & 1)

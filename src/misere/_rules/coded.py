"""The rules that a code describes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from misere._core.errors import abbreviate
from misere._core.numbers import Leaves, brief
from misere._rules.base import Rules
from misere._rules.code import NOTHING, ONE_HEAP, TWO_HEAPS, Code
from misere._rules.formulas import FORMULAS

NAMED_CODES = {
    "apples": "0.[7]",
    "nim": "0.[3]",
    "lasker": "4.[3]",
    "kayles": "0.77",
    "dawsons-kayles": "0.07",
    "dawsons-chess": "0.137",
    "officers": "0.6",
}

_MOVES = {
    "apples": "takes any run of apples from one row, which may split it",
    "nim": "takes any number from one heap",
    "lasker": "takes any number from one heap, or splits a heap in two",
    "kayles": "takes one, or two side by side, from anywhere in one heap",
    "grundy": "splits one heap into two unequal heaps",
}


class CodedRules(Rules):
    """They print as `name`, if the user gave one."""

    _code: Code

    def __init__(self, code: Code, name: str = "") -> None:
        self._code = code
        self._code_text = str(code)
        self._name = name
        self._known_as = next(
            (known for known, text in NAMED_CODES.items() if text == self._code_text),
            self._code_text,
        )
        self._formula = FORMULAS.get(self._known_as)
        if self._known_as == "apples":
            self._noun, self._last_move = "row", "takes the last apple"

    def _leaves(self, heap: int, *, split: bool) -> Iterator[Leaves]:
        code = self._code
        if split:
            for take in code.takes(heap, TWO_HEAPS):
                rest = heap - take
                for part in range(1, code.last_split(rest) + 1):
                    yield part, rest - part
        else:
            for take in code.takes(heap - 1, ONE_HEAP):
                yield (heap - take,)
            if code.digit(heap) & NOTHING:
                yield ()

    def _objection(self, heap: int, leaves: Leaves) -> str | None:
        code, take = self._code, heap - sum(leaves)
        if take < 0:
            return "that is more than there was"
        if len(leaves) > 1 and not code.splits:
            return "no move splits a heap"
        if len(leaves) > 2:
            return "a move leaves at most two heaps"
        digit = code.digit(take)
        if not digit:
            return f"no move takes {brief(take)}" if take else "a move must take something"
        if not digit >> len(leaves) & 1:
            return f"taking {brief(take)} must leave {_what_may_be_left(digit)}"
        if code.unequal and len(set(leaves)) < len(leaves):
            return "the two parts must differ"
        return None

    def _in_words(self) -> str:
        code = self._code
        if self._known_as in _MOVES:
            return f"A move {_MOVES[self._known_as]}."
        if code.runs:
            amounts = abbreviate(self._code_text.removeprefix("sub:"), 56)
            return f"A move takes one of these amounts from one heap: {amounts}."
        takes = list(islice(code.takes(len(code.head) + 7 * len(code.cycle)), 7))
        kinds = [f"take {take} and leave {_what_may_be_left(code.digit(take))}" for take in takes]
        more = "; and so on, by the code" if len(takes) > 6 else ""
        return f"In one heap, a move may: {'; '.join(kinds[:6]) or 'do nothing at all'}{more}."

    def _identity(self) -> object:
        return self._code_text

    def __str__(self) -> str:
        return self._name or self._code_text


def _what_may_be_left(digit: int) -> str:
    shapes = ("nothing", "one heap", "two heaps")
    return " or ".join(shape for bit, shape in enumerate(shapes) if digit >> bit & 1)

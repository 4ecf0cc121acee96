"""A game beside which two different forms have different outcomes, by Conway's construction.

The functions call each other as deep as the forms go. So each is a generator, which yields the
call that it needs, as `(function, *arguments)`, and is sent the result.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import Any, TypeVar

from misere._core.memory import MemoryAccount
from misere._core.work import Work
from misere._engine.forms.ledger import BYTES_PER_ENTRY, BYTES_PER_FORM, Ledger
from misere._engine.forms.nodes import Node, nim, simplest

Result = TypeVar("Result")
Call = tuple[Any, ...]
Calls = Generator[Call, Any, Result]
Told = tuple[Node, Node]
"""A distinguisher, and that one of two forms which is P beside it. The other is N."""

_BUILDING = "building a distinguisher"
_BATCH = 256
_BYTES_PER_CALL = 600


def distinguisher(g: Node, h: Node, memory: MemoryAccount) -> Work[Node]:
    builder = _Builder(Ledger(memory))
    told: Told = yield from builder.run((builder.tell, g, h), _BUILDING)
    found, loser = told
    for form in (g, h):
        lost = yield from builder.run((_loses, form, found), "checking a distinguisher")
        if lost != (form is loser):
            raise AssertionError("a distinguisher failed its check")
    return found


class _Builder:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def run(self, first: Call, doing: str) -> Work[Any]:
        """Return the result of a call. Each call that it leads to is made once."""
        known: dict[Call, Any] = {}
        stack, result = [(first, first[0](*first[1:]))], None
        while True:
            for _ in range(_BATCH):
                try:
                    call = stack[-1][1].send(result)
                except StopIteration as done:
                    result = known[stack.pop()[0]] = done.value
                    if not stack:
                        return result
                else:
                    if (result := known.get(call)) is None:
                        stack.append((call, call[0](*call[1:])))
            scratch = 2 * BYTES_PER_ENTRY * len(known) + _BYTES_PER_CALL * len(stack)
            self._ledger.settle(doing, scratch)
            yield 3 * _BATCH, doing

    def tell(self, g: Node, h: Node) -> Calls[Told]:
        if g.misere_value != h.misere_value:
            loser = g if g.misere_value < h.misere_value else h
            return nim(loser.misere_value), loser
        choices = []
        for winner, loser in ((g, h), (h, g)):
            shared = set(loser.options())
            choices += [
                (option, loser)
                for option in winner.options()
                if option not in shared and not option.has_option(loser)
            ]
        option, loser = min(choices, key=_promise)
        return (yield self._link, option, loser), loser

    def _link(self, a: Node, b: Node) -> Calls[Node]:
        """Return T with a + T and b + T both P. Neither form may be an option of the other."""
        if a.misere_value == b.misere_value:
            return nim(a.misere_value)
        options = []
        for form, other in ((a, b), (b, a)):
            self._ledger.settle(_BUILDING, 2 * BYTES_PER_FORM * (form.heap or 0))
            for option in form.options():
                options.append((yield self._p_and_n, option, other))
        return self._ledger.keep(simplest(options))

    def _p_and_n(self, g: Node, h: Node) -> Calls[Node]:
        """Return T with g + T a P-position and h + T an N-position."""
        if g.misere_value != h.misere_value:
            return self._ledger.keep(nim(g.misere_value))
        told: Told = yield self.tell, g, h
        found, loser = told
        if loser is g:
            return found
        options = [found]
        for option in g.options():
            options.append((yield self._mate, option))
        return self._ledger.keep(simplest(options))

    def _mate(self, g: Node) -> Calls[Node]:
        """Return T with g + T a P-position."""
        if g.heap is not None:
            return self._ledger.keep(nim(g.misere_value))
        options = []
        for option in g.listed:
            options.append((yield self._mate, option))
        return self._ledger.keep(simplest(options))


def _promise(choice: tuple[Node, Node]) -> tuple[bool, int]:
    """Prefer an option that a Nim heap links to the other form, and then an early one."""
    option, loser = choice
    return option.misere_value != loser.misere_value, option.birthday


def _loses(a: Node, b: Node) -> Calls[bool]:
    """Search a + b. Beside a Nim heap, a form is P exactly if the heap is its misère value."""
    if a.heap is not None:
        return a.heap == b.misere_value
    if b.heap is not None:
        return b.heap == a.misere_value
    for option in a.listed:
        if (yield _loses, option, b):
            return False
    for option in b.listed:
        if (yield _loses, a, option):
            return False
    return True

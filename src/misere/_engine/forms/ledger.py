"""Forms belong to no game, so each piece of work answers for those that it keeps alive."""

from __future__ import annotations

from misere._core.memory import Holding, MemoryAccount
from misere._engine.forms.nodes import Node

BYTES_PER_FORM = 700
BYTES_PER_ENTRY = 120
"""For one entry of a table, or of a stack."""


class Ledger:
    def __init__(self, memory: MemoryAccount) -> None:
        self._memory = memory
        self._held = Holding(memory)
        self._kept: set[Node] = set()
        self._size = 0

    def keep(self, form: Node) -> Node:
        """Count a form, if it is new, and one entry that refers to it."""
        if form not in self._kept:
            self._kept.add(form)
            self._size += BYTES_PER_FORM + 8 * len(form.listed) + len(form.digest) * 3
        self._size += BYTES_PER_ENTRY
        return form

    def settle(self, doing: str, scratch: int = 0) -> None:
        """Raise unless all that is kept fits, with `scratch` bytes to spare."""
        self._held.set(self._size, doing)
        self._memory.require(scratch, doing)

    def clear(self) -> None:
        self._kept.clear()
        self._size = 0
        self._held.release()

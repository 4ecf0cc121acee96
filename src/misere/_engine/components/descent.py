"""Depth-first search with no recursion: one question's stack of frames, and what it may read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from misere._core.memory import Holding, MemoryAccount
from misere._core.work import Work
from misere._engine.components.graph import BATCH, ComponentGraph, unpacked
from misere._engine.components.nodes_kernel import Node

Frame = Iterator[Any]
"""Proves one fact, and stores it. It yields None to pause, or a `Call` for a fact that it needs."""

Call = tuple[Frame, Node, Any, int]
"""A frame; the node that was moved in, and the option taken, to get there; its extra bytes."""

_FRAME_BYTES = 900
_TRUST_AFTER = 300  # Components that must run out of options before a generator is read ahead.
_FIRST_CHECK = 1 << 15
_STEP = 40
_NO_NODE = Node(None, 0, 0)


class Descent:
    def __init__(self, graph: ComponentGraph, memory: MemoryAccount) -> None:
        self.graph = graph
        self._memory = memory
        self._trust_at = 0 if graph.rules.is_built_in else graph.exhausted + _TRUST_AFTER

    def reads_ahead(self) -> bool:
        return self.graph.exhausted >= self._trust_at

    def read(self, node: Node, number: int) -> bool:
        """Fetch options if that one is missing, or it pays to read ahead. Say whether it did."""
        listing = node.listing
        if listing is not None and listing.ended:
            return False
        known = 0 if listing is None else len(listing.options)
        if self.graph.exhausted < self._trust_at:
            if number < known:
                return False
            self.graph.fetch(node, 1, needed=True)
        elif number >= known:
            self.graph.fetch(node, max(BATCH // 4, min(known, 8 * BATCH)), needed=True)
        else:
            return number + 2 * BATCH > known and self.graph.fetch(node, BATCH // 4, needed=False)
        return True

    def run(self, first: Frame) -> Work[None]:
        graph, numbering = self.graph, self.graph.numbering
        stack: list[Call] = [(first, _NO_NODE, (), 0)]
        size, reserved, next_check = 0, 0, _FIRST_CHECK
        charged = numbering.effort
        with Holding(self._memory) as held:
            while stack:
                call: Any = next(stack[-1][0], stack)
                if call is stack:
                    size -= _FRAME_BYTES + stack.pop()[3]
                elif call is not None:
                    stack.append(call)
                    size += _FRAME_BYTES + call[3]
                    numbering.effort += 4
                    if size > next_check:
                        next_check = 2 * size
                        self._refuse_cycles(stack)
                    if size > reserved:
                        reserved = size + _FIRST_CHECK
                        graph.hold(held, reserved, call[1])
                if call is None or numbering.effort - charged > _STEP:
                    yield 1 + numbering.effort - charged, "searching"
                    charged = numbering.effort

    def _refuse_cycles(self, stack: list[Call]) -> None:
        """Raise if the moves on the stack form a cycle, as they must if they never end."""
        leads_to: dict[Node, list[Node]] = {}
        movers = {call[1] for call in stack}
        for _, node, option, _ in stack:
            if onward := [part for part in unpacked(option) if part in movers]:
                leads_to.setdefault(node, []).extend(onward)
        for start in list(leads_to):
            path = {start: None}
            while path:
                last = next(reversed(path))
                if not leads_to.get(last):
                    path.popitem()
                elif (part := leads_to[last].pop()) in path:
                    numbers = [node.number for node in path]
                    raise self.graph.cycle_error(numbers[numbers.index(part.number) :])
                else:
                    path[part] = None

"""Depth-first search with no recursion: one question's stack of frames, and what it may read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from misere._core.errors import RulesError
from misere._core.memory import Holding, MemoryAccount
from misere._core.work import Work
from misere._engine.components.graph import BATCH, ComponentGraph, unpacked
from misere._engine.components.nodes_kernel import Node
from misere._engine.components.scan_kernel import WINS, Hunt

Frame = Iterator[Any]
"""Proves one fact, and stores it. It yields None to pause, or a `Call` for a fact that it needs."""

Call = tuple[Frame, Node, Any, int]
"""A frame; the node that was moved in, and the option taken, to get there; its extra bytes."""

_FRAME_BYTES = 1500
_TRUST_AFTER = 300  # Components that must run out of options before a generator is read ahead.
_FIRST_CHECK = 1 << 15
_STEP = 40  # The effort after which it pauses, even if no frame has asked to.
_NO_NODE = Node(None, 0, 0)


class Descent:
    """Runs frames, and decides how far ahead to read options and in what order to try them."""

    def __init__(self, graph: ComponentGraph, memory: MemoryAccount) -> None:
        self.graph = graph
        self._memory = memory
        self._trust_at = 0 if graph.rules.is_built_in else graph.exhausted + _TRUST_AFTER
        self._batch = BATCH if graph.in_parts else 4  # `parts` is often the slow part.
        self._reorders = not graph.rules.definition.search_moves

    def reads_ahead(self) -> bool:
        return self.graph.exhausted >= self._trust_at

    def read(self, node: Node, number: int, hunt: Hunt | None = None) -> bool:
        """Fetch options if that one is missing, or it pays to read ahead. Say whether it did."""
        listing = self.graph.listing(node)
        if listing.ended:
            return False
        known, ahead = len(listing.options), self.reads_ahead()
        if hunt:
            hunt.lazy = not ahead
        if number < known:
            return (
                ahead
                and known < number + 2 * BATCH
                and self.graph.fetch(node, self._batch, hunt, needed=False)
            )
        count = max(self._batch, min(known, 8 * self._batch))
        if not ahead and not (hunt and self.graph.in_parts):
            count = 1
        self.graph.fetch(node, count, hunt, needed=True)
        return True

    def tries(self, node: Node, hunt: Hunt) -> Iterator[Any]:
        """Yield each open option to be searched, None to pause, and WINS if one is known to win."""
        listing = self.graph.listing(node)
        number = 0  # All before it have failed. The first is tried first, whatever its weight.
        tried: set[int] = set()
        while (number := hunt.next_open(listing, number)) != WINS:
            if not listing.ended and self.read(node, number, hunt):
                yield None
            elif number == len(listing.options):
                return
            elif number and self._reorders and hunt.lightest not in tried and self.reads_ahead():
                tried.add(hunt.lightest)
                yield listing.options[hunt.lightest]
            else:
                yield listing.options[number]
                number += 1
        yield WINS

    def run(self, first: Frame) -> Work[None]:
        """Run a frame to its end, with all that it calls."""
        graph, table = self.graph, self.graph.table
        stack: list[Call] = [(first, _NO_NODE, (), 0)]
        size, reserved, next_check = 0, 0, _FIRST_CHECK
        charged = table.effort
        with Holding(self._memory) as held:
            while stack:
                call: Any = next(stack[-1][0], stack)
                if call is stack:
                    size -= _FRAME_BYTES + stack.pop()[3]
                elif call is not None:
                    stack.append(call)
                    size += _FRAME_BYTES + call[3]
                    table.effort += 4
                    if size > next_check:
                        next_check = 2 * size
                        self._refuse_cycles(stack)
                    if size > reserved:
                        reserved = size + _FIRST_CHECK
                        graph.hold(held, reserved, call[1])
                if call is None or table.effort - charged > _STEP:
                    yield 1 + table.effort - charged, "searching"
                    charged = table.effort

    def cycle_error(self, path: Iterable[Node], again: Node) -> RulesError:
        numbers = [node.number for node in path]
        return self.graph.cycle_error(numbers[numbers.index(again.number) :])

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
                    raise self.cycle_error(path, part)
                else:
                    path[part] = None

"""Misère outcomes, by search over whole sums, in which small parts give way to Nim heaps."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

from misere._engine.components.descent import Descent, Frame
from misere._engine.components.graph import BATCH
from misere._engine.components.nodes_kernel import Listing, Node
from misere._engine.components.scan_kernel import NOT_NIM, WINS, LossHunt, Position, Sums

_WIDE = 24  # A sum of more parts is hopeless unless they are Nim heaps.
_SMALL, _SMALL_IF_WIDE = 12, 400  # The most options of a node that is explored unasked.
_STEPS_PER_OPTION = 32
_POSITION_BYTES = 150


class MiserePlay:
    """The frames of one question. What they prove is kept in `sums`, and in the nodes."""

    def __init__(self, descent: Descent, sums: Sums) -> None:
        self._descent = descent
        self._graph = descent.graph
        self._sums = sums

    def decide(self, position: Position) -> Frame:
        """Find and store the outcome of a position that is not of Nim heaps alone."""
        sums = self._sums
        yield from self._simplify(position)
        simpler = sums.position(position, ())
        lost = sums.outcome(simpler)
        if lost is None:
            lost = not (yield from self._has_winning_move(simpler))
            for part in simpler:
                if part.nim == -1:
                    sums.classify(part)
            self._store(simpler, lost)
        if simpler != position:
            self._store(position, lost)

    def _store(self, position: Position, lost: bool) -> None:
        self._graph.reserve(position[0])
        self._graph.table.bytes += _POSITION_BYTES + 8 * len(position)
        self._sums.lost[position] = lost

    def _simplify(self, position: Position) -> Frame:
        """Find the parts that are dead, and those that are easily shown to be Nim heaps."""
        wide = len(position) > _WIDE
        for part in reversed(position):
            if part.nim == -1:
                while not (part.listing and (part.listing.options or part.listing.ended)):
                    self._descent.read(part, 0)
                    yield None
                beside_larger = part is not position[0] and self._descent.reads_ahead()
                if self._sums.classify(part) and (wide or beside_larger):
                    yield from self._explore(part, _SMALL_IF_WIDE if wide else _SMALL)

    def _explore(self, root: Node, most_options: int) -> Frame:
        """Classify a part if it is small. Otherwise give it up, and leave any fault for later."""
        pending = [root]
        for _ in range(_STEPS_PER_OPTION * most_options):
            node = pending[-1]
            obstacle = self._sums.classify(node) if node.nim == -1 else None
            if obstacle is None:
                pending.pop()
                if not pending:
                    return
            elif node.listing and len(node.listing.options) > most_options:
                break
            elif not (node.listing and node.listing.ended):
                if not self._graph.fetch(node, BATCH // 2, needed=False):
                    break
                yield None
            else:
                pending.append(obstacle)
        root.nim = NOT_NIM

    def _has_winning_move(self, position: Position) -> Generator[Any, None, bool]:
        sums = self._sums
        places = [
            place for place, part in enumerate(position) if not place or part != position[place - 1]
        ]
        for part in position:
            if part.listing is None:
                self._list_heap(part)
        for place in places[1:_WIDE]:
            rest = position[:place] + position[place + 1 :]
            if LossHunt(sums, rest).next_open(position[place].listing, 0) == WINS:
                return True
        for place in places:
            part, rest = position[place], position[:place] + position[place + 1 :]
            for option in self._descent.tries(part, LossHunt(sums, rest)):
                if option is None:
                    yield None
                elif option == WINS:
                    return True
                else:
                    child = sums.position(rest, option)
                    # Nim heaps are on no cycle, and have no component to show.
                    move = (part, option) if part.number >= 0 else (position[0], ())
                    yield self.decide(child), *move, 32 * len(child)
                    if sums.outcome(child):
                        return True
        return False

    def _list_heap(self, heap: Node) -> None:
        listing = Listing(True)
        listing.options.extend([(), *map(self._sums.heap, range(1, heap.nim))])
        listing.ended = True
        self._graph.table.bytes += 300 + 8 * heap.nim
        heap.listing = listing

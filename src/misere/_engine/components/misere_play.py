"""Misère outcomes, by search over whole sums, in which small parts give way to Nim heaps."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

from misere._engine.components.descent import Descent, Frame
from misere._engine.components.graph import BATCH
from misere._engine.components.nodes_kernel import Listing, Node
from misere._engine.components.scan_kernel import NOT_NIM, WON, Position, Sums

_WIDE = 24  # A sum of more parts is hopeless unless they are Nim heaps.
_FEW_OPTIONS = 12
_TRIALS = 400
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
        self._graph.numbering.bytes += _POSITION_BYTES + 8 * len(position)
        self._sums.lost[position] = lost

    def _simplify(self, position: Position) -> Frame:
        """Find the parts that are dead, and those that are easily shown to be Nim heaps."""
        wide = len(position) > _WIDE
        for place, part in enumerate(position):
            if part.nim == -1:
                while not (part.listing and (part.listing.options or part.listing.ended)):
                    self._descent.read(part, 0)
                    yield None
                if self._sums.classify(part) and place and (wide or self._descent.reads_ahead()):
                    yield from self._explore(part, _TRIALS if wide else _FEW_OPTIONS)

    def _explore(self, root: Node, most_options: int) -> Frame:
        """Classify a part if it is small. Otherwise give it up, and leave any fault for later."""
        pending = [root]
        for _ in range(_TRIALS * most_options // _FEW_OPTIONS):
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
            if sums.next_open(rest, position[place].listing, 0) == WON:
                return True
        for place in places:
            part, rest = position[place], position[:place] + position[place + 1 :]
            listing, number = part.listing, 0
            while True:
                number = sums.next_open(rest, listing, number)
                if number == WON:
                    return True
                if self._descent.read(part, number):
                    yield None
                elif number == len(listing.options):
                    break
                else:
                    option = listing.options[number]
                    child = sums.position(rest, option)
                    mover = part if part.number >= 0 else position[0]
                    moved = option if part.number >= 0 else ()
                    yield self.decide(child), mover, moved, 32 * len(child)
                    if sums.outcome(child):
                        return True
                    number += 1
        return False

    def _list_heap(self, heap: Node) -> None:
        listing = Listing(True)
        listing.options.extend([(), *map(self._sums.heap, range(1, heap.nim))])
        listing.ended = True
        self._graph.numbering.bytes += 300 + 8 * heap.nim
        heap.listing = listing

"""Grundy values by Lemoine and Viennot's couples: does this node have the value k?"""

from __future__ import annotations

from collections.abc import Generator
from operator import attrgetter
from typing import Any

from misere._engine.components.descent import Descent, Frame
from misere._engine.components.graph import unpacked
from misere._engine.components.nodes_kernel import Node
from misere._engine.components.scan_kernel import WINS, ValueHunt, next_unvalued
from misere._engine.mex import mex

COUPLES = 8
"""From this value on, one mex costs less than a question for each value."""

ANY = -1
_WEIGHT = attrgetter("weight")


class NormalPlay:
    """The frames of one question. What they prove is kept in the nodes."""

    def __init__(self, descent: Descent) -> None:
        self._descent = descent
        self._table = descent.graph.table
        self._path: dict[Node, None] = {}

    def value_of_sum(self, option: Any, wanted: int) -> Generator[Any, None, int]:
        """Return the Grundy value of a sum, or -1 once it is known not to be the one `wanted`."""
        total = 0
        unknown: dict[Node, None] = {}
        for part in unpacked(option):
            if part in self._path:
                raise self._descent.cycle_error(self._path, part)
            if part.value >= 0:
                total ^= part.value
            elif part in unknown:
                del unknown[part]
                self._descent.graph.probe(part)
            else:
                unknown[part] = None
        parts = sorted(unknown, key=_WEIGHT) if len(unknown) > 1 else list(unknown)
        self._table.effort += len(parts)
        for part in parts:
            if part.value < 0:
                asked = wanted ^ total if wanted != ANY and part is parts[-1] else ANY
                yield self._settle(part, asked), part, (), 60 * len(parts)
                if part.value < 0:
                    return -1
            total ^= part.value
        return total

    def _settle(self, node: Node, asked: int) -> Frame:
        """Find a node's value, or only that it is not the one `asked`."""
        if node.value >= 0:
            return
        self._path[node] = None
        small = asked != ANY and asked < COUPLES
        if not (small and (yield from self._has_option(node, asked))):
            for value in range(COUPLES if small or asked == ANY else 0):
                if node.excluded >> value & 1:
                    continue
                if value == asked or not (yield from self._has_option(node, value)):
                    node.value = value
                    break
            else:
                yield from self._mex(node, asked)
        del self._path[node]

    def _has_option(self, node: Node, value: int) -> Generator[Any, None, bool]:
        for option in self._descent.tries(node, ValueHunt(self._table, node, value)):
            if option is None:
                yield None
            elif option == WINS:
                break
            elif type(option) is tuple or option in self._path:
                if (yield from self.value_of_sum(option, value)) == value:
                    break
            else:  # The common case, with one frame less.
                yield self._settle(option, value), option, (), 0
                if option.value == value:
                    break
        else:
            return False
        node.excluded |= 1 << value
        return True

    def _mex(self, node: Node, asked: int) -> Frame:
        values: set[int] = set()
        number = 0
        while asked not in values:
            if node.listing is None or number == len(node.listing.options):
                if not self._descent.read(node, number):
                    node.value = mex(values)
                    return
                yield None
            else:
                values.add((yield from self.value_of_sum(node.listing.options[number], ANY)))
                number += 1
            number = next_unvalued(self._table, node.listing, number, values)

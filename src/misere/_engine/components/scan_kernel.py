"""Looking through options for what is already proved."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from misere._engine.components.nodes_kernel import Listing, Node, Numbering

Position = tuple[Node, ...]
"""A misère sum: the heaviest part first, and Nim heaps last."""

_WINDOW = 96  # How far past the next open option a known win is looked for.
_WON, _NOT_NIM = -1, -2
WON, NOT_NIM = _WON, _NOT_NIM  # Compiled, the private names are C variables.
_RANK = attrgetter("weight", "number")


def next_open(numbering: Numbering, node: Node, value: int, start: int) -> int:
    """Return the first option from `start` that may have a Grundy value, or WON if one has it."""
    listing = node.listing
    if listing is None:
        return start
    options = listing.options
    stop = found = len(options)
    number, visits = start, 0
    while number < stop:
        option = options[number]
        total, unknown, last = 0, 0, node
        if type(option) is tuple:
            visits += len(option)
            for part in option:
                if part.value >= 0:
                    total ^= part.value
                elif unknown == 1 and part is last and part is not node:
                    unknown = 0
                else:
                    unknown, last = unknown + 1, part
        else:
            last = option
            if last.value >= 0:
                total = last.value
            else:
                unknown = 1
        if unknown == 0:
            if total < 31:
                node.excluded |= 1 << total
            if total == value:
                found = _WON
                break
        elif number < found:
            total ^= value
            if unknown > 1 or total >= 31 or not last.excluded >> total & 1:
                found, stop = number, min(stop, number + _WINDOW)
        number += 1
    numbering.effort += 1 + ((number - start + visits) >> 5)
    return found


def next_unvalued(numbering: Numbering, listing: Listing, start: int, values: set[int]) -> int:
    """Add the Grundy values of options to a set. Return the first whose value is unknown."""
    options = listing.options
    number = start
    while number < len(options):
        option = options[number]
        if type(option) is tuple:
            break
        part = option
        if part.value < 0:
            break
        values.add(part.value)
        number += 1
    numbering.effort += 1 + ((number - start) >> 5)
    return number


class Sums:
    """The misère outcomes of sums. `lost` holds those that have been decided."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering = numbering
        self.lost: dict[Position, bool] = {}
        self.heaps: dict[int, Node] = {}

    def heap(self, size: int) -> Node:
        """Return the node of a Nim heap. Its options are listed when they are needed."""
        node = self.heaps.get(size)
        if node is None:
            node = self.heaps[size] = Node(None, -size, -1.0 / size)
            node.nim = size
            self.numbering.bytes += 300
        return node

    def position(self, rest: Position, option: Any) -> Position:
        """Return a sum with no dead part, and with even Nim heaps but for at most one heap of 1."""
        parts: list[Node] = []
        odd = 0
        for part in rest + (option if type(option) is tuple else (option,)):
            if part.nim < 0:
                parts.append(part)
            else:
                odd ^= part.nim & 1
                if part.nim > 1:
                    parts.append(self.heap(part.nim - (part.nim & 1)))
        if len(parts) > 8:
            parts.sort(key=_RANK, reverse=True)
            self.numbering.effort += len(parts) >> 2
        else:
            for end in range(1, len(parts)):
                part, place = parts[end], end
                while place and _outranks(part, parts[place - 1]):
                    parts[place] = parts[place - 1]
                    place -= 1
                parts[place] = part
        if odd:
            parts.append(self.heap(1))
        return tuple(parts)

    def outcome(self, position: Position) -> bool | None:
        """Say whether the player to move loses, if that is known."""
        if len(position) == 0:
            return False
        part = position[0]
        if part.nim < 0 or part.number >= 0:
            return self.lost.get(position)
        if part.nim == 1:
            return True
        total = 0
        for part in position:
            total ^= part.nim
        return total == 0

    def next_open(self, rest: Position, listing: Listing, start: int) -> int:
        """Return the first undecided option from `start`, or WON if one is known to win."""
        options = listing.options
        stop = found = len(options)
        number = start
        while number < stop:
            lost = self.outcome(self.position(rest, options[number]))
            number += 1
            if lost:
                found = _WON
                break
            if lost is None and number <= found:
                found = number - 1
                stop = min(stop, found + _WINDOW // (1 + (len(rest) >> 4)))
        self.numbering.effort += 1 + ((number - start) * (2 + len(rest)) >> 4)
        return found

    def classify(self, node: Node) -> Node | None:
        """Set `nim` if the options so far settle it. If not, return a part that stands in the way.

        Options that are all Nim heaps, one of them 0 or 1, make the Nim heap of their mex.
        """
        listing = node.listing
        if listing is None or not listing.ended:
            return node
        sizes = set()
        self.numbering.effort += 1 + (len(listing.options) >> 4)
        for option in listing.options:
            total, large = 0, 0
            parts: Position = option if type(option) is tuple else (option,)
            for part in parts:
                if part.nim == -1:
                    return part
                total ^= part.nim
                large += part.nim > 1
                if part.nim == _NOT_NIM or large > 1:
                    node.nim = _NOT_NIM
                    return None
            sizes.add(total)
        total = 0
        while total in sizes:
            total += 1
        node.nim = total if total or 1 in sizes or not sizes else _NOT_NIM
        return None


def _outranks(first: Node, second: Node) -> bool:
    if first.weight != second.weight:
        return first.weight > second.weight
    return first.number > second.number

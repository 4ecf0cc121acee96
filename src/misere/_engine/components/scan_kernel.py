"""Looking through options for what is already proved."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from misere._engine.components.nodes_kernel import Goal, Listing, Node, NodeTable

Position = tuple[Node, ...]
"""A misère sum: the heaviest part first, and Nim heaps last."""

_WINDOW = 96  # How far past the next open option a known win is looked for.
_WINS, _FAILS, _OPEN, _NOT_NIM = -1, 0, 1, -2
WINS, NOT_NIM = _WINS, _NOT_NIM  # Compiled, the private names are C variables.
_RANK = attrgetter("weight", "number")


class Hunt(Goal):
    """A look for a winning option. An option is *open* if what is known does not decide it."""

    def __init__(self, table: NodeTable) -> None:
        self.table = table
        self.lazy = False
        self.lightest = 0
        self.weight = 0.0  # Of the last open option.
        self.visits = 0
        self.window = _WINDOW

    def verdict(self, option: Any) -> int:
        raise NotImplementedError

    def ends_batch(self, option: Any) -> bool:
        verdict = self.verdict(option)
        return verdict == _WINS or (self.lazy and verdict == _OPEN)

    def next_open(self, listing: Listing, start: int) -> int:
        """Return the first open option from `start`, or WINS. Set `lightest` to one near it."""
        options = listing.options
        stop = found = self.lightest = len(options)
        number, least = start, 0.0
        while number < stop:
            verdict = self.verdict(options[number])
            if verdict == _WINS:
                found = _WINS
                break
            if verdict == _OPEN and number < found:
                found, stop = number, min(stop, number + self.window)
                self.lightest, least = number, self.weight
            elif verdict == _OPEN and self.weight < least:
                self.lightest, least = number, self.weight
            number += 1
        self.table.effort += 1 + (self.visits >> 5)
        self.visits = 0
        return found


class ValueHunt(Hunt):
    """In normal play, an option wins if it has the Grundy value wanted."""

    def __init__(self, table: NodeTable, node: Node, value: int) -> None:
        Hunt.__init__(self, table)
        self.node = node
        self.value = value

    def verdict(self, option: Any) -> int:
        total, unknown, last = 0, 0, self.node
        self.visits += 1
        if type(option) is tuple:
            self.visits += len(option)
            self.weight = 0
            for part in option:
                if part.value >= 0:
                    total ^= part.value
                elif unknown == 1 and part is last and part is not self.node and part.listing:
                    unknown = 0  # Equal parts cancel, but only once their rules have been tried.
                else:
                    unknown, last = unknown + 1, part
                    self.weight += part.weight
        else:
            last = option
            if last.value >= 0:
                total = last.value
            else:
                unknown, self.weight = 1, last.weight
        if unknown == 0:
            if total < 31:
                self.node.excluded |= 1 << total
            return _WINS if total == self.value else _FAILS
        total ^= self.value
        return _FAILS if unknown == 1 and total < 31 and last.excluded >> total & 1 else _OPEN


class LossHunt(Hunt):
    """In misère play, an option wins if it loses beside the `rest` of the sum."""

    def __init__(self, sums: Sums, rest: Position) -> None:
        Hunt.__init__(self, sums.table)
        self.sums = sums
        self.rest = rest
        self.window = 1 + _WINDOW // (1 + (len(rest) >> 4))

    def verdict(self, option: Any) -> int:
        position = self.sums.position(self.rest, option)
        self.visits += 6 + 2 * len(position)
        lost = self.sums.outcome(position)
        if lost is not None:
            return _WINS if lost else _FAILS
        self.weight = 0
        for part in position:
            self.weight += part.weight
        return _OPEN


def next_unvalued(table: NodeTable, listing: Listing, start: int, values: set[int]) -> int:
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
    table.effort += 1 + ((number - start) >> 5)
    return number


class Sums:
    """The misère outcomes of sums. `lost` holds those that have been decided."""

    def __init__(self, table: NodeTable) -> None:
        self.table = table
        self.lost: dict[Position, bool] = {}
        self.heaps: dict[int, Node] = {}

    def heap(self, size: int) -> Node:
        """Return the node of a Nim heap. Its options are listed when they are needed."""
        node = self.heaps.get(size)
        if node is None:
            node = self.heaps[size] = Node(None, -size, -1.0 / size)
            node.nim = size
            self.table.bytes += 300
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
            self.table.effort += len(parts) >> 2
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

    def classify(self, node: Node) -> Node | None:
        """Set `nim` if the options so far settle it. If not, return a part that stands in the way.

        Options that are all Nim heaps, one of them 0 or 1, make the Nim heap of their mex.
        """
        listing = node.listing
        if listing is None or not listing.ended:
            return node
        sizes = set()
        self.table.effort += 1 + (len(listing.options) >> 4)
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

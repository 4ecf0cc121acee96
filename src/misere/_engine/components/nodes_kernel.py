"""Numbering components, and storing their options. `graph.py` calls this under its guard."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from sys import getsizeof
from typing import Any

from misere._rules.definition import Component, Components, Option

_MANY_PARTS = 1000  # A longer sum is numbered a piece at a time, as memory allows.
_SAMPLE, _DEPTH = 24, 3  # How much of a component is looked at to judge its size.
_BATCH_BYTES, _BATCH_EFFORT = 1 << 20, 4000
_DICT_ENTRY = 90  # At its worst, while the dict doubles.
_HEAVIEST = 1e200
_FIELDS = bytes(100)  # Stands in for an object's own dict.


class Node:
    """A component, and what has been proved of it. -1 stands for unknown.

    A stored sum of nodes is a tuple, but a sum of one is the bare node.
    """

    __slots__ = ("component", "excluded", "listing", "nim", "number", "parts", "value", "weight")

    def __init__(self, component: Component, number: int, weight: float) -> None:
        self.component = component
        self.number = number
        self.weight = weight  # A guess: the heavier, the harder to solve.
        self.listing: Any = None
        self.parts: Any = None
        self.value = -1
        self.excluded = 0  # Bit k is set if some option has Grundy value k.
        self.nim = -1  # The Nim heap that it equals in misère play.


class Listing:
    """The options of a node so far: `written` as `moves` gave them, and `options` in parts."""

    __slots__ = (
        "at_hand", "drained", "ended", "error", "keyed", "large", "names", "options", "source",
        "written",
    )  # fmt: skip

    def __init__(self, in_parts: bool) -> None:
        self.written: list[Any] = []
        self.options: list[Any] = self.written if in_parts else []
        self.names: Any = None
        self.source: Any = None  # Gives the rest.
        self.large: Any = None  # The next option and its name, if it has many parts.
        self.at_hand = False  # The source is a list or the like, so it cannot hang.
        self.keyed = False  # It gives the items of a dict.
        self.error: Any = None  # What comes in place of the next option.
        self.drained = False  # `written` is whole.
        self.ended = False  # And so is `options`.


class Goal:
    """What a search wants of an option."""

    def ends_batch(self, option: Any) -> bool:
        """Say whether the search must see this option before another is asked for."""
        return False


_NODE_BYTES = getsizeof(Node(None, 0, 0)) + _DICT_ENTRY + 16


class NodeTable:
    """A node for each component met. `bytes` and `effort` are running totals for the game."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.node_of: dict[Component, Node] = {}
        self.names: dict[object, object] = {}
        self.bytes = 0
        self.effort = 0
        self.weight = 0.0

    def node(self, component: Component) -> Node:
        node = self.node_of.get(component)
        if node is None:
            self.weight = 0
            size = self._measure(component, _DEPTH)
            node = Node(component, len(self.nodes), self.weight)
            self.bytes += _NODE_BYTES + size
            self.effort += 1 + (size >> 10)
            self.nodes.append(node)
            self.node_of[component] = node
        return node

    def sum_of(self, leaves: Components) -> Any:
        if len(leaves) == 0:
            return leaves
        if len(leaves) == 1:
            return self.node(leaves[0])
        self.bytes += 56 + 8 * len(leaves)
        self.effort += len(leaves) >> 2
        return tuple([self.node(leaf) for leaf in leaves])

    def take(
        self,
        listing: Listing,
        source: Iterator[Any],
        count: int,
        check: Callable[[Any], Components],
        goal: Goal | None,
    ) -> bool:
        """Store up to `count` options. Return whether the source ran out."""
        most_bytes, most_effort = self.bytes + _BATCH_BYTES, self.effort + _BATCH_EFFORT
        for leaves in source:
            name = None
            if listing.keyed:
                name, leaves = leaves
            if type(leaves) is Option:
                name, leaves = leaves.name, leaves.leaves
            if type(leaves) is list:
                leaves = tuple(leaves)
            if type(leaves) is not tuple or len(leaves) > _MANY_PARTS:
                leaves = check(leaves)
                if len(leaves) > _MANY_PARTS:
                    listing.large = name, leaves
                    return False
            try:
                option = self.sum_of(leaves)
            except TypeError:
                check(leaves)
                raise
            self.store(listing, name, option)
            count -= 1
            if count == 0 or self.bytes > most_bytes or self.effort > most_effort:
                return False
            if goal is not None and goal.ends_batch(option):
                return False
        return True

    def store(self, listing: Listing, name: object, option: Any) -> None:
        if name is not None or listing.keyed:
            self._name(listing, name)
        listing.written.append(option)
        self.bytes += 9
        self.effort += 1

    def _name(self, listing: Listing, name: object) -> None:
        """Store a move's name, as one copy for all the moves that have it."""
        before = len(self.names)
        known = self.names.setdefault(name, name)
        if type(known) is not type(name):  # 1 and True are equal, but are different names.
            known = name
        if len(self.names) > before:
            self.bytes += _DICT_ENTRY + self._measure(name, _DEPTH)
        if listing.names is None:
            listing.names = []
        names, number = listing.names, len(listing.written)
        while len(names) <= number:
            names.append(None)
        names[number] = "None" if name is None else known
        self.bytes += 9

    def _measure(self, thing: Any, depth: int) -> int:
        """Estimate the bytes that something takes, and add its weight to `weight`."""
        kind = type(thing)
        if kind is int:
            if -5 <= thing <= 256:  # Python shares these.
                self.weight += abs(thing)
                return 0
            self.weight += min(abs(thing), _HEAVIEST)
            return getsizeof(thing) + 4
        if kind is str or kind is bytes:
            self.weight += len(thing)
            return getsizeof(thing) + 8 if len(thing) > 1 else 0
        if thing is None or kind is bool:
            return 0
        size = 48 + 8 * len(thing) if kind is tuple else getsizeof(thing) + 8
        members = thing if kind is tuple else _members(thing)
        count = len(members)
        if count == 0 or depth == 0:
            self.weight += count
            return size
        before, inner, seen = self.weight, 0, 0
        unordered = isinstance(members, frozenset | set)
        sample = members
        if count > _SAMPLE:
            sample = islice(members, 0, None, count // _SAMPLE)
        for member in sample:
            # Sets within sets are commonly games given by their options, which others share.
            nested = unordered and type(member) is frozenset
            inner += self._measure(member, 0 if nested else depth - 1)
            seen += 1
        # The order of a set varies from run to run, and weights must not.
        self.weight = before + count + (0 if unordered else (self.weight - before) * count / seen)
        return size + inner * count // seen


def _members(thing: Any) -> Any:
    if isinstance(thing, tuple | frozenset | list | set):
        return thing
    if isinstance(thing, dict):
        return [*thing, *thing.values()]
    slots = [getattr(thing, name, None) for name in getattr(type(thing), "__slots__", ())]
    fields = getattr(thing, "__dict__", None)
    return [*slots, *fields.values(), _FIELDS] if type(fields) is dict else slots

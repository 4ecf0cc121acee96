"""Canonical forms, each of which exists once, so that equal games are the very same object."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from operator import attrgetter
from threading import RLock
from weakref import WeakValueDictionary

from misere._engine.mex import mex

LONGEST_COUNTED = 10**30
"""Lengths stop here. They can double each day, and would fill the memory of a deep form."""


class Node:
    """A canonical form. Only `nim` and `simplest` make one, and it never changes.

    A Nim heap has its size as `heap`, and lists no options. Any other form has None there, and its
    options are `listed`, the earliest born first.
    """

    __slots__ = (
        *("heap", "listed", "birthday", "misere_value", "largest_heap"),
        *("length", "digest", "rank", "__weakref__"),
    )

    def __init__(self, content: int | tuple[Node, ...]) -> None:
        if isinstance(content, int):
            self.heap: int | None = content
            self.listed: tuple[Node, ...] = ()
            self.birthday: int = content
            self.misere_value: int = content ^ (content < 2)
            self.largest_heap: int = content
            self.digest: bytes = b"%d," % content
            self.length: int = len(self.digest) - 1
        else:
            self.heap, self.listed = None, content
            self.birthday = content[-1].birthday + 1
            self.misere_value = mex({option.misere_value for option in content})
            self.largest_heap = max([option.largest_heap for option in content])
            digests = b"".join([option.digest for option in content])
            self.digest = blake2b(digests, digest_size=16).digest()
            length = sum([option.length for option in content]) + len(content) + 1
            self.length = min(length, LONGEST_COUNTED)
        # The digest makes the order the same in every run. Equality never rests on it.
        self.rank = self.birthday, self.length, self.digest, id(self)

    @property
    def width(self) -> int:
        """The number of options."""
        return self.heap or len(self.listed)

    def options(self) -> Iterator[Node]:
        return map(nim, range(self.heap)) if self.heap else iter(self.listed)

    def has_option(self, other: Node) -> bool:
        if self.heap is None:
            return other in self.listed
        return other.heap is not None and other.heap < self.heap


_alive: WeakValueDictionary[int | tuple[Node, ...], Node] = WeakValueDictionary()
_lock = RLock()


def _the_one(content: int | tuple[Node, ...]) -> Node:
    with _lock:
        node = _alive.get(content)
        if node is None:
            node = _alive[content] = Node(content)
        return node


def nim(heap: int) -> Node:
    return _the_one(heap)


def simplest(options: Iterable[Node]) -> Node:
    """Return the canonical form of the game that has these options."""
    ordered = tuple(sorted(set(options), key=attrgetter("rank")))
    # If the game equals a simpler one, that one's options are the earliest born of these.
    heap = next((n for n, option in enumerate(ordered) if option.heap != n), len(ordered))
    if heap == len(ordered):
        return nim(heap)
    may_be_a_heap = heap > 0 or any(option.misere_value == 0 for option in ordered)
    if may_be_a_heap and _all_reverse_to(candidate := nim(heap), ordered[heap:]):
        return candidate
    for candidate in ordered[-1].listed:
        shared = len(candidate.listed)
        if (
            0 < shared < len(ordered)
            and ordered[shared - 1] is candidate.listed[-1]
            and ordered[:shared] == candidate.listed
            and _all_reverse_to(candidate, ordered[shared:])
        ):
            return candidate
    return _the_one(ordered)


def _all_reverse_to(candidate: Node, others: tuple[Node, ...]) -> bool:
    return all(other.has_option(candidate) for other in others)


def leaves_first(root: Node) -> Iterator[Node]:
    """List each form that is written inside a form once, after its own options. `root` is last."""
    seen, stack = {root}, [(root, iter(root.listed))]
    while stack:
        for option in stack[-1][1]:
            if option not in seen:
                seen.add(option)
                stack.append((option, iter(option.listed)))
                break
        else:
            yield stack.pop()[0]

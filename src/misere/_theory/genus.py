"""The superscript of a genus: the misère Grundy values of G, G + 2, G + 2 + 2, ...

A superscript is written as short as it can be; its last two entries repeat for ever.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from math import isqrt, prod

from misere._errors import LimitExceeded
from misere._heaps import brief
from misere._limits import Limits
from misere._rules.base import Rules
from misere._theory.grundy import mex
from misere._theory.heap_graph import HeapGraph, Nodes
from misere._theory.quotient import QuotientBuilder
from misere._theory.universe import Universe

Superscript = tuple[int, ...]

_TOP = 255  # Grades are bytes.
_BYTES_PER_POSITION = 130


def _shortest(entries: list[int]) -> Superscript:
    while len(entries) > 2 and entries[-1] == entries[-3]:
        entries.pop()
    return tuple(entries)


def _entry(superscript: Superscript, twos: int) -> int:
    last = len(superscript) - 1
    return superscript[twos if twos <= last else last - (twos - last) % 2]


def nim_superscript(value: int) -> Superscript:
    """Return the superscript of any heap that obeys the anti-Nim rule: that of a Nim heap."""
    return _shortest([value ^ (value < 2), value ^ 2, value, value ^ 2])


class GenusByQuotient:
    """Reads superscripts from a quotient that fixes misère Grundy values and has the Nim heap 2.

    That quotient is finer than the misère quotient, and may be out of reach where the other is not.
    """

    def __init__(self, rules: Rules, limits: Limits) -> None:
        self._builder = QuotientBuilder(Universe(rules, limits, nim_heaps=2), limits, top=_TOP)

    def superscript(self, heap: int) -> Superscript:
        self._builder.reach(heap)
        quotient = self._builder.proved()
        elements = [quotient.element(2 + heap) if heap else 0]
        while len(elements) < 2 or elements[-2] not in elements[:-2]:
            elements.append(quotient.combine(elements[-1], quotient.element(2)))
        entries = [self._builder.grades[element] for element in elements]
        if _TOP in entries:
            raise LimitExceeded(f"a quotient holds misère Grundy values below {_TOP} only")
        return _shortest(entries)


class GenusByDefinition:
    """Finds the superscript of every position that a heap can reach.

    Nim heaps of 1 and 2 only xor and shift a superscript, so positions are kept without them, each
    as the product of one prime a node.
    """

    def __init__(self, graph: HeapGraph, limits: Limits) -> None:
        self._graph = graph
        self._limits = limits
        self._primes = [1]
        self._more_primes = _primes()
        # For each node, its options' keys, grouped by their counts of (ones, twos).
        self._options: list[dict[tuple[int, int], dict[int, Nodes]]] = [{}]
        self._known: dict[int, Superscript] = {1: nim_superscript(0)}
        self._by_options: dict[frozenset[tuple[Superscript, tuple[int, int]]], Superscript] = {}

    def superscript(self, heap: int) -> Superscript:
        nodes = self._graph.position([heap])
        doing = f"searching for the genus of heap {brief(heap)}"
        for node in range(len(self._options), len(self._graph.values)):
            self._limits.check(doing)
            self._primes.append(next(self._more_primes))
            groups: dict[tuple[int, int], dict[int, Nodes]] = {}
            for core, extras in map(self._split, self._graph.options(node)):
                groups.setdefault(extras, {})[self._key(core)] = core
            self._options.append(groups)
        core, extras = self._split(nodes)
        self._solve(core, doing)
        return _beside(self._known[self._key(core)], extras)

    def _split(self, nodes: Nodes) -> tuple[Nodes, tuple[int, int]]:
        (two,) = self._graph.nim_heaps.get(2, (0,))
        core = tuple(node for node in nodes if node not in (1, two))
        return core, (nodes.count(1), nodes.count(two))

    def _key(self, nodes: Nodes) -> int:
        return prod(map(self._primes.__getitem__, nodes))

    def _solve(self, root: Nodes, doing: str) -> None:
        known = self._known
        pending = [(self._key(root), root)]
        while pending:
            key, nodes = pending.pop()
            if key in known:
                continue
            self._limits.check(doing)
            if len(known) % 1024 == 0:
                held = len(known) + 2 * len(pending) + 30 * len(self._by_options)
                self._limits.reserve(self, _BYTES_PER_POSITION * held, doing)
            options = set()
            missing = []
            for node in set(nodes):
                others = key // self._primes[node]
                for extras, cores in self._options[node].items():
                    for found in set(map(known.get, map(others.__mul__, cores))):
                        if found:
                            options.add((found, extras))
                            continue
                        place = nodes.index(node)
                        rest = nodes[:place] + nodes[place + 1 :]
                        missing += [
                            (others * factor, rest + core)
                            for factor, core in cores.items()
                            if others * factor not in known
                        ]
            if missing:
                pending += [(key, nodes), *sorted(missing, reverse=True)]
            else:
                known[key] = self._from_options(frozenset(options))

    def _from_options(self, options: frozenset[tuple[Superscript, tuple[int, int]]]) -> Superscript:
        if options not in self._by_options:
            self._by_options[options] = _by_mex({_beside(*option) for option in options})
        return self._by_options[options]


def _beside(superscript: Superscript, extras: tuple[int, int]) -> Superscript:
    ones, twos = extras
    return _shortest([_entry(superscript, twos + more) ^ ones for more in range(len(superscript))])


def _by_mex(options: set[Superscript]) -> Superscript:
    """Stop once the options only alternate and an entry has come round again: all then repeats."""
    settled = max(map(len, options))
    entries: list[int] = []
    while len(entries) <= settled or entries[-1] != entries[-3]:
        reached = {_entry(option, len(entries)) for option in options}
        if entries:
            reached |= {entries[-1], entries[-1] ^ 1}
        entries.append(mex(reached))
    return _shortest(entries)


def _primes() -> Iterator[int]:
    return (n for n in count(2) if all(n % factor for factor in range(2, isqrt(n) + 1)))

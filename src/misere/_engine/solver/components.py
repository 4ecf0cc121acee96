"""The solver's choices for games on any components.

Cheapest first: a classic's closed form; a quotient that is already proved; then search. In misère
play a sum of several components lets a quotient take turns with the search.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from misere._core.numbers import Leaves
from misere._core.work import Work
from misere._engine.caches import Caches
from misere._engine.components.graph import ComponentGraph
from misere._engine.components.methods import (
    ClosedFormMethod,
    ComponentQuotient,
    ComponentsSearched,
    options_of,
)
from misere._engine.components.numbering import Numbering
from misere._engine.components.search import ComponentSearch
from misere._engine.methods import Method
from misere._engine.quotient.table import QuotientTable
from misere._engine.race import Race
from misere._engine.solver.heaps import Solver
from misere._rules.components import ComponentRules
from misere._rules.definition import Component, Components, Option

_LONG_SUM = 3  # Search is quick on fewer components, and looks at only what it must.
_MOST_PARTS_UNASKED = 5000


class ComponentSolver(Solver):
    """Whatever needs all that a position reaches, such as a genus, goes to a solver of heaps."""

    def __init__(self, rules: ComponentRules, caches: Caches, *, misere: bool) -> None:
        super().__init__(caches, misere=misere)
        self.own_rules = rules
        self._closed_form = rules.definition.closed_form
        self.graph = ComponentGraph(rules, caches.memory)
        self._component_search = ComponentSearch(self.graph, caches.memory)
        self._sum_race = Race(search_share=2, search_first=True)
        self._as_heaps: dict[object, tuple[Numbering, Solver]] = {}
        self._quotients: dict[object, ComponentQuotient] = {}

    def options(self, component: Component) -> Iterator[Option]:
        return options_of(self.own_rules, self.graph, component)

    def method(self, heaps: Sequence[Component]) -> Work[Method]:
        form = self._closed_form
        if form and (lost := form.loses(heaps, self.misere)) is not None:
            return ClosedFormMethod(self.own_rules, form, self.misere, lost)
        if self.misere:
            for quotient in self._quotients.values():
                if quotient.covers(heaps):
                    return quotient
            if len(heaps) >= _LONG_SUM:
                return (
                    yield from self._sum_race.run(self._by_quotient(heaps), self._search(heaps))
                )
        return (yield from self._search(heaps))

    def grundy(self, heaps: Sequence[Component]) -> Work[int]:
        if self._closed_form and (value_of := self._closed_form.grundy):
            nim_sum = 0
            for component in heaps:
                nim_sum ^= value_of(component)
            return nim_sum
        return (yield from self._component_search.grundy(heaps))

    def superscript(self, heaps: Sequence[Component]) -> Work[tuple[int, ...]]:
        solver, numbers = yield from self.numbered(heaps)
        return (yield from solver.superscript(numbers))

    def numbered(self, heaps: Sequence[Component]) -> Work[tuple[Solver, Sequence[int]]]:
        numbering, solver = self._heap_game("any")
        nodes = self._nodes(heaps)
        yield from numbering.reach(nodes)
        return solver, [numbering.heap_of[node] for node in nodes]

    def quotient_of(self, components: Components, to: int | None) -> Work[ComponentQuotient]:
        """Return the quotient of all that these can reach, or of just the first `to` parts."""
        numbering, solver = self._heap_game(components)
        yield from numbering.reach(self._nodes(components))
        saved = self._quotients.get("saved")
        if saved and numbering.nodes[: len(saved.numbering.nodes)] == saved.numbering.nodes:
            solver.adopt(saved.table)
        last = len(numbering.nodes) if to is None else min(to, len(numbering.nodes))
        found = ComponentQuotient(
            self.own_rules, self.graph, numbering, (yield from solver.quotient(last))
        )
        known = self._quotients.get(components)
        if not known or known.table.heap_map.count < found.table.heap_map.count:
            self._quotients[components] = found
        return found

    def parts_proved(self, components: Components) -> int:
        """Return how far the work of `quotient_of` has got."""
        return self._heap_game(components)[1].quotient_proved_to(None)

    def numbering_like(
        self, parts: Sequence[Component], options: list[set[Leaves]]
    ) -> Work[Numbering | None]:
        """Number some parts in the order given, if they then have exactly these options."""
        numbering = Numbering(self.graph, self.caches.memory)
        for heap, part in enumerate(parts, 1):
            nodes = self.graph.parts(part)
            if len(nodes) != 1 or nodes[0] in numbering.heap_of:
                return None
            own = yield from self.graph.options(nodes[0])
            if not all(node in numbering.heap_of for option in own for node in option):
                return None
            numbering.add(nodes[0], own)
            if set(numbering._options(heap)) != options[heap]:
                return None
            yield 10 + 2 * len(own), f"comparing the moves of component {heap:,}"
        return numbering

    def adopt_numbered(self, numbering: Numbering, table: QuotientTable) -> None:
        """Use a quotient of those parts that has been proved elsewhere."""
        self._quotients["saved"] = ComponentQuotient(self.own_rules, self.graph, numbering, table)

    def _nodes(self, components: Sequence[Component]) -> list[int]:
        return [node for component in components for node in self.graph.parts(component)]

    def _heap_game(self, purpose: object) -> tuple[Numbering, Solver]:
        """Each purpose has its own numbering, as a quotient must take in all earlier numbers."""
        if purpose not in self._as_heaps:
            numbering = Numbering(self.graph, self.caches.memory)
            solver = Solver(Caches(numbering, self.caches.memory), misere=True)
            self._as_heaps[purpose] = numbering, solver
        return self._as_heaps[purpose]

    def _by_quotient(self, components: Sequence[Component]) -> Work[Method]:
        numbering, solver = self._heap_game("sums")
        nodes = self._nodes(components)
        yield from numbering.reach(nodes, _MOST_PARTS_UNASKED)
        builder = solver.caches.quotients
        yield from builder.reach(max(map(numbering.heap_of.__getitem__, nodes), default=0))
        found = ComponentQuotient(self.own_rules, self.graph, numbering, builder.proved())
        self._quotients["sums"] = found
        return found

    def _search(self, heaps: Sequence[Component]) -> Work[Method]:
        lost = yield from self._component_search.loses(heaps, misere=self.misere)
        return ComponentsSearched(self.own_rules, self.graph, lost, self.loses)

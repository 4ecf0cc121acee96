"""The methods that decide a position of any components."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, count, takewhile

from misere._core.explanation import ByFormula, BySearch, Reason
from misere._core.work import Work
from misere._engine.components.graph import ComponentGraph
from misere._engine.components.numbering import Numbering
from misere._engine.methods import Found, Method
from misere._engine.quotient.table import QuotientTable
from misere._rules.components import ComponentRules
from misere._rules.definition import ClosedForm, Component, Components, Option

_LISTING = "listing the winning moves"


def options_of(
    rules: ComponentRules, graph: ComponentGraph, component: Component
) -> Iterator[Option]:
    """Lazily list a component's moves as its rules wrote them, without repeats."""
    if rules.is_built_in:
        listed = rules.listed(component)
    else:  # The graph remembers them, since a user's function is asked only once.
        listed = filter(None, takewhile(bool, (graph.move(component, k) for k in count())))
    seen: set[Option] = set()
    for option in listed:
        if option not in seen:
            if not rules.is_built_in or option.name is None:
                seen.add(option)
            yield option


class ClosedFormMethod(Method):
    """One position, which a classic's theorem has decided."""

    name = "formula"

    def __init__(self, rules: ComponentRules, form: ClosedForm, misere: bool, lost: bool) -> None:
        super().__init__(rules)
        self._form = form
        self._misere = misere
        self._lost = lost

    def loses(self, heaps: Sequence[Component]) -> bool:
        return self._lost

    def reason(self, heaps: Sequence[Component]) -> Reason:
        return ByFormula(tuple(self._form.reason(heaps, self._misere)))

    def find_winning_moves(self, heaps: Sequence[Component], found: Found) -> Work[None]:
        for move in () if self._lost else self._form.winning_moves(heaps, self._misere):
            if move:
                found(*move)
            yield 20 if move else 1000, _LISTING


class _TryingEachMove(Method):
    def __init__(self, rules: ComponentRules, graph: ComponentGraph) -> None:
        super().__init__(rules)
        self._own_rules = rules
        self._graph = graph

    def _try_moves(
        self,
        heaps: Sequence[Component],
        found: Found,
        leaves_lost: Callable[[int, Components], Work[bool]],
    ) -> Work[None]:
        if self.loses(heaps):
            return
        barren = set()
        for index, component in enumerate(heaps):
            if component not in barren:
                barren.add(component)
                for option in options_of(self._own_rules, self._graph, component):
                    if (yield from leaves_lost(index, option.leaves)):
                        barren.discard(component)
                        found(index, option)
                    yield 20, _LISTING


class ComponentsSearched(_TryingEachMove):
    """One position, whose outcome a search has found. Each of its moves is tried with `decide`."""

    name = "search"

    def __init__(
        self,
        rules: ComponentRules,
        graph: ComponentGraph,
        lost: bool,
        decide: Callable[[Sequence[Component]], Work[bool]],
    ) -> None:
        super().__init__(rules, graph)
        self._lost = lost
        self._decide = decide

    def loses(self, heaps: Sequence[Component]) -> bool:
        return self._lost

    def reason(self, heaps: Sequence[Component]) -> Reason:
        return BySearch()

    def find_winning_moves(self, heaps: Sequence[Component], found: Found) -> Work[None]:
        def leaves_lost(index: int, leaves: Components) -> Work[bool]:
            return self._decide((*heaps[:index], *leaves, *heaps[index + 1 :]))

        return self._try_moves(heaps, found, leaves_lost)


class ComponentQuotient(_TryingEachMove):
    """The misère quotient of the first parts of a numbering."""

    name = "quotient"

    def __init__(
        self, rules: ComponentRules, graph: ComponentGraph, parts: Numbering, table: QuotientTable
    ) -> None:
        super().__init__(rules, graph)
        self.numbering = parts
        self.table = table

    def covers(self, components: Sequence[Component]) -> bool:
        heap_of, count = self.numbering.heap_of, self.table.heap_map.count
        return all(
            heap_of.get(node, count) < count
            for component in components
            for node in self._graph.parts(component)
        )

    def _element(self, component: Component) -> int:
        return self.table.total(self.numbering.heap_of[n] for n in self._graph.parts(component))

    def loses(self, heaps: Sequence[Component]) -> bool:
        return self.table.is_lost(self._products(heaps)[-1])

    def _products(self, components: Sequence[Component]) -> list[int]:
        return list(accumulate(map(self._element, components), self.table.combine, initial=0))

    def reason(self, heaps: Sequence[Component]) -> Reason:
        return self.table.reason_of(list(map(self._element, heaps)), None)

    def find_winning_moves(self, heaps: Sequence[Component], found: Found) -> Work[None]:
        before, after = self._products(heaps), self._products(heaps[::-1])[::-1]
        combine = self.table.combine

        def leaves_lost(index: int, leaves: Components) -> Work[bool]:
            yield from ()
            if not self.covers(leaves):
                shown = self._own_rules.show(heaps[index])
                raise self._own_rules.blame(shown, "has parts whose moves are not like its own")
            others = combine(before[index], after[index + 1])
            return self.table.is_lost(combine(others, self._products(leaves)[-1]))

        return self._try_moves(heaps, found, leaves_lost)

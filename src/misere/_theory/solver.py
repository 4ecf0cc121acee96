"""The one place that chooses a method, and the owner of every cache.

Cheapest first: a closed form; Grundy values, in misère play only where the anti-Nim rule is
proved; then a quotient and a search in turns. Each is imported on first use, for a quick start.
"""

from __future__ import annotations

from functools import cached_property
from itertools import islice

from misere._errors import InputError, LimitExceeded, quote
from misere._limits import Limits
from misere._rules.base import Leaves, Rules
from misere._rules.coded import CodedRules
from misere._theory.formulas import Formula, formula_for
from misere._theory.heap_map import HeapMap
from misere._theory.methods import Additive, Method, NimSum, QuotientMethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from misere._theory.anti_nim import AntiNimTest
    from misere._theory.genus import GenusByDefinition, GenusByQuotient, Superscript
    from misere._theory.grundy import GrundyValues
    from misere._theory.quotient import QuotientBuilder
    from misere._theory.race import Race
    from misere._theory.search import Search

_SEARCH_REACH = 10**6  # Under coded rules a larger heap reaches too many others to list.


def is_misere(play: str) -> bool:
    if play not in ("misere", "misère", "normal"):
        raise InputError(f'play is "misere" or "normal", not {quote(play)}')
    return play != "normal"


class Solver:
    """Work that may take long belongs inside `with solver:`, which runs the clock."""

    def __init__(self, rules: Rules, *, misere: bool, limits: Limits) -> None:
        self.rules = rules
        self.misere = misere
        self.limits = limits
        self.formula = formula_for(rules)
        self._table: Additive | None = None
        if self.formula:
            self.tabled(0)

    def __enter__(self) -> None:
        self.limits.__enter__()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.limits.__exit__()
        if kind and (kind is MemoryError or not issubclass(kind, Exception)):
            # Ctrl-C can strike between any two lines, so no unfinished work is trusted after it.
            for name, attribute in vars(Solver).items():
                if isinstance(attribute, cached_property):
                    vars(self).pop(name, None)
            self.limits.release_all()

    @property
    def table(self) -> Additive | None:
        """The last method found that needs no search."""
        return self._table

    def adopt(self, quotient: QuotientMethod) -> None:
        """Use a quotient of this game that has been proved elsewhere."""
        self._table = quotient

    def loses(self, heaps: Sequence[int]) -> bool:
        with self:
            return self.method(heaps).loses(heaps)

    def winning_moves(self, heaps: Sequence[int]) -> Iterator[tuple[int, Leaves]]:
        """List them lazily. The clock stops while the caller has a move in hand."""
        return _WinningMoves(self, heaps)

    def method(self, heaps: Sequence[int]) -> Method:
        """Return a method that has proved, or can at once prove, the outcome of `heaps`."""
        largest = max(heaps, default=0)
        if self._table and self._table.labels.covers(largest):
            return self._table
        try:
            if not self._may_need_search(largest):
                return self.tabled(largest)
            return self._outcome_race.run(lambda: self.tabled(largest), lambda: self._search(heaps))
        except LimitExceeded as error:
            raise self._with_progress(error) from None

    def tabled(self, largest: int) -> Additive:
        """Return a method that decides, without search, any number of heaps up to `largest`."""
        if not (self._table and self._table.labels.covers(largest)):
            if self.formula:
                self._table = NimSum(self.rules, self.formula, self.limits, misere=self.misere)
            elif self.misere and not self.obeys_anti_nim(largest):
                self.quotients.reach(largest)
                self._table = self.quotients.proved()
            else:
                self.values.refuse_if_hopeless(largest)
                self.values.reach(self._ahead(largest))
                self._table = NimSum(self.rules, self._trusted(), self.limits, misere=self.misere)
        return self._table

    def obeys_anti_nim(self, largest: int) -> bool:
        if self.formula:
            return True
        self.values.refuse_if_hopeless(largest)
        self.anti_nim.reach(self._ahead(largest))
        return self.anti_nim.covers(largest)

    def values_to(self, heap: int) -> HeapMap | Formula:
        if self.formula:
            return self.formula
        self.values.refuse_if_hopeless(heap)
        self.values.reach(heap)
        return self.values

    def grundy(self, heap: int) -> int:
        if isinstance(self.rules, CodedRules) or self.values.covers(heap):
            return self.values_to(heap)[heap]
        graph = self.search.graph
        return self._value_race.run(
            lambda: self.values_to(heap)[heap], lambda: graph.value(graph.position([heap]))
        )

    def superscript(self, heap: int) -> Superscript:
        """Return the superscript of the genus of a heap."""
        from misere._theory.genus import nim_superscript

        def tabled() -> Superscript:
            if self.obeys_anti_nim(heap):
                return nim_superscript(self.grundy(heap))
            return self._genus_by_quotient.superscript(heap)

        if isinstance(self.rules, CodedRules) and (
            heap > _SEARCH_REACH or self.obeys_anti_nim(heap)
        ):
            return tabled()
        return self._genus_race.run(tabled, lambda: self._genus_by_definition.superscript(heap))

    def quotient(self, to: int | None) -> QuotientMethod:
        """Return the misère quotient of all heaps, or of just the heaps up to `to`."""
        if to is not None and to < self.quotients.last_heap:
            self.quotients.close()
            del self.quotients
        try:
            self.quotients.reach(to)
        except LimitExceeded as error:
            raise self._with_progress(error) from None
        return self.quotients.proved()

    def _with_progress(self, error: LimitExceeded) -> LimitExceeded:
        if "quotients" not in vars(self) or not (last := self.quotients.last_heap):
            return error
        return type(error)(f"{error}. The misère quotient is proved for heaps up to {last:,}")

    def _ahead(self, heap: int) -> int:
        """Look a little further than asked, so that rising heaps seldom need a new table."""
        return heap + heap // 32 + 256 if isinstance(self.rules, CodedRules) else heap

    def _trusted(self) -> HeapMap:
        """Return the Grundy values, as far as they decide positions in this play."""
        values = self.values
        if self.misere and not self.anti_nim.always:
            return HeapMap(values.labels, self.anti_nim.proved_to + 1)
        return HeapMap(values.labels, values.count, values.preperiod, values.period)

    def _may_need_search(self, largest: int) -> bool:
        if not isinstance(self.rules, CodedRules):
            return True  # A function may reach so few heaps that even a huge one is easy.
        return self.misere and largest <= _SEARCH_REACH and not self.obeys_anti_nim(largest)

    def _search(self, heaps: Sequence[int]) -> Method:
        from misere._theory.search import SearchMethod

        if self.misere:
            quotient = self.quotients.proved()
            if isinstance(self._table, QuotientMethod):  # It may have come from a certificate.
                quotient = max(quotient, self._table, key=lambda known: known.labels.count)
            lost = self.search.loses(heaps, quotient)
        else:
            lost = self.search.graph.value(self.search.graph.position(heaps)) == 0
        return SearchMethod(
            self.rules, lambda other: lost if other is heaps else self.loses(other), self.limits
        )

    @cached_property
    def values(self) -> GrundyValues:
        from misere._theory.grundy import GrundyValues

        return GrundyValues(self.rules, self.limits)

    @cached_property
    def anti_nim(self) -> AntiNimTest:
        from misere._theory.anti_nim import AntiNimTest

        return AntiNimTest(self.rules, self.values, self.limits)

    @cached_property
    def quotients(self) -> QuotientBuilder:
        from misere._theory.quotient import QuotientBuilder
        from misere._theory.universe import Universe

        return QuotientBuilder(Universe(self.rules, self.limits), self.limits)

    @cached_property
    def search(self) -> Search:
        from misere._theory.search import Search

        return Search(self.rules, self.limits)

    @cached_property
    def _genus_by_quotient(self) -> GenusByQuotient:
        from misere._theory.genus import GenusByQuotient

        return GenusByQuotient(self.rules, self.limits)

    @cached_property
    def _genus_by_definition(self) -> GenusByDefinition:
        from misere._theory.genus import GenusByDefinition

        return GenusByDefinition(self.search.graph, self.limits)

    def _new_race(self, search_share: int = 2) -> Race:
        from misere._theory.race import Race

        return Race(self.limits, search_share)

    _outcome_race = cached_property(_new_race)
    _value_race = cached_property(_new_race)

    @cached_property
    def _genus_race(self) -> Race:
        return self._new_race(search_share=20)  # Its quotient tends to come at once, or never.


class _WinningMoves:
    """An iterator that can be asked again after an error. A generator would just seem to end."""

    def __init__(self, solver: Solver, heaps: Sequence[int]) -> None:
        self._solver = solver
        self._heaps = heaps
        self._given = 0
        self._rest: Iterator[tuple[int, Leaves]] | None = None

    def __iter__(self) -> _WinningMoves:
        return self

    def __next__(self) -> tuple[int, Leaves]:
        rest, self._rest = self._rest, None
        with self._solver:
            if rest is None:
                moves = self._solver.method(self._heaps).winning_moves(self._heaps)
                rest = islice(moves, self._given, None)
            move = next(rest, None)
        self._rest = rest
        if move is None:
            raise StopIteration
        self._given += 1
        return move

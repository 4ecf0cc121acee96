"""Making a failing case smaller by simplifying its choices, so that it stays valid."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Sequence
from itertools import combinations

from misere.contest._problem.choices import Case, Draw, Kind, Ranks
from misere.contest._shrink import FEW_HEAPS, MOST_PLACES, fewer_bits, lowered, thinned

Place = tuple[int, int]
"""A draw's index, and a choice's place in it."""


class CaseShrinker:
    """`replay` makes a case of a record, if it can. `fails` tries one on the program."""

    def __init__(
        self,
        case: Case,
        counts: Container[Hashable],
        replay: Callable[[list[Ranks]], Case | None],
        fails: Callable[[Case], bool],
    ) -> None:
        self.best = case
        self._counts = counts
        self._replay = replay
        self._fails = fails

    def shrink(self) -> Case:
        """Go through each kind of step once."""
        for kinds in ({Kind.SWAPS, Kind.FLIPS}, {Kind.NUMBERS, Kind.PICKS}, {Kind.PARENTS}):
            self._offer(self._changed(dict.fromkeys(self._places(kinds), 0)))
        done = 0
        while count := next(iter(self._count_places()[done:]), None):
            self._drop_items(*count)
            done += 1
        self._lower_numbers()
        for place in reversed(
            self._places({Kind.PICKS, Kind.PARENTS, Kind.SWAPS, Kind.FLIPS})[:MOST_PLACES]
        ):
            self._lower_rank(place)
        return self.best

    def _offer(self, record: list[Ranks]) -> bool:
        if _as_lists(record) == _as_lists(self.best.record()):
            return True
        case = self._replay(record)
        if case and complexity(case) < complexity(self.best) and self._fails(case):
            self.best = case
            return True
        return False

    def _is_count(self, draw: Draw, place: int) -> bool:
        return draw.kind is Kind.LENGTH or draw.key(place) in self._counts

    def _count_places(self) -> list[Place]:
        return self._places({Kind.NUMBERS, Kind.LENGTH}, counts=True)

    def _places(self, kinds: set[Kind], *, counts: bool = False) -> list[Place]:
        return [
            (index, place)
            for index, draw in enumerate(self.best.draws)
            if draw.kind in kinds
            for place in range(draw.count)
            if self._is_count(draw, place) == counts
        ]

    def _changed(self, ranks: dict[Place, int], case: Case | None = None) -> list[Ranks]:
        record = _as_lists((case or self.best).record())
        for (index, place), rank in ranks.items():
            record[index][place] = rank
        return list(record)

    def _lower_rank(self, at: Place) -> None:
        case, (index, place) = self.best, at
        if index < len(case.draws) and place < case.draws[index].count:
            rank = case.draws[index].ranks[place]
            lowered([rank + 1], [0], lambda one: self._offer(self._changed({at: one[0] - 1}, case)))

    def _drop_items(self, index: int, place: int) -> None:
        """Drop some of what a count counts, whether the entries of lists or the turns of a loop."""
        draws = self.best.draws
        count = draws[index]
        again = [later for later in range(index, len(draws)) if draws[later].site == count.site]
        if len(again) > 2 and all(draw.site != count.site for draw in draws[:index]):
            # It may head each turn of a loop that a 0 ends.
            self._drop_turns(again, None)
            draws = self.best.draws
            again = [later for later in range(index, len(draws)) if draws[later].site == count.site]
        if not (again and again[0] == index and draws[index].ranks[place]):
            return
        value = draws[index].value(draws[index].ranks[place])
        scope = range(index + 1, again[1] if len(again) > 1 else len(draws))
        starts: dict[Hashable, list[int]] = {}
        for later in scope:
            starts.setdefault(draws[later].site, []).append(later)
        if turns := next((found for found in starts.values() if len(found) == value > 1), None):
            inside = {draw.site for draw in draws[turns[0] : turns[-1]]}
            end = next(
                (i for i in scope if i > turns[-1] and draws[i].site not in inside), scope.stop
            )
            self._drop_turns([*turns, end], (index, place))
        elif lists := [
            i for i in scope if draws[i].count == value - (draws[i].kind is Kind.PARENTS)
        ]:
            self._drop_entries(lists, (index, place))
        self._lower_rank((index, place))

    def _drop_turns(self, starts: list[int], count: Place | None) -> None:
        case, turns = self.best, len(starts) - 1

        def fails(kept: list[int]) -> bool:
            if not (record := self._recounted(case, count, turns - len(kept))):
                return False
            middle = [ranks for turn in kept for ranks in record[starts[turn] : starts[turn + 1]]]
            return self._offer([*record[: starts[0]], *middle, *record[starts[-1] :]])

        _thin(turns, fails)

    def _drop_entries(self, lists: list[int], count: Place) -> None:
        case = self.best
        length = case.draws[lists[0]].count

        def fails(kept: list[int]) -> bool:
            if not (record := self._recounted(case, count, length - len(kept))):
                return False
            for index in lists:
                ranks = record[index]
                if case.draws[index].kind is Kind.PARENTS:
                    record[index] = _pruned(ranks, kept) if len(ranks) == length else ranks
                elif len(ranks) == length:
                    record[index] = [ranks[entry] for entry in kept]
            return self._offer(record)

        _thin(length, fails)

    def _recounted(self, case: Case, count: Place | None, dropped: int) -> list[Ranks] | None:
        record = case.record()
        if count:
            index, place = count
            record[index] = ranks = list(record[index])
            ranks[place] -= dropped
            if ranks[place] < 0:
                return None
        return record

    def _lower_numbers(self) -> None:
        """Lower them all in ways that tend to keep a xor, then equal ones together, then each."""
        case, places = self.best, self._places({Kind.NUMBERS})
        # These steps are made for heaps, which are at least 1, and mean most for true values.
        shifts = [1 if case.draws[i].low < 1 else case.draws[i].low for i, _ in places]
        heaps = [
            case.draws[i].ranks[p] + shift for (i, p), shift in zip(places, shifts, strict=True)
        ]

        def fails(values: list[int]) -> bool:
            ranks = (max(value - shift, 0) for value, shift in zip(values, shifts, strict=True))
            return self._offer(self._changed(dict(zip(places, ranks, strict=True)), case))

        while heaps and (
            smaller := next((h for h in fewer_bits(heaps) if h != heaps and fails(h)), None)
        ):
            heaps = smaller
        for heap in sorted(set(heaps), reverse=True)[:MOST_PLACES]:
            equal = [index for index, other in enumerate(heaps) if other == heap]
            for indexes in [equal] + [[index] for index in equal if 1 < len(equal) <= FEW_HEAPS]:
                heaps = lowered(heaps, indexes, fails)
        if len(heaps) <= FEW_HEAPS:
            for pair in combinations(range(len(heaps)), 2):
                for step in (1, 2):
                    lower = [heap - step * (index in pair) for index, heap in enumerate(heaps)]
                    if min(lower) > 0 and fails(lower):
                        heaps = lower
            fails(sorted(heaps))


def complexity(case: Case) -> tuple[object, ...]:
    record = _as_lists(case.record())
    return case.size, sum(map(sum, record)), record


def _as_lists(record: Sequence[Ranks]) -> list[list[int]]:
    return list(map(list, record))


def _thin(count: int, fails: Callable[[list[int]], bool]) -> None:
    """Drop runs of items, and then pairs, since a fault often needs a parity or a xor kept."""
    kept = thinned(list(range(count)), fails)
    if 2 < len(kept) <= FEW_HEAPS:
        any(fails(list(rest)) for rest in combinations(kept, len(kept) - 2))


def _pruned(parents: Ranks, kept: list[int]) -> list[int]:
    """Keep some of a tree's nodes. The children of the others go to their grandparents."""
    names, pruned, stays = [0], list[int](), set(kept)
    for entry, parent in enumerate(parents):
        if entry in stays:
            pruned.append(names[parent])
        names.append(len(pruned) if entry in stays else names[parent])
    return pruned

"""Test inputs within a format's limits, with their answers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from misere._errors import InputError, LimitExceeded
from misere._heaps import checked_heap
from misere._limits import DEFAULT_MEMORY, DEFAULT_TIMEOUT
from misere._theory.affordable import affordable
from misere._theory.solver import Solver
from misere.contest._families import LONG_CASE, Case, Dice, Families
from misere.contest._formats import DEFAULT_FORMAT, LAYOUTS, Format, answer_line, prepared

_MOST_HEAPS = 10**7  # In one case.
_MOST_DIGITS = 2 * 10**8
_USUAL_CASES = 200
_USUAL_HEAPS = 10**5
_MIXED_CASES = 40


@dataclass(frozen=True)
class Example:
    """An input and its right output. The name says which family of cases it holds."""

    __module__ = "misere.contest"

    name: str
    input: str
    output: str


def generate(
    format: str | Format = DEFAULT_FORMAT,
    *,
    seed: int = 0,
    timeout: float | None = DEFAULT_TIMEOUT,
    memory: float = DEFAULT_MEMORY,
) -> Iterator[Example]:
    """Lazily yield a test set, the same for the same seed on any machine.

    The first input mixes all the families. In an unsolved game, heaps stay as small as they must.

    >>> [example.name for example in generate("hdu1907")][:3]
    ['01-mixed', '02-small', '03-edges']
    """
    return Setter(*prepared(format, timeout, memory), seed).examples()


class Setter:
    """Packs the families' cases into inputs, and answers any cases within the limits."""

    def __init__(self, format: Format, solver: Solver, seed: int) -> None:
        self._format = format
        self._dice = Dice(checked_heap(seed, "the seed"))
        count = format.max_count or LONG_CASE
        if count > _MOST_HEAPS or count * len(str(format.max_heap)) > _MOST_DIGITS:
            raise InputError(
                f"a case may have {_MOST_HEAPS:,} heaps and {_MOST_DIGITS:,} digits at most; "
                "lower --max-count"
            )
        with solver:
            size = affordable(solver, format.max_heap, seconds=1)
            if not size:
                raise LimitExceeded("not even heap 1 of this game is solved")
            self.families = Families(solver, size, count, self._dice)
            self._streams = self.families.named()
        self._given: set[int] = set()
        self._most_cases = format.max_cases or 10 * _USUAL_CASES

    def caveat(self) -> str | None:
        if self.families.size == self._format.max_heap:
            return None
        return f"heaps are kept to {self.families.size:,}: this game is not solved further quickly"

    def input_for(self, cases: Sequence[Case]) -> str:
        return LAYOUTS[self._format.layout].write(cases)

    def output_for(self, cases: Sequence[Case]) -> str:
        lost = {heaps: self.families.loses(heaps) for heaps in set(cases)}
        return "".join(answer_line(self._format, k, lost[case]) for k, case in enumerate(cases, 1))

    def examples(self) -> Iterator[Example]:
        batches = chain([("mixed", self._mixed())], self.batches())
        for number, (name, cases) in enumerate(batches, 1):
            digits = 3 if self._most_cases == 1 else 2
            yield Example(
                f"{number:0{digits}}-{name}", self.input_for(cases), self.output_for(cases)
            )

    def batches(self, *, largest: bool = True) -> Iterator[tuple[str, list[Case]]]:
        """Yield new cases from each family, as inputs. The `largest` may take a while."""
        per_input = min(self._most_cases, _USUAL_CASES)
        for name, stream in self._streams.items():
            inputs = 1 if per_input > 1 else 24 if name == "small" else 14
            if name == "largest-counts" and self.families.count > LONG_CASE:
                inputs = 2 * largest
            for _ in range(inputs):
                cases = self._filled(stream, per_input)
                if cases and (key := hash(tuple(cases))) not in self._given:
                    self._given.add(key)
                    yield name, cases
        if largest and self._most_cases > 1:
            yield "most-cases", self._most_cases_input()

    def _filled(self, stream: Iterator[Case], most_cases: int) -> list[Case]:
        """Take cases while another like the last, or any but the very longest, would fit."""
        longest = self.families.count
        room = min(self._format.max_total or _USUAL_HEAPS, _USUAL_HEAPS)
        cases = []
        for heaps in islice(stream, most_cases):
            cases.append(heaps)
            room -= len(heaps)
            if room < max(len(heaps), min(longest, LONG_CASE)):
                break
        return cases

    def _mixed(self) -> list[Case]:
        """A win and a loss at a time, from families picked at random."""
        dice, families = self._dice, self.families
        streams = families.named()
        streams["small"] = iter(self._filled(streams["small"], 400)[2 * dice.roll(0, 20) :])
        if families.count > LONG_CASE:
            del streams["largest-counts"]
        del streams["edges"]
        cases: list[Case] = []
        while len(cases) < min(self._most_cases, _MIXED_CASES):
            cases += islice(dice.pick(list(streams.values())), 2)
        return dice.shuffled(cases)[: self._most_cases]

    def _most_cases_input(self) -> list[Case]:
        """As many cases as are allowed, repeated from a few."""
        count = min(self._format.max_total or 10 * _USUAL_HEAPS, 10 * _USUAL_HEAPS)
        distinct = min(self._most_cases, 10 * _USUAL_CASES)
        longest = count // self._most_cases
        pool = [heaps[:longest] for heaps in islice(self._streams["random"], distinct)]
        sides = [[case for case in pool if self.families.loses(case) == lost] for lost in (0, 1)]
        pick = self._dice.pick
        return [pick(pick(sides) or pool) for _ in range(self._most_cases)]

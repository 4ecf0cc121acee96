"""Tests for a Problem: its invented cases, packed into inputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from hashlib import blake2b
from itertools import chain, count, islice, takewhile

from misere._api.game import Game
from misere._core.errors import LimitExceeded
from misere._core.numbers import brief
from misere._core.play import play_name
from misere._render.text import counted
from misere.contest._dice import Dice
from misere.contest._maker import Expected, Maker, Tally, explained
from misere.contest._problem.answers import expected_of
from misere.contest._problem.calling import name_of
from misere.contest._problem.choices import Case, Ranks, Replay
from misere.contest._problem.definition import Problem
from misere.contest._problem.growth import Growth, Level
from misere.contest._problem.inventor import CASE_EFFORT, Inventor
from misere.contest._problem.shrink import CaseShrinker, complexity
from misere.contest._problem.smallest import Smallest, smallest_cases
from misere.contest._shrink import thinned

_USUAL_CASES, _MANY_CASES, _MIXED_CASES = 200, 2000, 40
_LEVEL_CASES = 100
_SHORT_CASE = 1000  # Only cases of up to so many numbers are used again in other inputs.
_MOST_BYTES = 10**7
_SMALL_INPUTS, _LEVEL_INPUTS = 40, 6
_FRESH_STARTS = 12


class ProblemMaker(Maker[Case]):
    """`generate` and `stress` share the same cases. They are invented as they are first needed."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self._problem = problem
        self._seed = seed
        self._inventor = Inventor(problem)
        self._most_cases = 1 if problem.cases == "single" else problem.max_cases or _MANY_CASES
        self._per_input = min(self._most_cases, _USUAL_CASES)
        self._invented: list[Level] = []
        self._longest = 0
        self._out_of_time = False
        self.digits = 3 if self._per_input < 10 else 2

    @cached_property
    def _small(self) -> Smallest:
        small = smallest_cases(self._inventor)
        self.has_choices = any(len(case.answers) > 1 for case in small.cases)
        return small

    @cached_property
    def _growth(self) -> Growth:
        wanted = min(_LEVEL_CASES, _LEVEL_INPUTS * self._per_input)
        return Growth(self._inventor, self._small, Dice(self._seed), wanted)

    @cached_property
    def _to_invent(self) -> Iterator[Level]:
        return self._growth.levels()

    def _levels(self) -> Iterator[Level]:
        for place in count():
            if place == len(self._invented):
                if not (level := next(self._to_invent, None)):
                    break
                self._invented.append(level)
            yield self._invented[place]
        if not self._small.cases and not any(level.cases for level in self._invented):
            raise self._inventor.last_refusal

    def _short_cases(self, levels: Iterable[Level]) -> list[Case]:
        cases = chain(self._small.cases, *(level.cases for level in levels))
        return [case for case in cases if case.size <= _SHORT_CASE]

    def _small_inputs(self, most: int) -> Iterator[list[Case]]:
        """The smallest cases with none left out, and then more of the scarcer answers."""
        cases, half = self._small.cases, (most * self._per_input + 1) // 2
        first = cases[:half]
        more = [
            case for case in self._growth.sorts.evened(first, cases[half:]) if case not in first
        ]
        return islice(self._packed(first + more), most)

    def _level_inputs(self, most: int) -> Iterator[tuple[str, list[Case]]]:
        for place, level in enumerate(self._levels()):
            earlier = self._short_cases(self._invented[:place])[::-1] if self._per_input > 1 else []
            cases = self._growth.sorts.evened(level.cases, earlier)
            inputs = max(most, _LEVEL_INPUTS) if level.name == "largest" else most
            yield from ((level.name, each) for each in islice(self._packed(cases), inputs))
        if self._most_cases > 1 and (cases := self._most_cases_input()):
            yield "most-cases", cases

    def test_set(self) -> Iterator[tuple[str, list[Case]]]:
        few = self._per_input < 10
        yield "mixed", self._mixed()
        yield from (("small", cases) for cases in self._small_inputs(20 if few else 1))
        yield from self._level_inputs(2 if few else 1)

    def stress_inputs(self, tally: Tally) -> Iterator[list[Case]]:
        small = self._small
        if small.cases:
            yield small.cases[:1]  # A program that fails on everything then needs no shrinking.
        yield from self._small_inputs(_SMALL_INPUTS)
        try:
            yield from (cases for _, cases in self._level_inputs(_LEVEL_INPUTS))
        except LimitExceeded as error:
            if error.limit != "time" or not tally.runs:
                raise
            self._out_of_time = True
        if small.are_all or self._per_input > _SMALL_INPUTS:
            yield from self._packed(small.cases)
        self.exhaustive = small.are_all

    def past_proof(self) -> Iterator[tuple[str, list[Case]]]:
        for level in self._growth.past_proof() if self.shortfall() else ():
            yield from ((level.name, cases) for cases in islice(self._packed(level.cases), 4))

    def _packed(self, cases: Iterable[Case], most: int = 0) -> Iterator[list[Case]]:
        batch, room, bytes_left = list[Case](), self._inventor.room, _MOST_BYTES
        for case in cases:
            is_full = case.size > room or len(case.text) > bytes_left
            if batch and (is_full or len(batch) == (most or self._per_input)):
                yield batch
                batch, room, bytes_left = [], self._inventor.room, _MOST_BYTES
            batch.append(case)
            room, bytes_left = room - case.size, bytes_left - len(case.text)
            if case.answers:
                self.largest = max(self.largest, case.largest)
                self._longest = max(self._longest, case.size)
                self.has_choices |= len(case.answers) > 1
        if batch:
            yield batch

    def _mixed(self) -> list[Case]:
        dice = Dice(self._seed)
        levels = list(takewhile(lambda level: level.name == "random", self._levels()))
        grown = [case for level in levels for case in level.cases]
        pool = grown + self._small.cases[: max(len(grown) // 4, _MIXED_CASES)]
        if not (pool := pool or [case for level in self._levels() for case in level.cases]):
            raise self._inventor.last_refusal
        even = self._growth.sorts.evened(dice.shuffled(pool))[:_MIXED_CASES]
        return next(self._packed(dice.shuffled(even)))

    def _most_cases_input(self) -> list[Case]:
        """As many cases as are allowed, repeated from those that are short enough."""
        if not (pool := self._short_cases(self._invented)):
            return []
        dice, most = Dice(self._seed), min(self._most_cases, 10**6)
        share = max(self._inventor.room // most, min(case.size for case in pool))
        short = [case for case in pool if case.size <= share and len(case.answers[0]) <= 10 * share]
        sides = list(self._growth.sorts.grouped(short or pool).values())
        rolls = dice.rolls(0, 2**32, most)
        picked = ((side := sides[roll % len(sides)])[(roll >> 8) % len(side)] for roll in rolls)
        return next(self._packed(picked, most))

    def shortfall(self) -> str | None:
        ran_out = self._out_of_time or self._growth.proof_ran_out
        return "larger cases" if ran_out and not self._small.are_all else None

    def why_short(self) -> str:
        cause = "the time ran out" if self._out_of_time else "they are not decided quickly"
        return f"{cause} (the longest tried had {self._length()})" if self._longest > 1 else cause

    def reach(self) -> str:
        if not self.largest:
            return f"cases of up to {self._length()}"
        numbers = f"numbers up to {brief(self.largest)}"
        is_told_elsewhere = self._longest == 1 or self.shortfall()
        return numbers if is_told_elsewhere else f"{numbers}, and up to {self._longest:,} in a case"

    def _length(self) -> str:
        return counted(self._longest, "number" if self.largest else "letter")

    def input_for(self, cases: Sequence[Case], *, spaced: bool) -> bytes:
        problem = self._problem
        head = f"{len(cases)}\n" if problem.cases == "counted" else ""
        tail = f"{problem.until.strip()}\n" if problem.until else ""
        return "".join([head, *(case.text for case in cases), tail]).encode()

    def expected(self, cases: Sequence[Case], printed: str | None = None) -> Expected | None:
        if not all(case.answers for case in cases):
            return None
        return expected_of(self._problem, cases, printed)

    def fingerprint(self, cases: Sequence[Case]) -> bytes:
        return blake2b(self.input_for(cases, spaced=False), digest_size=16).digest()

    def weight(self, case: Case) -> int:
        return case.size * (1 + case.largest)

    def shrink(self, cases: list[Case], fails: Callable[[list[Case]], bool]) -> None:
        before = None
        while cases != before:
            before, simplest = cases, self._small.cases[:1] * len(cases)
            if len(cases) > 2 and simplest and fails(simplest):
                cases = simplest
            cases = thinned(cases, fails)
            for place in range(len(cases)):
                cases = self._with_simpler_case(cases, place, fails)

    def _with_simpler_case(
        self, cases: list[Case], place: int, fails: Callable[[list[Case]], bool]
    ) -> list[Case]:
        def replaced(case: Case) -> list[Case]:
            return [*cases[:place], case, *cases[place + 1 :]]

        def still_fails(case: Case) -> bool:
            return fails(replaced(case))

        case = cases[place]
        if [case] == self._small.cases[:1]:
            return cases
        now = complexity(case)
        fresh = (small for small in self._small.cases[:_FRESH_STARTS] if complexity(small) < now)
        case = next(filter(still_fails, fresh), case)
        replay = partial(self._replayed, past_proof=not case.answers)
        case = CaseShrinker(case, self._small.counts, replay, still_fails).shrink()
        if not case.answers and case.largest <= self.largest and case.size <= self._longest:
            # It may have shrunk to within reach of proof.
            proved = self._inventor.attempt(Replay(case.record())).case
            case = proved if proved and still_fails(proved) else case
        return replaced(case)

    def _replayed(self, record: list[Ranks], *, past_proof: bool) -> Case | None:
        case = self._inventor.attempt(Replay(record), prove=not past_proof).case
        self.has_choices |= bool(case and len(case.answers) > 1)
        return case

    def reason(self, case: Case) -> list[str]:
        lines = [
            f"The expected answer is that of the case function at {name_of(self._problem.case)}."
        ]
        with suppress(LimitExceeded):
            attempt = self._inventor.attempt(Replay(case.record()), CASE_EFFORT)
            if asked := attempt.asked:
                game = Game(asked.session.rules, play=play_name(asked.session.misere))
                lines += [
                    "The last position that it asked about:",
                    *explained(game.position(asked.heaps)),
                ]
        return lines

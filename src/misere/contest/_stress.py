"""Finding a small input on which a program is wrong."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from time import monotonic

from misere._errors import quote
from misere._limits import DEFAULT_MEMORY, DEFAULT_TIMEOUT, checked_amount
from misere._show import explanation
from misere._theory.solver import Solver
from misere.contest import _runner
from misere.contest._families import Case
from misere.contest._formats import DEFAULT_FORMAT, Format, prepared
from misere.contest._generate import Setter
from misere.contest._shrink import shrink

DEFAULT_TLE = 2.0
_ENOUGH_CASES = 4000
_ENOUGH_RUNS = 300
_MOST_ROUNDS = 10
_SPARE_OUTPUT = 1 << 20
_KEPT_OUTPUT = 2000  # Characters past the length of the right output.


@dataclass(frozen=True)
class StressResult:
    """`verdict` is AC, WA, RE or TLE. AC means only that `cases` cases in `runs` runs passed.

    Heaps went up to `max_heap`, which in an unsolved game may be less than the format allows.
    For a failure, `detail` says what went wrong, and `reason` why the expected answer is right.
    `minimal` is False if `input` could not be shrunk to the end.
    """

    __module__ = "misere.contest"

    verdict: str
    runs: int
    cases: int
    max_heap: int
    input: str | None = None
    expected: str | None = None
    actual: str | None = None
    detail: str | None = None
    reason: str | None = None
    minimal: bool | None = None


def stress(
    command: _runner.Command,
    format: str | Format = DEFAULT_FORMAT,
    *,
    seed: int = 0,
    tle: float = DEFAULT_TLE,
    timeout: float | None = DEFAULT_TIMEOUT,
    memory: float = DEFAULT_MEMORY,
) -> StressResult:
    """Run a command, with no shell and `tle` seconds a run, and compare with the exact answers.

    `timeout` bounds the solving, and apart from that the shrinking.
    """
    return Tester(command, *prepared(format, timeout, memory), seed, tle).test()


@dataclass(frozen=True)
class _Trial:
    cases: list[Case]
    expected: str
    run: _runner.Run

    @property
    def verdict(self) -> str:
        if self.run.flooded:
            return "WA"
        if self.run.status != 0:
            return "TLE" if self.run.status is None else "RE"
        return "AC" if self.first_difference() is None else "WA"

    def first_difference(self) -> int | None:
        pairs = zip_longest(_lines(self.expected), _lines(self.run.output))
        return next((line for line, (right, own) in enumerate(pairs) if right != own), None)

    def suspect(self) -> int:
        """Return the case that the output points to, or else the heaviest."""
        if self.run.status is None and not self.run.output:
            return max(range(len(self.cases)), key=lambda place: sum(self.cases[place]))
        return min(self.first_difference() or 0, len(self.cases) - 1)


def _lines(output: str) -> list[str]:
    # Without the look-behind, a long run of carriage returns would take quadratic time.
    lines = re.split(r"(?<!\r)\r*\n|\r", output.rstrip(" \t\r\n"))
    return [line.rstrip(" \t") for line in lines] if lines != [""] else []


class _OutOfPatience(Exception):
    pass


class Tester:
    def __init__(
        self, command: _runner.Command, format: Format, solver: Solver, seed: int, tle: float
    ) -> None:
        tle = checked_amount(tle, 0.001, "the time for a run must be at least 0.001 seconds")
        self.words = _runner.split_command(command)
        self.setter = Setter(format, solver, seed)
        self._solver = solver
        self._tle = tle
        self._runs = self._cases = 0
        self._quickest = tle

    def test(self) -> StressResult:
        for cases in self._inputs():
            self._solver.limits.check(f"testing, after {self._cases:,} cases")
            trial = self._try(cases, self._tle)
            self._runs += 1
            self._cases += len(cases)
            if trial.verdict != "AC":
                return self._report(*self._shrunk(trial))
            self._quickest = min(self._quickest, trial.run.seconds)
        return StressResult("AC", self._runs, self._cases, self.setter.families.size)

    def _inputs(self) -> Iterator[list[Case]]:
        yield [(1,)]  # A program that fails on everything then needs no shrinking.
        for round in range(_MOST_ROUNDS):
            if self._cases >= _ENOUGH_CASES or self._runs >= _ENOUGH_RUNS:
                return
            yield from (cases for _, cases in self.setter.batches(largest=round == 0))

    def _try(self, cases: list[Case], seconds: float) -> _Trial:
        expected = self.setter.output_for(cases)
        most_output = 8 * len(expected) + _SPARE_OUTPUT
        run = _runner.run(self.words, self.setter.input_for(cases), seconds, most_output)
        return _Trial(cases, expected, run)

    def _shrunk(self, trial: _Trial) -> tuple[_Trial, str]:
        """Return the smallest failure found, and why it may not be minimal, if so."""
        deadline = monotonic() + self._solver.limits.timeout
        if trial.verdict != "TLE" and self._try(trial.cases, self._tle).verdict != trial.verdict:
            return trial, "It did not fail so again on the same input. Is a variable left unset?"
        if trial.verdict == "TLE" and (hasty := 0.05 + 4 * self._quickest) < self._tle / 2:
            # A true hang shows long before the limit. The result is then checked in full.
            small, caveat = self._shrink(trial, hasty, deadline)
            if small is trial or (small := self._try(small.cases, self._tle)).verdict == "TLE":
                return small, caveat
        return self._shrink(trial, self._tle, deadline)

    def _shrink(self, trial: _Trial, seconds: float, deadline: float) -> tuple[_Trial, str]:
        best, verdict = trial, trial.verdict
        passed: set[int] = set()

        def fails(cases: list[Case]) -> bool:
            nonlocal best
            if cases == best.cases:
                return True
            if (key := hash(repr(cases))) in passed:
                return False
            if monotonic() > deadline:
                raise _OutOfPatience
            self._solver.limits.check(f"shrinking, at {sum(map(len, best.cases)):,} heaps")
            attempt = self._try(cases, seconds)
            if attempt.verdict == verdict:
                best = attempt
            else:
                passed.add(key)
            return attempt is best

        try:
            place = trial.suspect()
            if not fails(trial.cases[place : place + 1]):
                fails(trial.cases[: place + 1])
            # `best` follows the shrinking, so that it can be reported if time runs out.
            shrink(best.cases, self.setter.families.size, fails)
        except _OutOfPatience:
            return best, "The time for shrinking ran out; raise --timeout for a smaller input."
        return best, ""

    def _report(self, trial: _Trial, caveat: str) -> StressResult:
        solver, heaps = self._solver, trial.cases[trial.suspect()]
        with solver:
            method = solver.method(heaps)
            lines = list(explanation.outcome_lines(method, heaps, solver.misere))
            with solver.limits.turn(0.5):
                lines += explanation.move_lines(method, heaps, method.winning_moves(heaps), 1)
        if len(trial.cases) > 1:
            lines[0] = f"Case {trial.suspect() + 1}: {lines[0]}"
        return StressResult(
            verdict=trial.verdict,
            runs=self._runs,
            cases=self._cases,
            max_heap=self.setter.families.size,
            input=self.setter.input_for(trial.cases),
            expected=trial.expected,
            actual=trial.run.output[: len(trial.expected) + _KEPT_OUTPUT],
            detail=f"{self._detail(trial)}\n{caveat}".strip(),
            reason="\n".join(lines),
            minimal=not caveat,
        )

    def _detail(self, trial: _Trial) -> str:
        run = trial.run
        if run.flooded:
            return "the program floods its output, and was stopped"
        if run.status is None:
            return f"the program was still running after {self._tle:g} s"
        if run.status:
            ending = f"exited with status {run.status}"
            with suppress(ValueError):
                ending = f"was killed by {signal.Signals(-run.status).name}"
            last_words = "\n".join(run.errors.strip().splitlines()[-5:])
            return f"the program {ending}" + (
                f"; its stderr ends:\n{last_words}" if last_words else ""
            )
        right, own, line = _lines(trial.expected), _lines(run.output), trial.first_difference() or 0
        if not own:
            return "the program printed nothing"
        if line >= len(own):
            return f"the output ends after {len(own):,} of its {len(right):,} lines"
        if line >= len(right):
            return f"the output goes on after the last answer, with {quote(own[line])}"
        detail = f"line {line + 1} should be {quote(right[line])}, not {quote(own[line])}"
        if right[line].casefold() == own[line].casefold():
            detail += "; they differ only in letter case"
        return detail

"""Finding a small input on which a program is wrong."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from misere._api.game import Game
from misere._core.errors import LimitExceeded
from misere._core.limits import (
    DEFAULT_MEMORY,
    DEFAULT_TIMEOUT,
    SharedLimits,
    checked_amount,
    report_progress,
)
from misere._core.numbers import brief, checked_heap
from misere._render import explanation
from misere.contest import _runner
from misere.contest._families import Case
from misere.contest._formats import DEFAULT_FORMAT, Format, as_format, is_spaced
from misere.contest._inputs import InputMaker, fingerprint, reserve_memory
from misere.contest._shrink import shrink
from misere.contest._sizes import solved_sizes
from misere.contest._trial import Trial

DEFAULT_TLE = 2.0
_ENOUGH_CASES = 4000
_ENOUGH_RUNS = 300
_MOST_ROUNDS = 10
_SPARE_OUTPUT = 1 << 20
_KEPT_OUTPUT = 2000  # Characters past the length of the right output.
_UNREPEATED = "It did not fail so again on the same input. Is a variable left unset?"


@dataclass(frozen=True)
class StressResult:
    """`verdict` is AC, WA, RE or TLE. AC means only that `cases` cases in `runs` runs passed.

    Heaps went up to `max_heap`. If an AC stopped short of the format's largest heap, because the
    game was not solved so far, `shortfall` says so. It is `exhaustive` if every case that the
    format allows has passed.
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
    exhaustive: bool = False
    shortfall: str | None = None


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

    `timeout` bounds the solving, and apart from that the shrinking. In an unsolved game, a
    program that passes on small heaps makes the solving go on for most of that time.
    """
    with SharedLimits(timeout, memory) as limits:
        return Tester(command, as_format(format), limits, seed, tle).test()


class _OutOfPatience(Exception):
    pass


class Tester:
    """After `test`, `hint` is any advice on a program that passed, and `failure` any failed run."""

    _maker: InputMaker

    def __init__(
        self, command: _runner.Command, format: Format, limits: SharedLimits, seed: int, tle: float
    ) -> None:
        tle = checked_amount(tle, 0.001, "the time for a run must be at least 0.001 seconds")
        self.words = _runner.split_command(command)
        self.hint: str | None = None
        self.failure: _runner.Run | None = None
        self._format = format
        self._game = Game(format.game, play=format.play)
        self._limits = limits
        self._seed = checked_heap(seed, "the seed")
        self._tle = tle
        self._runs = self._cases = 0
        self._quickest = tle
        self._tried: set[bytes] = set()
        reserve_memory(format, self._game)

    def test(self) -> StressResult:
        largest = self._format.max_heap
        for size in solved_sizes(self._game, largest, self._limits):
            self._maker = InputMaker(self._format, self._game, self._seed, size)
            for cases in self._inputs():
                if failure := self._failure_on(cases):
                    return self._report(*self._shrunk(failure))
        shortfall = None
        if size < largest:
            shortfall = (
                f"heaps from {brief(size + 1)} to {brief(largest)} were not tried, "
                "as the game was not solved so far within the limits"
            )
        exhaustive = not shortfall and self._maker.every_case() is not None
        return StressResult(
            "AC", self._runs, self._cases, size, exhaustive=exhaustive, shortfall=shortfall
        )

    def _inputs(self) -> Iterator[list[Case]]:
        enough_cases, enough_runs = self._cases + _ENOUGH_CASES, self._runs + _ENOUGH_RUNS
        yield [(1,)]  # A program that fails on everything then needs no shrinking.
        for round in range(_MOST_ROUNDS):
            if self._cases >= enough_cases or self._runs >= enough_runs:
                break
            yield from (cases for _, cases in self._maker.batches(largest=round == 0))
        yield from self._maker.every_case() or ()

    def _spacings(self, cases: list[Case]) -> tuple[bool, ...]:
        """Without blank lines comes first, so that they show only in a failure that needs them."""
        return (False, True) if is_spaced(self._format) and len(cases) > 1 else (False,)

    def _failure_on(self, cases: list[Case]) -> Trial | None:
        if (key := fingerprint(cases)) in self._tried:
            return None
        self._tried.add(key)
        report_progress(f"testing, after {self._cases:,} cases")
        self._cases += len(cases)
        for spaced in self._spacings(cases):
            trial = self._try(cases, spaced, self._tle)
            self._runs += 1
            if trial.verdict != "AC":
                return trial
            self._quickest = min(self._quickest, trial.run.seconds)
            self.hint = self.hint or trial.pause_hint()
        return None

    def _try(self, cases: list[Case], spaced: bool, seconds: float) -> Trial:
        expected = self._maker.output_for(cases)
        most_output = 8 * len(expected) + _SPARE_OUTPUT
        text = self._maker.input_for(cases, spaced=spaced)
        return Trial(cases, spaced, expected, _runner.run(self.words, text, seconds, most_output))

    def _again(self, trial: Trial) -> Trial:
        return self._try(trial.cases, trial.spaced, self._tle)

    def _shrunk(self, trial: Trial) -> tuple[Trial, str]:
        """Return the smallest failure found, and why it may not be minimal, if so."""
        deadline = monotonic() + self._limits.deadline().seconds
        if trial.verdict != "TLE" and self._again(trial).verdict != trial.verdict:
            return trial, _UNREPEATED
        if trial.verdict == "TLE" and (hasty := 0.05 + 4 * self._quickest) < self._tle / 2:
            # A true hang shows long before the limit. The result is then checked in full.
            small, caveat = self._shrink(trial, hasty, deadline)
            if small is trial or (small := self._again(small)).verdict == "TLE":
                return small, caveat
        return self._shrink(trial, self._tle, deadline)

    def _shrink(self, trial: Trial, seconds: float, deadline: float) -> tuple[Trial, str]:
        best, verdict = trial, trial.verdict
        passed: set[bytes] = set()

        def fails(cases: list[Case]) -> bool:
            nonlocal best
            if cases == best.cases:
                return True
            if (key := fingerprint(cases)) in passed:
                return False
            if monotonic() > deadline:
                raise _OutOfPatience
            report_progress(f"shrinking, at {sum(map(len, best.cases)):,} heaps")
            attempt = self._try(cases, trial.spaced, seconds)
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
            shrink(best.cases, self._maker.families.size, fails)
        except _OutOfPatience:
            return (
                best,
                "The time for shrinking ran out; a longer timeout may give a smaller input.",
            )
        return best, ""

    def _with_spacing_note(self, trial: Trial) -> tuple[Trial, str]:
        """Try the other spacing. Return the plainer failure, and a note if spacing is the cause."""
        if len(self._spacings(trial.cases)) == 1:
            return trial, ""
        other = self._try(trial.cases, not trial.spaced, self._tle)
        if other.verdict != "AC":
            return other if trial.spaced and other.verdict == trial.verdict else trial, ""
        return trial, (
            "The spacing alone is the cause: the same cases pass "
            f"{'without' if trial.spaced else 'with'} a blank line between them. "
            "The problem's statement has that line and its sample does not, so read both."
        )

    def _report(self, trial: Trial, caveat: str) -> StressResult:
        trial, spacing = (trial, "") if caveat == _UNREPEATED else self._with_spacing_note(trial)
        self.failure = trial.run
        details = [trial.fault(self._tle), spacing, trial.pause_hint(), caveat]
        position = self._game.position(trial.cases[trial.suspect()])
        rules = self._game.rules
        with self._limits.renewed():  # The solving may have used up its time.
            lines = list(explanation.outcome_lines(rules, position._explanation()))
            with suppress(LimitExceeded):
                lines += explanation.move_lines(rules, position.heaps, position.winning_moves(), 1)
        if len(trial.cases) > 1:
            lines[0] = f"Case {trial.suspect() + 1}: {lines[0]}"
        return StressResult(
            verdict=trial.verdict,
            runs=self._runs,
            cases=self._cases,
            max_heap=self._maker.families.size,
            input=self._maker.input_for(trial.cases, spaced=trial.spaced).decode(),
            expected=trial.expected,
            actual=trial.run.output[: len(trial.expected) + _KEPT_OUTPUT],
            detail="\n".join(filter(None, details)),
            reason="\n".join(lines),
            minimal=not caveat,
        )

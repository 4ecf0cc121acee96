"""The right output for some cases, where a case may have several right answers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from misere.contest._maker import Expected
from misere.contest._problem.choices import Case
from misere.contest._problem.definition import Problem, prefix_of
from misere.contest._trial import lines_of

_Taken = tuple["_Taken", str] | None
"""The answers matched so far, last outermost."""


def expected_of(problem: Problem, cases: Sequence[Case], printed: str | None) -> Expected:
    """Follow what was `printed` for as long as it is right. After that, take the least answers."""
    options = [
        [prefix_of(problem, number) + answer for answer in case.answers]
        if problem.prefix
        else case.answers
        for number, case in enumerate(cases, 1)
    ]
    chosen = [] if printed is None else _followed(options, list(lines_of(printed)))
    chosen += [answers[0] for answers in options[len(chosen) :]]
    ends = list(accumulate(answer.count("\n") + 1 for answer in chosen))
    return Expected("\n".join([*chosen, ""]), ends)


def _followed(options: Sequence[Sequence[str]], lines: list[str]) -> list[str]:
    """One right answer may begin another, so every way to have got so far is kept."""
    reached: dict[int, _Taken] = {0: None}
    for answers in options:
        further: dict[int, _Taken] = {}
        for start, taken in reached.items():
            for answer in answers:
                if (length := answer.count("\n") + 1) == _agreement(answer, lines, start):
                    further.setdefault(start + length, (taken, answer))
        if not further:
            start = max(reached)
            nearest = max(answers, key=lambda answer: _agreement(answer, lines, start))
            return _listed((reached[start], nearest))
        reached = further
    return _listed(reached[max(reached)])


def _agreement(answer: str, lines: list[str], start: int) -> int:
    """Count the answer's first lines that were printed. Blank lines at the end are not seen."""
    own = answer.split("\n")
    for place, line in enumerate(own, start):
        if line.rstrip(" \t") != (lines[place] if place < len(lines) else ""):
            return place - start
    return len(own)


def _listed(taken: _Taken) -> list[str]:
    answers = []
    while taken:
        taken, answer = taken
        answers.append(answer)
    return answers[::-1]

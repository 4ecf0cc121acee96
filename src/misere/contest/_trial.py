"""One run of a program on some cases: its verdict, and what went wrong."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest

from misere._core.errors import quote
from misere.contest._families import Case
from misere.contest._runner import Run

# Windows translates the prompt, but keeps its three spaced dots.
_PAUSE_PROMPT = re.compile(r"Press any key|请按任意键|\. \. \.\s*$")
_NO_PAUSE = re.compile(r"\bpause: (command )?not found", re.IGNORECASE)
_PAUSE_HINT = (
    'The program seems to call system("pause"). Remove that: on Windows it prints a prompt, '
    "which a judge takes for output."
)


@dataclass(frozen=True)
class Trial:
    cases: list[Case]
    spaced: bool
    expected: str
    run: Run

    @cached_property
    def verdict(self) -> str:
        if self.run.flooded:
            return "WA"
        if self.run.status != 0:
            return "TLE" if self.run.status is None else "RE"
        return "AC" if self.first_difference() is None else "WA"

    def first_difference(self) -> int | None:
        if self.run.output == self.expected:
            return None
        pairs = zip_longest(_lines(self.expected), _lines(self.run.output))
        return next((line for line, (right, own) in enumerate(pairs) if right != own), None)

    def suspect(self) -> int:
        """Return the case that the output points to, or else the heaviest."""
        if self.run.status is None and not self.run.output:
            return max(range(len(self.cases)), key=lambda place: sum(self.cases[place]))
        return min(self.first_difference() or 0, len(self.cases) - 1)

    def fault(self, tle: float) -> str:
        """Say what went wrong."""
        run = self.run
        if run.flooded:
            return "the program floods its output, and was stopped"
        if run.status is None:
            return f"the program was still running after {tle:g} s"
        if run.status:
            ending = f"exited with status {run.status}"
            with suppress(ValueError):
                ending = f"was killed by {signal.Signals(-run.status).name}"
            last_words = "\n".join(run.errors.strip().splitlines()[-5:])
            return f"the program {ending}" + (
                f"; its stderr ends:\n{last_words}" if last_words else ""
            )
        line = self.first_difference() or 0
        right, own = (
            next(islice(_lines(text), line, None), None) for text in (self.expected, run.output)
        )
        if own is None and not line:
            return "the program printed nothing"
        if own is None:
            return f"the output ends after {line:,} of its {len(self.cases):,} lines"
        if right is None:
            return f"the output goes on after the last answer, with {quote(own)}"
        detail = f"line {line + 1} should be {quote(right)}, not {quote(own)}"
        if right.casefold() == own.casefold():
            detail += "; they differ only in letter case"
        return detail

    def pause_hint(self) -> str | None:
        """Notice `system("pause")`: by its prompt on Windows, and by the shell's complaint."""
        prompted = _PAUSE_PROMPT.search(self.run.output[-200:]) and self.verdict != "AC"
        return _PAUSE_HINT if prompted or _NO_PAUSE.search(self.run.errors) else None


def _lines(output: str) -> Iterator[str]:
    """Yield them one by one, since a list of short lines is ten times the size of their text."""
    output, start = output.rstrip(" \t\r\n"), 0
    # Without the look-behind, a long run of carriage returns would take quadratic time.
    for end in re.finditer(r"(?<!\r)\r*\n|\r|\Z", output) if output else ():
        yield output[start : end.start()].rstrip(" \t")
        start = end.end()

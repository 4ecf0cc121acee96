"""Reading a judge's input as a stream of cases, in bounded memory.

Plain text goes straight to the kernel. Anything else is first checked and rewritten as plain text,
a line at a time. The result never depends on where the input was cut into chunks.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterable
from itertools import chain

from misere._api.tables import STAND_IN
from misere._core.buffers import enlarged, zeros
from misere._core.errors import InputError, quote
from misere._core.numbers import MAX_DIGITS, TOO_MANY_DIGITS, why_not_a_heap
from misere.contest._cases_kernel import CaseSplitter
from misere.contest._decode import SEPARATORS, normalised, readable
from misere.contest._headings import count_line_ends, skip_headings
from misere.contest._layouts import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

MAX_COUNT = 10**9
_LONGEST_WORD = 2 * MAX_DIGITS  # Leading zeros count here.
_LONG_CASE = 1 << 16
_PLAIN_DIGITS = 19
_WORD_BYTES = bytes(set(range(256)) - set(SEPARATORS))


class LayoutMismatch(InputError):
    """The numbers are good, but do not fit the layout."""


class Sink:
    """Receives the cases. This one drops them, to test whether a layout fits."""

    def __init__(self) -> None:
        self.huge: dict[int, int] = {}
        """The heaps too large for 64 bits, by the numbers that stand in for them."""

    def decide(self, heaps: array[int], firsts: array[int], lasts: array[int], count: int) -> None:
        """Take `count` cases, of which case i is `heaps[firsts[i]:lasts[i]]`."""
        self.huge.clear()

    def absorb(self, heaps: array[int], count: int) -> bool:
        """Take the first heaps of a long case ahead of the rest, if that is possible."""
        self.huge.clear()
        return True


class CaseReader:
    def __init__(self, layout: Layout, sink: Sink, note: Callable[[str], None]) -> None:
        self._layout = layout
        self._sink = sink
        self._note = note
        self._splitter = CaseSplitter(
            layout.counted, layout.bare, layout.ends_at_zero, 1 if layout.single else -1, MAX_COUNT
        )
        self._numbers = zeros("Q", 0)
        self._ends, self._firsts, self._lasts = zeros("I", 0), zeros("Q", 0), zeros("Q", 0)
        self._long_case = _LONG_CASE
        self._next_stand_in = STAND_IN
        self._delivered = 0
        self._line = 1
        self._last_number = (1, b"", 0)  # A line, text that starts on it, and an offset there.
        self.mid_line: int | None = None
        """The first line on which a case ended before the line did."""
        self._start_line()

    def _start_line(self) -> None:
        self._on_line = 0  # How many numbers this line has held so far.
        self._closed_on_line = False
        self._has_commas = False
        self._withheld: list[bytes] = []

    @property
    def lacks_terminator(self) -> bool:
        return self._layout.ends_at_zero and self._splitter.cases_left != 0

    @property
    def is_empty(self) -> bool:
        return not self._delivered

    def read(self, raw: Iterable[bytes]) -> None:
        chunks = normalised(raw)
        self._line, start = skip_headings(chunks, self._note)
        word, after_return = b"", False
        for chunk in filter(None, chain([start], chunks)):
            text = word + (chunk.removeprefix(b"\n") if after_return else chunk)
            after_return = chunk.endswith(b"\r")
            # The last word may go on in the next chunk, and the last line too.
            cut = max(text.rfind(b"\n"), text.rfind(b"\r", max(text.rfind(b"\n"), 0))) + 1
            tail = text[cut:].rstrip(_WORD_BYTES)
            word = text[cut + len(tail) :]
            self._make_room(len(text))
            self._feed(text[:cut])
            self._feed(tail)
            if len(word) > _LONGEST_WORD:
                self._feed(word + b" ")
            self._deliver()
        self._make_room(len(word))
        self._feed(word + b"\n")
        self._deliver()
        self._check_complete()

    def _make_room(self, text_size: int) -> None:
        most = text_size // 2 + 4
        if most > len(self._ends):
            most += most // 8
            self._ends, self._firsts, self._lasts = (zeros(code, most) for code in "IQQ")
        if self._splitter.stored + most > len(self._numbers):
            self._numbers = enlarged(self._numbers, 2 * (self._splitter.stored + most))

    def _feed(self, text: bytes) -> None:
        """Take whole lines, or a part of one line that ends with a separator."""
        if text and (self._has_commas or not self._take(text, _PLAIN_DIGITS)):
            for line in text.splitlines(keepends=True):
                self._take_untidy(line)

    def _take(self, text: bytes, max_digits: int = _PLAIN_DIGITS + 1) -> bool:
        splitter = self._splitter
        count = splitter.read(text, max_digits, self._numbers, self._ends)
        if count < 0:
            return False
        found = splitter.found
        used = splitter.split(text, count, self._numbers, self._ends, self._firsts, self._lasts)
        if count:
            if self.mid_line is None:
                if self._closed_on_line and not count_line_ends(text[: self._ends[0]]):
                    self.mid_line = self._line
                elif splitter.mid_line >= 0:
                    self.mid_line = self._line + count_line_ends(text[: splitter.mid_line])
            self._last_number = self._line, text, self._ends[min(used, count - 1)]
            if used < count:
                self._refuse_number(self._numbers[splitter.stored])
        self._on_line += count
        self._closed_on_line |= splitter.found > found
        if splitter.lines:
            self._line += splitter.lines
            self._start_line()
        return True

    def _take_untidy(self, line: bytes) -> None:
        stray = re.search(rb"[^0-9\s,;]|(?<![0-9])[0-9]{%d}" % (MAX_DIGITS + 1), line)
        bad = _first_bad_word(line) if stray else None
        good = line[: bad.start()] if bad else line
        if not self._has_commas:
            comma = re.search(rb"[,;]", good)
            plain = good[: comma.start()].rstrip(b"0123456789") if comma else good
            self._take(self._shortened(plain))
            self._has_commas, good = bool(comma), good[len(plain) :]
        if self._has_commas:
            self._take_cells(good)
        if bad:
            word = readable(bad[0][: _LONGEST_WORD + 1])
            too_long = word.isascii() and word.isdigit()
            cause = f"{quote(word)} {TOO_MANY_DIGITS}" if too_long else why_not_a_heap(word)
            self._fail(InputError, self._line, cause)

    def _take_cells(self, text: bytes) -> None:
        """Take a line with commas only if it holds exactly the numbers expected, or just one."""
        ends_line = text.endswith((b"\n", b"\r"))
        cells = self._withheld + re.findall(rb"[0-9]+", self._shortened(text))
        splitter = self._splitter
        wanted = splitter.heaps_left
        opens_case = not (wanted or self._layout.bare or splitter.awaits_case_count)
        if cells and not wanted:
            wanted = 1 + int(cells[0]) if opens_case else 1
        several = self._on_line + len(cells) > 1
        if opens_case and len(cells) == wanted == 2 and re.fullmatch(rb"0\d\d", cells[1]):
            self._fail(InputError, self._line, "a comma may mark thousands here; leave it out")
        if (cells and self._closed_on_line) or len(cells) > wanted:
            self._refuse_cells("more")
        if ends_line and several and len(cells) < wanted:
            self._refuse_cells("fewer")
        # The rest of the line may yet prove it wrong, so it is not completed before its end.
        self._withheld = [] if ends_line else cells[-2:]
        ready = cells[: len(cells) - len(self._withheld)]
        self._take(b" ".join(ready) + (b"\n" if ends_line else b" "))

    def _shortened(self, text: bytes) -> bytes:
        return re.sub(rb"[0-9]{%d,}" % (_PLAIN_DIGITS + 1), self._stand_in, text)

    def _stand_in(self, digits: re.Match[bytes]) -> bytes:
        number = int(digits[0].lstrip(b"0") or b"0")
        if number >= STAND_IN:
            self._sink.huge[self._next_stand_in] = number
            number = self._next_stand_in
            self._next_stand_in += 1
        return b"%d" % number

    def _deliver(self) -> None:
        """Hand over the finished cases, and move the open one to the front of the buffer."""
        splitter, numbers = self._splitter, self._numbers
        if found := splitter.found:
            splitter.found = 0
            self._delivered += found
            self._sink.decide(numbers, self._firsts, self._lasts, found)
        kept = splitter.stored - splitter.first if splitter.heaps_left else 0
        if kept and splitter.first:
            numbers[:kept] = numbers[splitter.first : splitter.stored]
        if kept >= self._long_case or (kept and len(self._sink.huge) > self._long_case >> 6):
            if self._sink.absorb(numbers, kept):
                kept = 0
            else:
                self._long_case *= 2
        splitter.first, splitter.stored = 0, kept

    def _check_complete(self) -> None:
        splitter = self._splitter
        if splitter.heaps_left:
            had = splitter.heap_count - splitter.heaps_left
            cause = f"the input ends after {had:,} of the case's {splitter.heap_count:,} heaps"
        elif splitter.awaits_case_count or (self._layout.single and splitter.cases_left):
            cause = "the input is empty"
        elif splitter.cases_left > 0:
            cause = f"the input ends after {self._delivered:,} of its {splitter.case_count:,} cases"
        else:
            return
        self._fail(LayoutMismatch, self._last_line(), cause)

    def _refuse_number(self, number: int) -> NoReturn:
        shown = quote(self._sink.huge.get(number, number))
        if self._splitter.cases_left == 0:
            cause = f"the {self._layout.name} layout has ended, but the input goes on with {shown}"
        else:
            counted = "cases" if self._splitter.awaits_case_count else "heaps"
            cause = f"the count of {counted}, {shown}, is over the limit of {MAX_COUNT:,}"
        self._fail(LayoutMismatch, self._last_line(), cause)

    def _refuse_cells(self, comparison: str) -> NoReturn:
        cause = (
            f"split at its commas or semicolons, the line has {comparison} numbers than expected; "
            "write each heap in digits alone, as 1000 and not 1,000"
        )
        self._fail(LayoutMismatch, self._line, cause)

    def _last_line(self) -> int:
        line, text, offset = self._last_number
        return line + count_line_ends(text[:offset])

    def _fail(self, kind: type[InputError], line: int, cause: str) -> NoReturn:
        self._deliver()
        raise kind(f"line {line}, case {self._delivered + 1}: {cause}")


def _first_bad_word(line: bytes) -> re.Match[bytes] | None:
    for word in re.finditer(rb"[^\s,;]+", line):
        digits = word[0]
        if not digits.isdigit() or len(digits.lstrip(b"0")) > MAX_DIGITS:
            return word
        if len(digits) > _LONGEST_WORD:
            return word
    return None

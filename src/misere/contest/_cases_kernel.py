"""Cutting a stream of numbers into a judge's cases."""

from __future__ import annotations

from array import array

from misere.contest import _scan


class CaseSplitter:
    """Follows one layout through successive pieces of text.

    Case i of those `found` so far has the heaps `numbers[firsts[i]:lasts[i]]`.
    """

    def __init__(
        self, counted: bool, bare: bool, ends_at_zero: bool, cases_left: int, max_count: int
    ) -> None:
        self.awaits_case_count = counted
        self.bare = bare
        self.ends_at_zero = ends_at_zero
        self.cases_left = cases_left  # Negative if only the end of the input ends the cases.
        self.max_count = max_count
        self.case_count = 0
        self.heap_count = 0  # Of the open case, which lacks `heaps_left` and starts at `first`.
        self.heaps_left = 0
        self.first = 0
        self.found = 0
        self.stored = 0  # How much of `numbers` is in use.
        self.lines = 0  # The line ends in the last text.
        self.mid_line = -1  # The offset in the last text of the first case to end in mid-line.

    def read(self, text: bytes, max_digits: int, numbers: array[int], ends: array[int]) -> int:
        """Append the numbers of `text`. Return how many, or -1 if the text is not plain."""
        count, self.lines = _scan.read_numbers(text, max_digits, numbers, self.stored, ends)
        return count

    def split(
        self,
        text: bytes,
        count: int,
        numbers: array[int],
        ends: array[int],
        firsts: array[int],
        lasts: array[int],
    ) -> int:
        """Take in the `count` numbers just read, as far as they fit. Return how many did."""
        base = self.stored
        place = base
        stop = base + count
        self.mid_line = -1
        while place < stop:
            if self.heaps_left == 0:
                number = numbers[place]
                if self.awaits_case_count:
                    if number > self.max_count:
                        break
                    self.awaits_case_count = False
                    self.case_count = number
                    self.cases_left = number
                    place += 1
                    continue
                if self.cases_left == 0 or (not self.bare and number > self.max_count):
                    break
                if self.bare:
                    number = 1
                else:
                    place += 1
                if number == 0 and self.ends_at_zero:
                    self.cases_left = 0
                    continue
                self.heap_count = number
                self.heaps_left = number
                self.first = place
            step = min(self.heaps_left, stop - place)
            place += step
            self.heaps_left -= step
            if self.heaps_left == 0:
                firsts[self.found] = self.first
                lasts[self.found] = place
                self.found += 1
                self.cases_left -= 1
                if self.mid_line < 0 and place < stop:
                    end = ends[place - 1 - base]
                    if not _has_line_end(text, end, ends[place - base]):
                        self.mid_line = end
        self.stored = place
        return place - base


def _has_line_end(text: bytes, start: int, stop: int) -> bool:
    for place in range(start, stop):
        if text[place] == 10 or text[place] == 13:
            return True
    return False

"""Grundy values of coded rules. Each `fill` function computes `values[start:stop]`.

`takes` lists the amounts that a move may take, ascending, and `digits` their octal digits.
"""

from __future__ import annotations

from misere._kernels import vectors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def fill_subtraction(
    values: array[int],
    start: int,
    stop: int,
    firsts: array[int],
    lasts: array[int],
    counts: array[int],
) -> None:
    """Slide a window for each run of amounts; `counts[v]` is how many options have value v."""
    mex = values[start - 1]
    for heap in range(start, stop):
        for run in range(len(firsts)):
            if firsts[run] > heap:
                break
            counts[values[heap - firsts[run]]] += 1
            if lasts[run] < heap:
                leaving = values[heap - lasts[run] - 1]
                counts[leaving] -= 1
                if leaving < mex and counts[leaving] == 0:
                    mex = leaving
        while counts[mex]:
            mex += 1
        values[heap] = mex


def fill_repeating(
    values: array[int],
    start: int,
    stop: int,
    digits: bytes,
    cycle: int,
    width: int,
    seen_until: array[int],
) -> int:
    """Handle a code whose last `cycle` digits repeat. Stop after a value of `width` or more.

    What a repeating digit lets a heap reach, the heap `cycle` larger reaches too. So those marks
    stay: `seen_until[v * cycle + r]` is the last heap of residue r known to reach value v.
    """
    for heap in range(start, stop):
        residue = heap % cycle
        for take in range(min(len(digits), heap + 1)):
            until = heap if take < len(digits) - cycle else 0x7FFFFFFF
            rest = heap - take
            if digits[take] & (2 if rest else 1):
                slot = values[rest] * cycle + residue
                seen_until[slot] = max(seen_until[slot], until)
            if digits[take] & 4:
                for part in range(1, rest // 2 + 1):
                    slot = (values[part] ^ values[rest - part]) * cycle + residue
                    seen_until[slot] = max(seen_until[slot], until)
        mex = 0
        while mex < width and seen_until[mex * cycle + residue] >= heap:
            mex += 1
        values[heap] = mex
        if mex == width:
            return heap + 1
    return stop


class SparseSpace:
    """Values of a finite code, looking at few of each heap's splits.

    `is_rare[2 * value + heap % 2]` colours the values so that two common heaps only make a rare
    option. Marking the splits with a part in `rare_heaps` then finds every common option, and
    each rare value is hunted for only until it turns up. With everything rare and no heap listed,
    every value is hunted.

    A few heaps of each common value are listed too, by `quotas`. Their splits spread evenly over
    the rare values, and so leave few to hunt.
    """

    def __init__(
        self,
        values: array[int],
        narrow: array[int],
        low: bytearray,
        mirror: bytearray,
        takes: array[int],
        digits: bytes,
        unequal: bool,
        is_rare: bytearray,
        quotas: bytearray,
        rare_heaps: array[int],
        rare_values: array[int],
    ) -> None:
        self.values = values
        self.narrow = narrow  # The values again in 16 bits, reversed: more of them fit the cache.
        self.low = low  # The low byte of each value: 32 to a vector.
        self.mirror = mirror  # The same reversed, so that both parts of a split run forwards.
        self.last_heap = len(values) - 1
        self.takes = takes
        self.digits = digits
        self.unequal = unequal
        self.is_rare = is_rare
        self.quotas = quotas
        self.rare_heaps = rare_heaps
        self.rare_values = rare_values
        self.rare_count = 0
        self.lists_rare = len(rare_heaps) > 0
        self.width = len(is_rare) // 2
        self.seen = bytearray(self.width)

    def survey(self, start: int, stop: int) -> None:
        """Take in values that are already known."""
        for heap in range(start, stop):
            self._record(heap, self.values[heap])

    def _record(self, heap: int, value: int) -> None:
        self.narrow[self.last_heap - heap] = value
        self.low[heap] = value & 255
        self.mirror[self.last_heap - heap] = value & 255
        key = 2 * value + heap % 2
        if self.lists_rare and (self.is_rare[key] or self.quotas[key]):
            self.quotas[key] -= not self.is_rare[key]
            self.rare_heaps[self.rare_count] = heap
            self.rare_values[self.rare_count] = value
            self.rare_count += 1

    def fill(self, start: int, stop: int) -> int:
        """Stop after a value too large for `is_rare`. Return the next heap."""
        for heap in range(start, stop):
            self._mark(heap)
            mex = 0
            while mex < self.width and (
                self.seen[mex] or (self.is_rare[2 * mex + heap % 2] and self._hunt(heap, mex))
            ):
                mex += 1
            self.values[heap] = mex
            if mex == self.width:
                return heap + 1
            self._record(heap, mex)
        return stop

    def _mark(self, heap: int) -> None:
        values = self.values
        narrow = self.narrow
        seen = self.seen
        rare_heaps = self.rare_heaps
        rare_values = self.rare_values
        for place in range(self.width):
            seen[place] = 0
        for move in range(len(self.takes)):
            rest = heap - self.takes[move]
            if rest < 0:
                break
            if self.digits[move] & (2 if rest else 1):
                seen[values[rest]] = 1
            if not self.digits[move] & 4:
                continue
            count = self.rare_count
            while count and rare_heaps[count - 1] >= rest:
                count -= 1
            zero_seen = seen[0]
            shift = self.last_heap - rest
            for place in range(count):
                seen[narrow[shift + rare_heaps[place]] ^ rare_values[place]] = 1
            if self.unequal and rest % 2 == 0:
                seen[0] = zero_seen  # Equal parts may have marked it. It is rare: the hunt decides.
            if not self.lists_rare:  # A sample of splits is cheaper than a hunt for each value.
                last = (rest - self.unequal) // 2
                for place in range(max(last - 256 - last // 32, 0) + 1, last + 1):
                    seen[values[place] ^ narrow[shift + place]] = 1

    def _hunt(self, heap: int, value: int) -> bool:
        """Say whether any split has this value."""
        for move in range(len(self.takes)):
            rest = heap - self.takes[move]
            if rest < 2:
                break
            if self.digits[move] & 4:
                stop = (rest - self.unequal) // 2 + 1
                # Small heaps are often rare, and so of no use here: they come last.
                if self._find(rest, stop // 2 + 1, stop, value) or self._find(
                    rest, 1, min(stop // 2 + 1, stop), value
                ):
                    return True
        return False

    def _find(self, rest: int, part: int, stop: int, value: int) -> bool:
        while part < stop:
            part = vectors.find_xor(
                self.low, self.mirror, self.last_heap - rest, part, stop, value & 255
            )
            if part < stop and self.values[part] ^ self.values[rest - part] == value:
                return True
            part += 1
        return False


def count_values(values: array[int], start: int, stop: int, counts: array[int]) -> None:
    """Add each heap to `counts[2 * value + heap % 2]`."""
    for heap in range(start, stop):
        counts[2 * values[heap] + heap % 2] += 1


def classify_options(
    values: array[int],
    start: int,
    stop: int,
    takes: array[int],
    digits: bytes,
    splits: bool,
    unequal: bool,
    split_kinds: bytearray,
    kinds: bytearray,
) -> None:
    """Set `kinds[heap]` to the union of `option_kind` over the options of each heap in range.

    `split_kinds[rest]` keeps that union for the splits of `rest`.
    """
    for heap in range(start, stop):
        found = 0
        for part in range(1, (heap - unequal) // 2 + 1 if splits else 1):
            left = values[part]
            right = values[heap - part]
            if left ^ right <= 1 or not found:
                found |= option_kind(left ^ right, left | right)
        split_kinds[heap] = found
        found = 0
        for move in range(len(takes)):
            rest = heap - takes[move]
            if rest < 0:
                break
            if digits[move] & (2 if rest else 1):
                found |= option_kind(values[rest], values[rest])
            if digits[move] & 4:
                found |= split_kinds[rest]
        kinds[heap] = found


def option_kind(nim_sum: int, any_bits: int) -> int:
    """Return bits: 1 or 2 for a small option of value 0 or 1, 4 or 8 for a big one, and 16."""
    if nim_sum > 1:
        return 16
    return 16 | (4 if any_bits > 1 else 1) << nim_sum


def write_lines(values: array[int], first_heap: int, text: bytearray) -> int:
    """Write a `heap value` line for each value, ending where `text` does. Return the start."""
    place = len(text)
    for line in range(len(values) - 1, -1, -1):
        place = _write_number(text, place, values[line], 10)
        place = _write_number(text, place, first_heap + line, 32)
    return place


def _write_number(text: bytearray, end: int, number: int, separator: int) -> int:
    end -= 1
    text[end] = separator
    while True:
        end -= 1
        text[end] = 48 + number % 10
        number //= 10
        if not number:
            return end

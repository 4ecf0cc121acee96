"""The values of splits for a whole block of heaps at once, by the rows of docs/theory.md."""

from __future__ import annotations

from array import array

from misere._core.buffers import zeros
from misere._engine.grundy import bit_rows, xor_scan

_SLACK = 2048  # The bytes by which the window slides before the rows are written afresh.
_SAMPLES = 128  # The most for one value and one shift.
_FEW_HUNTS = 4  # So many hunts for a value in a block cost less than a longer sample.
_NEW_SAMPLES = 32  # The most for one value from one block.
_TRIES = 1 << 14  # The splits to try for them, after which no further search begins.
_ALL_TRIES = 1 << 18  # The same over all blocks.
_EARLY_BLOCKS = 24  # Samples learn from each of these, and later from one block in eight.


def row_bytes(window: int) -> int:
    """Return an odd multiple of 64, so that the rows spread over the cache."""
    return ((window // 8 + _SLACK) // 64 + 1 | 1) * 64


def bytes_held(width: int, ceiling: int, window: int) -> int:
    """Return the most that `Rows` and its `Samples` allocate."""
    rows = (width + 1) * (row_bytes(window) + 20) + 4 * window
    return rows + (ceiling + 64) * (32 * _SAMPLES + 300)


def sort_parts(
    values: array[int],
    heaps: array[int],
    takes: array[int],
    bits: int,
    parts: array[int],
    bounds: array[int],
) -> None:
    """List parts by their values' upper bits and then by shift, and note where each list begins."""
    for place in range(len(heaps)):
        for move in range(len(takes)):
            distance = heaps[place] + takes[move]
            bounds[8 * (values[heaps[place]] >> bits) + (-distance & 7)] += 1
    for slot in range(1, len(bounds)):
        bounds[slot] += bounds[slot - 1]
    for place in range(len(heaps) - 1, -1, -1):
        value = values[heaps[place]]
        for move in range(len(takes)):
            distance = heaps[place] + takes[move]
            slot = 8 * (value >> bits) + (-distance & 7)
            bounds[slot] -= 1
            parts[bounds[slot]] = (distance + 7) >> 3 << 16 | value


class Samples:
    """For each value, parts that often give it. Each is chosen for a heap that the others missed.

    The parts are heaps before `stop`.
    """

    def __init__(self, values: array[int], stop: int, width: int, ceiling: int) -> None:
        self.stop = stop
        self.blocks = 0  # Those that they have served.
        self.parts = zeros("I", 8 * _SAMPLES * ceiling)
        self.counts = zeros("i", 8 * ceiling)  # For each value and shift.
        self.tries = zeros("i", ceiling)
        self.by_value = zeros("i", stop)  # The heaps that may be chosen.
        self.bounds = zeros("i", width + 1)  # Where each value begins among those.
        self.size = 4 * (len(self.parts) + 9 * ceiling + stop + width)  # In bytes.
        self._sort_heaps(values)

    def _sort_heaps(self, values: array[int]) -> None:
        for heap in range(bit_rows.BLOCK, self.stop):
            self.bounds[values[heap]] += 1
        for value in range(1, len(self.bounds)):
            self.bounds[value] += self.bounds[value - 1]
        for heap in range(bit_rows.BLOCK, self.stop):
            self.bounds[values[heap]] -= 1
            self.by_value[self.bounds[values[heap]]] = heap

    def inherit(self, earlier: Samples) -> None:
        self.blocks = earlier.blocks
        count = min(len(self.tries), len(earlier.tries))
        self.parts[: 8 * _SAMPLES * count] = earlier.parts[: 8 * _SAMPLES * count]
        self.counts[: 8 * count] = earlier.counts[: 8 * count]
        self.tries[:count] = earlier.tries[:count]

    def add(self, value: int, distance: int, part_value: int) -> None:
        slot = 8 * value + (-distance & 7)
        if self.counts[slot] < _SAMPLES:
            self.parts[slot * _SAMPLES + self.counts[slot]] = (distance + 7) >> 3 << 16 | part_value
            self.counts[slot] += 1


class Rows:
    """For each value, a row of bits that says which of the last `window` heaps have it.

    A *part* is a heap of at least `BLOCK`, with an amount that a split may take: their sum is its
    *distance*. Its partners, for the heaps of a block, are consecutive and already known. So one
    stretch of one row says which heaps the part gives a certain value. Parts are listed by *shift*,
    the bit of a byte at which that stretch begins.

    A heap's *gaps* are the values below `ceiling` that no part read gives it. A common value is
    sought with all the `rare_parts`, and a rare one with its `samples`.
    """

    def __init__(
        self,
        values: array[int],
        takes: array[int],
        unequal: bool,
        is_rare: bytearray,
        window: int,
        rare_parts: array[int],
        rare_bounds: array[int],
        samples: Samples,
        frequent: array[int],
    ) -> None:
        self.values = values
        self.takes = takes  # Only those of splits.
        self.unequal = unequal
        self.is_rare = is_rare
        self.window = window  # A multiple of 8, and at least any part's distance.
        self.rare_parts = rare_parts
        self.rare_bounds = rare_bounds  # Where each shift begins, in one group after another.
        self.samples = samples
        self.frequent = frequent  # The values of recent heaps, the most frequent first.
        self.ceiling = len(self.samples.tries)
        self.stride = row_bytes(window)
        self.bits = bytearray((len(is_rare) // 2 + 1) * self.stride)
        self.row_starts = zeros("i", len(is_rare) // 2)  # Absent values share the first row.
        self.used = self.stride
        self.origin = 0  # The heap of each row's first bit.
        self.start = 0  # The first heap of the block.
        self.words = self.ceiling // 64 + 1
        self.missing = zeros("Q", 64 * bit_rows.WORDS * self.words)  # The gaps, by value.
        self.gaps = zeros("Q", len(self.missing))  # The gaps, by lane.
        self.work = 0  # The stretches that the last block read, and the like.

    def find_gaps(self, start: int) -> None:
        """Fill `gaps` for the block from `start`, which follows the last one."""
        self.work = 0
        blocks = self.samples.blocks
        if self.start and (blocks < _EARLY_BLOCKS or blocks % 8 == 0):
            for value in range(self.ceiling):
                if self.is_rare[2 * value] or self.is_rare[2 * value + 1]:
                    self._learn(value)
        self.samples.blocks += 1
        self._move_to(start)
        bit_rows.reset(self.missing)
        for group in range(len(self.rare_bounds) // 8):
            for value in range(self.ceiling):
                if not (self.is_rare[2 * value] and self.is_rare[2 * value + 1]):
                    self._read_rare_parts(value, group)
        for value in range(self.ceiling):
            if self.is_rare[2 * value] or self.is_rare[2 * value + 1]:
                self._read_samples(value)
        bit_rows.transpose(self.missing, self.gaps, self.words)
        self.work += len(self.gaps)
        # A part may be its own partner, and give 0. That is then rare, so the hunt can decide.
        if self.unequal and start <= 2 * self.window:
            for lane in range(bit_rows.BLOCK):
                self.gaps[lane * self.words] |= self.is_rare[(start + lane) % 2]

    def _move_to(self, start: int) -> None:
        first = self.start
        if not first or (start - self.origin) // 8 + 8 > self.stride:
            xor_scan.clear(self.bits, self.used)
            self.origin = start - self.window
            first = max(self.origin, 1)
        for heap in range(first, start):
            value = self.values[heap]
            if not self.row_starts[value]:
                self.row_starts[value] = self.used
                self.used += self.stride
            bit = heap - self.origin
            self.bits[self.row_starts[value] + (bit >> 3)] |= 1 << (bit & 7)
        self.work += start - first
        self.start = start
        self.base = (start - self.origin) // 8  # The block's first byte in a row.

    def _read_rare_parts(self, value: int, group: int) -> None:
        for shift in range(8):
            first = self.rare_bounds[8 * group + shift]
            count = self.rare_bounds[8 * group + shift + 1] - first
            if count:
                self.work += count + 3
                bit_rows.cover(
                    self.bits, self.base, self.row_starts, value,
                    self.rare_parts, first, count, shift, self.missing,
                )  # fmt: skip

    def _read_samples(self, value: int) -> None:
        for shift in range(8):
            count = self.samples.counts[8 * value + shift]
            if count:
                self.work += count + 3
                bit_rows.cover(
                    self.bits, self.base, self.row_starts, value,
                    self.samples.parts, (8 * value + shift) * _SAMPLES, count, shift, self.missing,
                )  # fmt: skip

    def _learn(self, value: int) -> None:
        """Add to the value's sample, if many heaps of the finished block had to hunt for it."""
        hunts = tries = 0
        most_tries = min(_TRIES, _ALL_TRIES - self.samples.tries[value])
        while hunts < _FEW_HUNTS + _NEW_SAMPLES and tries < most_tries:
            lane = bit_rows.take_least(self.missing, value, bit_rows.WORDS)
            if lane >= bit_rows.BLOCK:
                break
            heap = self.start + lane
            if self.values[heap] > value and self.is_rare[2 * value + heap % 2]:
                hunts += 1
                if hunts > _FEW_HUNTS:
                    tries += self._add_sample(value, heap)
        self.samples.tries[value] += tries
        self.work += tries // 3

    def _add_sample(self, value: int, heap: int) -> int:
        """Add the part that gives the heap this value with the most frequent partner, if any does.

        Return the number of splits tried.
        """
        take = self.takes[heap // 2 % len(self.takes)]
        tries = 0
        for rank in range(len(self.frequent)):
            partner = self.frequent[rank]
            first = self.samples.bounds[value ^ partner]
            stop = self.samples.bounds[(value ^ partner) + 1]
            for place in range(first, stop):
                distance = self.samples.by_value[place] + take
                if distance < heap and self.values[heap - distance] == partner:
                    self.samples.add(value, distance, value ^ partner)
                    return tries + place - first + 20
            tries += stop - first + 4
        return tries

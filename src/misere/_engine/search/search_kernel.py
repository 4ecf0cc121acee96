"""Depth-first misère search on its own stack, with an exact memo.

Heaps are nodes of a graph, numbered from 1; node 1 is a Nim heap of one, so two of it cancel.
Node n has the options `option_ends[n - 1]` to `option_ends[n]`, and option o leaves the nodes
`parts[part_starts[o]:part_starts[o + 1]]`. Positions and options list their nodes descending.
"""

from __future__ import annotations

from array import array

_WON, _LOST, _UNKNOWN, _FULL = 0, 1, 2, 3
LOST, UNKNOWN, FULL = _LOST, _UNKNOWN, _FULL  # Compiled, the private names are C variables.

# A stack frame: these fields, then the position's size and its nodes.
_CALLER, _ROUND, _PLACE, _OPTION, _NIM_SUM, _SIZE = 0, 1, 2, 3, 4, 5


class Memo:
    """Positions and their outcomes. A slot points to `2 * size + lost` and the nodes in `store`."""

    def __init__(self, slots: array[int], store: array[int]) -> None:
        self.slots = slots
        self.store = store
        self.used = 1
        self.count = 0

    def _slot(self, source: array[int], start: int, size: int) -> int:
        """Return the slot that holds a position, or the empty one where it belongs."""
        code = size
        for place in range(start, start + size):
            code = ((code ^ source[place]) & 0xFFFFFFFF) * 2027808455
            code ^= code >> 29
        mask = len(self.slots) - 1
        slot = code & mask
        while self.slots[slot]:
            entry = self.slots[slot]
            if self.store[entry] >> 1 == size:
                place = 0
                while place < size and self.store[entry + 1 + place] == source[start + place]:
                    place += 1
                if place == size:
                    break
            slot = (slot + 1) & mask
        return slot

    def _add(self, source: array[int], start: int, size: int, lost: bool) -> None:
        self.slots[self._slot(source, start, size)] = self.used
        self.store[self.used] = 2 * size + lost
        for place in range(size):
            self.store[self.used + 1 + place] = source[start + place]
        self.used += 1 + size
        self.count += 1

    def copy_from(self, store: array[int], entry: int, stop: int, steps: int) -> int:
        """Add the entries of a smaller memo, from `entry` on. Return the next one."""
        while entry < stop and steps:
            size = store[entry] >> 1
            self._add(store, entry + 1, size, store[entry] & 1 != 0)
            entry += 1 + size
            steps -= 1
        return entry


class Searcher:
    """`elements[node]` is the node's element in a proved quotient, or -1 if it lies beyond."""

    def __init__(
        self,
        option_ends: array[int],
        part_starts: array[int],
        parts: array[int],
        option_values: array[int],
        values: array[int],
        elements: array[int],
        table: array[int],
        is_p: bytearray,
        max_parts: int,
    ) -> None:
        self.option_ends = option_ends
        self.part_starts = part_starts
        self.parts = parts
        self.option_values = option_values
        self.values = values
        self.elements = elements
        self.table = table
        self.is_p = is_p
        self.max_parts = max_parts
        self.frame = 0
        self.stack_needed = 0
        self.store_needed = 0

    def use(self, stack: array[int], memo: Memo) -> None:
        """Take the storage, or larger copies of it."""
        self.stack = stack
        self.memo = memo

    def start(self, position: array[int]) -> int:
        """Return the outcome if it is known; otherwise `run` finds it."""
        self.frame = 0
        self.stack[_SIZE] = len(position)
        for place in range(len(position)):
            self.stack[_SIZE + 1 + place] = position[place]
        self._enter(0)
        return self._look_up(0)

    def run(self, steps: int) -> int:
        """Return the outcome, UNKNOWN after `steps` moves, or FULL if more room is needed."""
        for _ in range(steps):
            frame = self.frame
            size = self.stack[frame + _SIZE]
            child = frame + _SIZE + 1 + size
            self.stack_needed = child + _SIZE + 1 + size + self.max_parts
            self.store_needed = self.memo.used + 2 * size + 4
            if (
                self.stack_needed > len(self.stack)
                or self.store_needed > len(self.memo.store)
                or 2 * self.memo.count > len(self.memo.slots)
            ):
                return _FULL
            option = self._next_option(frame)
            if option >= 0:
                self._make_move(frame, option, child)
                outcome = self._look_up(child)
                if outcome == _UNKNOWN and self.stack[frame + _ROUND]:
                    self._enter(child)
                if outcome != _LOST:
                    continue
            else:
                self.memo._add(self.stack, frame + _SIZE + 1, size, True)
                if frame == 0:
                    return _LOST
                frame = self.stack[frame + _CALLER]
            self.memo._add(self.stack, frame + _SIZE + 1, self.stack[frame + _SIZE], False)
            if frame == 0:
                return _WON
            self.frame = self.stack[frame + _CALLER]
        return _UNKNOWN

    def _enter(self, frame: int) -> None:
        nim_sum = 0
        for place in range(self.stack[frame + _SIZE]):
            nim_sum ^= self.values[self.stack[frame + _SIZE + 1 + place]]
        self.stack[frame + _CALLER] = self.frame
        self.stack[frame + _ROUND] = 0
        self.stack[frame + _PLACE] = 0
        self.stack[frame + _OPTION] = 0
        self.stack[frame + _NIM_SUM] = nim_sum
        self.frame = frame

    def _next_option(self, frame: int) -> int:
        """Return the next option to try, or -1. Nim-sum 0 is the likeliest to win, then 1.

        Round 0 only looks up the options of nim-sum 0. Rounds 1 to 3 search 0, 1 and the others.
        """
        nodes = frame + _SIZE + 1
        while self.stack[frame + _ROUND] < 4:
            place = self.stack[frame + _PLACE]
            if place == self.stack[frame + _SIZE]:
                self.stack[frame + _PLACE] = 0
                self.stack[frame + _ROUND] += 1
                continue
            node = self.stack[nodes + place]
            if place == 0 or node != self.stack[nodes + place - 1]:
                others = self.stack[frame + _NIM_SUM] ^ self.values[node]
                first = self.option_ends[node - 1]
                wanted = max(self.stack[frame + _ROUND], 1) - 1
                for option in range(first + self.stack[frame + _OPTION], self.option_ends[node]):
                    if min(others ^ self.option_values[option], 2) == wanted:
                        self.stack[frame + _OPTION] = option - first + 1
                        return option
            self.stack[frame + _PLACE] += 1
            self.stack[frame + _OPTION] = 0
        return -1

    def _make_move(self, frame: int, option: int, child: int) -> None:
        """Merge the option's parts with the other nodes, into the frame at `child`."""
        part = self.part_starts[option]
        parts_end = self.part_starts[option + 1]
        end = child + _SIZE + 1
        for place in range(self.stack[frame + _SIZE]):
            if place != self.stack[frame + _PLACE]:
                node = self.stack[frame + _SIZE + 1 + place]
                while part < parts_end and self.parts[part] > node:
                    self.stack[end] = self.parts[part]
                    end += 1
                    part += 1
                self.stack[end] = node
                end += 1
        for place in range(part, parts_end):
            self.stack[end] = self.parts[place]
            end += 1
        size = end - (child + _SIZE + 1)
        self.stack[child + _SIZE] = size - 2 if size > 1 and self.stack[end - 2] == 1 else size

    def _look_up(self, frame: int) -> int:
        nodes = frame + _SIZE + 1
        size = self.stack[frame + _SIZE]
        product = 0
        for place in range(nodes, nodes + size):
            element = self.elements[self.stack[place]]
            if element < 0:  # The quotient says nothing unless every heap is in its range.
                entry = self.memo.slots[self.memo._slot(self.stack, nodes, size)]
                return self.memo.store[entry] & 1 if entry else _UNKNOWN
            product = self.table[element * len(self.is_p) + product]
        return self.is_p[product]

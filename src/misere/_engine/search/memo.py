"""The storage of decided positions, which all the searches of a game share."""

from __future__ import annotations

from array import array

from misere._core.buffers import zeros
from misere._core.errors import LimitExceeded
from misere._core.memory import Holding, MemoryAccount
from misere._core.work import Work
from misere._engine.search import memo_kernel as kernel

_STRETCH = 2**17  # Words that one step adds or moves.


class Memo:
    """It grows in place. A growth that one question leaves half done, the next carries on."""

    def __init__(self, memory: MemoryAccount) -> None:
        self._held = Holding(memory)
        self._slots, self._store = zeros("Q", 1024), zeros("i", 1024)
        self._wanted_slots = self._wanted_store = 1024
        self._unmoved = 0  # The slots below this still lie where the smaller table had them.
        self.count = self._used = 0

    def view(self) -> kernel.Slots:
        """The arrays cannot grow while a view is alive, so none may be kept across a `yield`."""
        return kernel.Slots(self._slots, self._store, self.count, self._used)

    def keep(self, view: kernel.Slots) -> None:
        self.count, self._used = view.count, view.used

    def make_room(self, store_needed: int) -> None:
        """Plan the growth that `settle` carries out."""
        slots, store = len(self._slots), len(self._store)
        if store_needed > kernel.MAX_STORE:
            raise LimitExceeded(f"no memo that can be held is large enough for {self.doing()}")
        room = self._held.room() - 8 * slots - 4 * store
        if store_needed > store:
            store = min(store_needed + max(min(store, room // 8), store // 8), kernel.MAX_STORE)
        elif 2 * self.count > slots:
            slots += max(min(slots, room // 9), slots // 4)
        self._held.set(8 * slots + 4 * store, self.doing())
        self._unmoved = len(self._slots) if slots > len(self._slots) else 0
        self._wanted_slots, self._wanted_store = slots, store

    def settle(self) -> Work[None]:
        """Finish any growth. Only then may the memo be used."""
        while True:
            if len(self._slots) < self._wanted_slots:
                effort = lengthen(self._slots, self._wanted_slots)
            elif len(self._store) < self._wanted_store:
                effort = lengthen(self._store, self._wanted_store)
            elif stop := self._unmoved:
                self._unmoved = max(stop - _STRETCH, 0)
                self.view().spread(self._unmoved, stop)
                effort = 1 + (stop - self._unmoved) // 100
            else:
                return
            yield effort, "searching"

    def doing(self) -> str:
        return f"searching past {self.count:,} positions"


def lengthen(words: array[int], length: int) -> int:
    """Add a stretch of zeros, up to that length at most, and return the effort."""
    added = min(length - len(words), _STRETCH)
    words.extend(zeros(words.typecode, added))
    return 1 + added // 200

"""Letting a table and a search take turns, when nobody knows which will finish first."""

from __future__ import annotations

from collections.abc import Callable

from misere._core.errors import LimitExceeded
from misere._core.work import SECOND, Result, Work

_FIRST_TURN = SECOND // 20
_PATIENCE = SECOND // 10
_STALLED_WEIGHT = 16
_MOST_GIVEN_UP = 10 * SECOND


class Race:
    """The table goes first, and then gets a turn, twice as long, whenever search has earned it one.

    The account is kept between runs: many quick searches are not each held up by a hopeless table,
    and yet together they pay for a table that would answer them all.

    A table has *stalled* when its next heap has cost more than all the earlier ones together. Its
    effort then counts many times over, so its turns end early. Some quotients do come through such
    a heap, so there is a bound on all that search gains by this.
    """

    def __init__(
        self, search_share: int, *, search_first: bool = False, first_turn: int = _FIRST_TURN
    ) -> None:
        self._search_share = search_share
        self._table_turn = self._left = first_turn
        self._searching = search_first
        self._last_heap = self._spent = self._spent_at_last_heap = self._given_up = 0

    def run(
        self, table: Work[Result], search: Work[Result], last_heap: Callable[[], int] | None = None
    ) -> Work[Result]:
        """`last_heap` says how far the table has got. Without it, the table keeps its share."""
        while True:
            runner, rival = (search, table) if self._searching else (table, search)
            try:
                step = next(runner)
            except StopIteration as done:
                result: Result = done.value
                return result
            except LimitExceeded as error:
                if error.limit == "time":
                    raise
                break
            self._left -= step[0]
            if runner is table and last_heap:
                self._left -= self._penalty(step[0], last_heap())
            if self._left <= 0:
                self._change_turn()
            yield step
        if runner is table:
            self._searching, self._left = True, self._search_share * self._table_turn
        return (yield from rival)

    def _penalty(self, effort: int, last_heap: int) -> int:
        self._spent += effort
        if last_heap != self._last_heap:
            self._last_heap, self._spent_at_last_heap = last_heap, self._spent
        has_stalled = self._spent > 2 * self._spent_at_last_heap + _PATIENCE
        if not has_stalled or self._given_up >= _MOST_GIVEN_UP:
            return 0
        penalty = (_STALLED_WEIGHT - 1) * effort
        self._given_up += self._search_share * penalty
        return penalty

    def _change_turn(self) -> None:
        if self._searching:
            self._table_turn *= 2
        self._searching = not self._searching
        self._left = self._table_turn * (self._search_share if self._searching else 1)

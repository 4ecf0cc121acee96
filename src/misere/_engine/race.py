"""Letting a table and a search take turns, when nobody knows which will finish first."""

from __future__ import annotations

from misere._core.errors import LimitExceeded
from misere._core.work import SECOND, Result, Work

_FIRST_TURN = SECOND // 20


class Race:
    """The table goes first, and then gets a turn, twice as long, whenever search has earned it one.

    The account is kept between runs: many quick searches are not each held up by a hopeless table,
    and yet together they pay for a table that would answer them all.
    """

    def __init__(self, search_share: int, *, search_first: bool = False) -> None:
        self._search_share = search_share
        self._table_turn = self._left = _FIRST_TURN
        self._searching = search_first

    def run(self, table: Work[Result], search: Work[Result]) -> Work[Result]:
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
            if self._left <= 0:
                self._change_turn()
            yield step
        if runner is table:
            self._searching, self._left = True, self._search_share * self._table_turn
        return (yield from rival)

    def _change_turn(self) -> None:
        if self._searching:
            self._table_turn *= 2
        self._searching = not self._searching
        self._left = self._table_turn * (self._search_share if self._searching else 1)

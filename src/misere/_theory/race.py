"""Letting a table and a search take turns, when nobody knows which will finish first."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from misere._errors import LimitExceeded
from misere._limits import Limits, OutOfTime

Result = TypeVar("Result")

_FIRST_TURN = 0.05


class Race:
    """The table goes first, and then gets a turn, twice as long, whenever search has earned it one.

    The account is kept between runs: many quick searches are not each held up by a hopeless table,
    and yet together they pay for a table that would answer them all.
    """

    def __init__(self, limits: Limits, search_share: int) -> None:
        self._limits = limits
        self._search_share = search_share
        self._table_turn = _FIRST_TURN
        self._owed_to_search = 0.0

    def run(self, table: Callable[[], Result], search: Callable[[], Result]) -> Result:
        while True:
            if self._owed_to_search <= 0:
                try:
                    with self._limits.turn(self._table_turn):
                        return table()
                except OutOfTime:
                    raise
                except LimitExceeded:
                    self._owed_to_search = self._search_share * self._table_turn
                    return search()
                self._owed_to_search = self._search_share * self._table_turn
                self._table_turn *= 2
            started = monotonic()
            try:
                with self._limits.turn(self._owed_to_search):
                    return search()
            except OutOfTime:
                raise
            except LimitExceeded:
                return table()
            finally:
                self._owed_to_search -= monotonic() - started

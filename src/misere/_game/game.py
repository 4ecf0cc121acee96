"""A game: rules, a way to play them, limits, and all that has been proved so far."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from math import inf
from typing import SupportsIndex, cast

from misere._errors import InputError, LimitExceeded, quote
from misere._game import findings
from misere._game.position import Position
from misere._game.records import AntiNimVerdict, Genus, Outcome, Period, Quotient
from misere._heaps import brief, checked_heap
from misere._limits import DEFAULT_MEMORY, DEFAULT_TIMEOUT, Limits
from misere._rules.base import Rules, as_rules
from misere._rules.coded import largest_take
from misere._show.text import play_name
from misere._theory.solver import Solver, is_misere

_ANTI_NIM_SECONDS = 2.0


class Game:
    """A heap game, which owns every cache. Keep it to ask many questions; use it from one thread.

    `play` is "misere" (a player who cannot move wins) or "normal". Each call may take `timeout`
    seconds (0 or None for no limit), and the caches `memory` megabytes; past either, a call raises
    LimitExceeded, and can be repeated to carry on.
    """

    def __init__(
        self,
        rules: str | Rules = "apples",
        *,
        play: str = "misere",
        timeout: float | None = DEFAULT_TIMEOUT,
        memory: float = DEFAULT_MEMORY,
    ) -> None:
        limits = Limits(timeout=timeout, memory=memory)
        self._solver = Solver(as_rules(rules), misere=is_misere(play), limits=limits)

    @property
    def rules(self) -> Rules:
        return self._solver.rules

    @property
    def play(self) -> str:
        return play_name(self._solver.misere)

    def position(self, heaps: Iterable[SupportsIndex]) -> Position:
        """Return a position of any number of heaps, each from 0 to 4,000 digits."""
        return Position(self, cast("tuple[int, ...]", heaps))  # It checks and converts them.

    def grundy(self, heap: SupportsIndex) -> int:
        """Return a heap's normal-play Grundy value: at once for any heap, given a period."""
        with self._solver:
            return self._solver.grundy(checked_heap(heap))

    def grundy_values(self, to: SupportsIndex) -> list[int]:
        """Return the Grundy values of the heaps from 0 to `to`, inclusive."""
        last, limits = checked_heap(to, "to"), self._solver.limits
        limits.reserve(list, 40 * last, f"a list of values up to heap {brief(last)}")
        limits.release(list)
        with self._solver:
            return list(self._solver.values_to(last).between(0, last + 1))

    def period(self, *, to: SupportsIndex | None = None) -> Period | None:
        """Return the least period of the Grundy values, looking at heaps up to `to`.

        None means that no theorem could prove one for rules of this kind. LimitExceeded means that
        there may be one further on.
        """
        solver = self._solver
        if largest_take(solver.rules) is None:
            return findings.period(solver)
        last = findings.BEYOND_ANY_TABLE if to is None else checked_heap(to, "to")
        with solver:
            solver.values.reach(last)
            if found := findings.period(solver):
                return found
        raise LimitExceeded(f"no period is proved by heap {last:,}; raise `to`")

    def genus(self, heap: SupportsIndex) -> Genus:
        """Return a heap's genus. In a wild game this may take a search."""
        with self._solver:
            return findings.genus(self._solver, checked_heap(heap))

    def anti_nim(self, *, to: SupportsIndex | None = None) -> AntiNimVerdict:
        """Say whether the anti-Nim rule gives this game's misère outcomes, for heaps up to `to`.

        With no `to`, heaps are tested until that is settled, or for two seconds.
        """
        solver = self._solver
        last = None if to is None else checked_heap(to, "to")
        with solver:
            with solver.limits.turn(_ANTI_NIM_SECONDS if last is None else inf):
                findings.examine_anti_nim(solver, last)
            return findings.anti_nim(solver, last)

    def quotient(self, *, to: SupportsIndex | None = None) -> Quotient:
        """Return the misère quotient of all heaps, or the partial one of heaps up to `to`."""
        with self._solver:
            found = self._solver.quotient(None if to is None else checked_heap(to, "to"))
        elements = list(range(found.order))  # Shared, so that the table holds pointers only.
        return Quotient(
            **found.figures(),
            table=tuple(tuple(map(elements.__getitem__, row)) for row in found.rows()),
            p=tuple(found.p_elements()),
            phi=tuple(found.phi()),
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.rules, self.play) == (other.rules, other.play)

    def __hash__(self) -> int:
        return hash((self.rules, self.play))

    def __repr__(self) -> str:
        return f"Game({str(self.rules)!r}, play={self.play!r})"

    def __reduce__(self) -> tuple[object, ...]:
        limits = self._solver.limits
        again = partial(Game, play=self.play, timeout=limits.timeout, memory=limits.memory)
        return again, (self.rules,)


def wins(
    heaps: Iterable[SupportsIndex], *, game: str | Rules | Game = "apples", play: str | None = None
) -> bool:
    """Say whether the player to move wins. `play` is "misere" unless it or a Game says otherwise.

    Each call starts afresh, unless `game` is a Game.
    """
    if not isinstance(game, Game):
        game = Game(game, play="misere" if play is None else play)
    elif play is not None and is_misere(play) != is_misere(game.play):
        raise InputError(f"play is {quote(play)}, but the game is {game!r}")
    return game.position(heaps).outcome() is Outcome.N

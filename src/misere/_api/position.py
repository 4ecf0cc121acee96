"""A position of a game."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import TYPE_CHECKING

from misere._api import findings
from misere._api.winning_moves import MoveFinder, WinningMoves
from misere._core.errors import IllegalMoveError, InputError, quote
from misere._core.numbers import checked_heaps
from misere._core.records import Genus, Move, Outcome
from misere._core.work import Result, Work
from misere._engine.solver import Solver
from misere._render import text
from misere._rules import moves

if TYPE_CHECKING:
    from misere._api.game import Game
    from misere._core.explanation import Explanation


@dataclass(frozen=True)
class Position:
    """Heaps in a game, in the order given. Make one with `Game.position`.

    Whatever needs solving raises LimitExceeded rather than guess.
    """

    __module__ = "misere"

    game: Game
    heaps: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "heaps", checked_heaps(self.heaps))

    def wins(self) -> bool:
        """Say whether the player to move wins. With a table built, this is linear in the heaps."""
        return not self.game._tables.loses(self.heaps)

    def outcome(self) -> Outcome:
        """Return N if the player to move wins, and P if not."""
        return Outcome.N if self.wins() else Outcome.P

    def grundy(self) -> int:
        """Return the Grundy value, which is that of normal play: the xor of the heaps' values."""
        return self._ask(
            "grundy", lambda solver: solver.grundy(self.heaps), Solver.values_proved_to
        )

    def genus(self) -> Genus:
        """Return the genus. In a wild game this may take a search."""
        return self._ask("genus", lambda solver: findings.genus(solver, self.heaps))

    def moves(self) -> Iterator[Move]:
        """Lazily list all moves. Those that do not split come first; mirror images are one."""
        return starmap(Move, moves.all_moves(self.game.rules, self.heaps))

    def winning_moves(self) -> Iterator[Move]:
        """Lazily list the moves that leave the opponent lost. Those that do not split are first."""
        return WinningMoves(self.game._session, self.heaps)

    def after(self, move: Move) -> Position:
        """Return the position in which the move's leaves stand in place of its heap."""
        if not isinstance(move, Move):
            raise IllegalMoveError(f"expected a Move(index, leaves), not {quote(move)}")
        return Position(
            self.game, moves.after(self.game.rules, self.heaps, move.index, move.leaves)
        )

    def explain(self) -> str:
        """Say who wins and why, with the first winning moves, as `misere solve` does."""
        from misere._render.explanation import DEFAULT_MOVES, move_lines, outcome_lines

        def explain(solver: Solver) -> Work[str]:
            explanation = yield from self._explain(solver)
            finder, first = MoveFinder(solver, self.heaps), list[Move]()
            while len(first) <= DEFAULT_MOVES and (move := (yield from finder.next_move())):
                first.append(move)
            lines = outcome_lines(solver.rules, explanation)
            return "\n".join([*lines, *move_lines(solver.rules, self.heaps, first, DEFAULT_MOVES)])

        return self._ask("explain", explain, Solver.proved_to)

    def _explanation(self) -> Explanation:
        """Return the record that front ends draw."""
        return self._ask("explanation", self._explain, Solver.proved_to)

    def _explain(self, solver: Solver) -> Work[Explanation]:
        from misere._core.explanation import Explanation

        heaps = self.heaps
        method = yield from solver.method(heaps)
        has_move = moves.has_move(solver.rules, heaps)
        return Explanation(
            heaps, solver.misere, method.loses(heaps), has_move, method.name, method.reason(heaps)
        )

    def _ask(
        self,
        question: str,
        start: Callable[[Solver], Work[Result]],
        proved_to: Callable[[Solver], int | None] | None = None,
    ) -> Result:
        return self.game._session.ask(
            (question, self.heaps), start, goal=max(self.heaps, default=0), proved_to=proved_to
        )

    def __add__(self, other: Position) -> Position:
        """Put two positions of one game side by side."""
        if not isinstance(other, Position):
            return NotImplemented
        if other.game != self.game:
            raise InputError(f"cannot add a position of {other.game!r} to one of {self.game!r}")
        return Position(self.game, self.heaps + other.heaps)

    def __repr__(self) -> str:
        return f"{self.game!r}.position({list(self.heaps)})"

    def __str__(self) -> str:
        title = text.heading(self.game.rules, self.game.play)
        return "\n".join([title, *text.draw_heaps(self.game.rules, self.heaps)])

    def _repr_svg_(self) -> str:
        from misere._render import svg

        return svg.draw(self.game.rules, self.game.play, self.heaps)

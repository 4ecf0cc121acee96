"""A position of a game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import TYPE_CHECKING

from misere._errors import IllegalMoveError, quote
from misere._game.records import Move, Outcome
from misere._heaps import checked_heaps
from misere._rules import moves
from misere._show import explanation, svg, text

if TYPE_CHECKING:
    from misere._game.game import Game


@dataclass(frozen=True)
class Position:
    """Heaps in a game, in the order given. Make one with `Game.position`.

    Whatever needs solving raises LimitExceeded rather than guess.
    """

    game: Game
    heaps: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "heaps", checked_heaps(self.heaps))

    def outcome(self) -> Outcome:
        """Say who wins. Once the game's table is built, this is linear in the number of heaps."""
        return Outcome.P if self.game._solver.loses(self.heaps) else Outcome.N

    def moves(self) -> Iterator[Move]:
        """Lazily list all moves. Those that do not split come first; mirror images are one."""
        return starmap(Move, moves.all_moves(self.game.rules, self.heaps))

    def winning_moves(self) -> Iterator[Move]:
        """Lazily list the moves that leave the opponent lost. Those that do not split are first."""
        return starmap(Move, self.game._solver.winning_moves(self.heaps))

    def after(self, move: Move) -> Position:
        """Return the position in which the move's leaves stand in place of its heap."""
        if not isinstance(move, Move):
            raise IllegalMoveError(f"expected a Move(index, leaves), not {quote(move)}")
        if not 0 <= move.index < len(self.heaps):
            heaps = text.counted(len(self.heaps), "heap")
            raise IllegalMoveError(f"there is no index {quote(move.index)} among {heaps}")
        return Position(
            self.game, moves.after(self.game.rules, self.heaps, move.index, move.leaves)
        )

    def explain(self) -> str:
        """Say who wins and why, with the first winning moves, as `misere solve` does."""
        solver, heaps = self.game._solver, self.heaps
        with solver:
            method = solver.method(heaps)
            winning = method.winning_moves(heaps)
            lines = [
                *explanation.outcome_lines(method, heaps, solver.misere),
                *explanation.move_lines(method, heaps, winning, explanation.DEFAULT_MOVES),
            ]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"{self.game!r}.position({list(self.heaps)})"

    def __str__(self) -> str:
        title = text.heading(self.game.rules, self.game._solver.misere)
        return "\n".join([title, *text.draw_heaps(self.game.rules, self.heaps)])

    def _repr_svg_(self) -> str:
        return svg.draw(self.game.rules, self.heaps, self.game._solver.misere)

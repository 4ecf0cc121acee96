"""A match in progress. It neither reads nor prints, so any front end can hold one."""

from __future__ import annotations

from random import Random

from misere._api.game import Game
from misere._api.position import Position
from misere._core.errors import IllegalMoveError, InputError
from misere._core.numbers import Leaves
from misere._core.records import Move
from misere._rules import moves

_TRIES = 100


class Match:
    """Players 0 and 1 move in turn from `start`, and player 0 begins."""

    def __init__(self, start: Position) -> None:
        self.positions = [start]
        """The start, and the position after each move so far."""

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def player(self) -> int:
        """Whose turn it is."""
        return (len(self.positions) - 1) % 2

    @property
    def winner(self) -> int | None:
        """Who has won, or None while there is a move to make."""
        if next(self.position.moves(), None):
            return None
        return self.player if self.position.game.play == "misere" else 1 - self.player

    def play(self, index: int, leaves: Leaves) -> None:
        """Make a move, or raise IllegalMoveError. The leaves stay in the order given."""
        game = self.position.game
        heaps = moves.after(game.rules, self.position.heaps, index, leaves)
        self.positions.append(game.position(heaps))

    def undo(self, count: int = 1) -> None:
        if count >= len(self.positions):
            raise IllegalMoveError("there is nothing to undo")
        del self.positions[len(self.positions) - count :]

    def hint(self) -> Move | None:
        """Return a winning move, if there is one."""
        return next(self.position.winning_moves(), None)

    def best_move(self) -> Move:
        """Return a winning move, or else a small one in a large heap, which leaves room to err."""
        if winning := self.hint():
            return winning
        game, heaps = self.position.game, self.position.heaps
        for index in sorted(range(len(heaps)), key=heaps.__getitem__, reverse=True):
            if move := next(game.position([heaps[index]]).moves(), None):
                return Move(index, move.leaves)
        raise IllegalMoveError("the match is over")


def fair_start(game: Game, random: Random, *, mover_wins: bool) -> Position:
    """Return a small position with moves to make, and with the outcome asked for."""
    for largest in (9, 14, 30, 100, 3 * (game.rules._largest_take or 100)):
        for _ in range(_TRIES):
            heaps = sorted(random.randint(2, largest) for _ in range(random.randint(3, 4)))
            lively = sum(moves.has_move(game.rules, [heap]) for heap in heaps) > 1
            if lively and (position := game.position(heaps)).wins() == mover_wins:
                return position
    raise InputError("no small start that you can win was found in this game; give the heaps")

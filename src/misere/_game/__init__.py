"""The public face of the solver."""

from misere._game.game import Game, wins
from misere._game.position import Position
from misere._game.records import AntiNimVerdict, Genus, Move, Outcome, Period, Quotient
from misere._rules.base import Rules

__all__ = [
    "AntiNimVerdict",
    "Game",
    "Genus",
    "Move",
    "Outcome",
    "Period",
    "Position",
    "Quotient",
    "Rules",
    "wins",
]

# Pickles then name `misere.Move`, not a private module that may move.
for _name in __all__:
    globals()[_name].__module__ = "misere"

"""Who wins a heap game when the last move loses, and how?

>>> wins([2, 2]), wins([1, 5], game="kayles"), wins([3])
(False, False, True)
"""

from misere._errors import IllegalMoveError, InputError, LimitExceeded, MisereError, RulesError
from misere._lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from misere._game import (
        AntiNimVerdict,
        Game,
        Genus,
        Move,
        Outcome,
        Period,
        Position,
        Quotient,
        Rules,
        wins,
    )

__version__ = "0.1.0"

__all__ = [
    "AntiNimVerdict",
    "Game",
    "Genus",
    "IllegalMoveError",
    "InputError",
    "LimitExceeded",
    "MisereError",
    "Move",
    "Outcome",
    "Period",
    "Position",
    "Quotient",
    "Rules",
    "RulesError",
    "wins",
]

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), dict.fromkeys(__all__, "misere._game"))

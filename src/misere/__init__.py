"""Who wins a heap game when the last move loses, and how?

>>> wins([2, 2]), wins([1, 5], game="kayles"), wins([3])
(False, False, True)
"""

from misere._errors import IllegalMoveError, InputError, LimitExceeded, MisereError, RulesError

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

    def __getattr__(name: str) -> object:
        # Loading on first use keeps the start-up of `misere judge` short.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from misere import _game

        globals()[name] = getattr(_game, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

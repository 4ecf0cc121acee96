"""What kind of game this is, and where a first look at it begins."""

from __future__ import annotations

from misere._render import text
from misere._rules.base import Rules
from misere._web.games import Games
from misere._web.questions.explore.looking import Data

_TWO_HEAPS = "{a} {b}", 0, 20
_PAIR = "({a},{b})", 0, 20
_NO_GRID = "", 0, 10
_GRIDS = {
    "wythoff": _PAIR,
    "euclid": _PAIR,
    "fibonacci": ("({a},{b})", 1, 21),
    "staircase": ("({a},{b},2)", 0, 12),
    "moore": ("({a},{b},2,3)", 0, 7),
    "hackenbush": ("0-1,1-2,2-3,3-4,4-5,{a}-{b}", 0, 5),
    "cram": ("{a}x{b}", 1, 5),
    "notakto": ("{a}x{a} {b}x{b}", 1, 3),
    "chomp": ("{a}x{b}", 1, 7),
}
_SMALLER_THAN_ITS_EXAMPLE = {"cram": ("3x4",)}
_LAST_HEAP_OF_AN_ENDLESS_QUOTIENT = "15"


def about(games: Games, asked: Data) -> Data:
    rules = games.rules(asked["game"])
    position, start, to = _first_grid(rules)
    return {
        "game": str(rules),
        "title": text.game_name(rules),
        "rule": rules._in_words(),
        "of_heaps": not rules._components,
        "grid": {"position": position, "start": str(start), "to": str(to)},
        "quotient": _first_quotient(rules),
    }


def _first_grid(rules: Rules) -> tuple[str, int, int]:
    """Nothing is known of how a user's components are written, so that position is empty."""
    if not rules._components:
        return _TWO_HEAPS
    family = str(rules).partition(":")[0]
    return _GRIDS.get(family, _NO_GRID) if rules._components.is_built_in else _NO_GRID


def _first_quotient(rules: Rules) -> Data:
    if rules._components:
        own = rules._components.definition
        of = _SMALLER_THAN_ITS_EXAMPLE.get(str(rules)) or own.quotient_of or own.example
        return {"of": " ".join(of)}
    may_end = rules._code and rules._code.largest_take is not None
    return {"to": "" if may_end else _LAST_HEAP_OF_AN_ENDLESS_QUOTIENT}

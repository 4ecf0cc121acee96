"""The built-in games, as a list to show."""

from __future__ import annotations

from misere._rules import notation
from misere._rules.base import Rules

# What stands for a family, one of its games, and the family's rule.
_HEAP_FAMILIES = (
    ("sub:AMOUNTS", "sub:1,3,4", "A move takes one of these amounts from one heap."),
    ("allbut:AMOUNTS", "allbut:2,3", "A move takes any amount but these from one heap."),
    (
        "an octal code",
        "0.123",
        "The k-th digit after the point says what a move that takes k from a heap may leave. It "
        "is a sum of 1 for nothing, 2 for one heap, and 4 for two heaps.",
    ),
    ("a hexadecimal code", "0.3F", "The same, with 8 for three heaps."),
)
_MOORE = ("moore:K", "moore:2", "Take any positive numbers from one to K heaps.")


class Entry:
    """A game, or one that stands for its family. The `example` is a position, as text."""

    def __init__(self, title: str, rules: Rules, rule: str = "") -> None:
        self.title, self.rules = title, rules
        self.rule = rule or rules._in_words()
        self.of_heaps = rules._components is None
        self.example = rules._components.definition.example if rules._components else ("3", "7")


def built_in_games() -> list[Entry]:
    games = [_MOORE if name == "moore" else (name, name, "") for name in notation.NAMES]
    return [
        Entry(title, notation.parse_built_in(game), rule)
        for title, game, rule in (*games, *_HEAP_FAMILIES)
    ]

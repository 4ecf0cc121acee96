"""List the built-in games, each with its rule and an example."""

from __future__ import annotations

import shlex
from argparse import Namespace
from collections.abc import Iterator

from misere._cli import terminal
from misere._cli.parser import Parser
from misere._core.limits import DEFAULT_MEMORY, DEFAULT_TIMEOUT
from misere._render import text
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


def add_arguments(parser: Parser) -> None:
    parser.set_defaults(timeout=DEFAULT_TIMEOUT, memory=DEFAULT_MEMORY)


def run(args: Namespace) -> None:
    terminal.say(_lines())


def _lines() -> Iterator[str]:
    games = [_MOORE if name == "moore" else (name, name, "") for name in notation.NAMES]
    entries = [(title, Rules.parse(game), rule) for title, game, rule in (*games, *_HEAP_FAMILIES)]
    for heading, of_heaps in (("Games on heaps:", True), ("Other games:", False)):
        yield heading
        for title, rules, rule in entries:
            if (rules._components is None) == of_heaps:
                example = rules._components.definition.example if rules._components else ("3", "7")
                yield f"  {title}"
                yield from text.paragraph(rule or rules._in_words(), "    ")
                yield f"    $ misere solve --game {rules} {shlex.join(example)}"
        yield ""
    yield "Whoever makes the last move loses, unless you add --normal. To play a game,"
    yield "write play in place of solve. For a game of your own, use --game rules.py:name."

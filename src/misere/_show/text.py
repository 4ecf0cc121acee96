"""Small pieces of plain text that several commands share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from textwrap import wrap

from misere._errors import abbreviate
from misere._heaps import as_sum, brief
from misere._rules.base import Leaves, Rules
from misere._rules.coded import OctalRules, SubtractionRules, known_as
from misere._rules.moves import what_may_be_left

WIDTH = 79
WIDEST_ROW = 50

_MOVES = {
    "apples": "takes any run of apples from one row, which may split it",
    "nim": "takes any number from one heap",
    "lasker": "takes any number from one heap, or splits a heap in two",
    "kayles": "takes one, or two side by side, from anywhere in one heap",
    "grundy": "splits one heap into two unequal heaps",
}


def heap_word(rules: Rules) -> str:
    return "row" if known_as(rules) == "apples" else "heap"


def game_name(rules: Rules) -> str:
    name = str(rules)
    return abbreviate(name, 60) if name.startswith("sub:") else name


def play_name(misere: bool) -> str:
    """Spell a play as JSON and the API do."""
    return "misere" if misere else "normal"


def heading(rules: Rules, misere: bool) -> str:
    last = "takes the last apple" if known_as(rules) == "apples" else "makes the last move"
    play = (
        f"misère play: whoever {last} loses" if misere else "normal play: whoever cannot move loses"
    )
    return f"{game_name(rules)}, {play}."


def moves_in_words(rules: Rules) -> str:
    """Say what a move may do."""
    if known_as(rules) in _MOVES:
        return f"A move {_MOVES[known_as(rules)]}."
    if isinstance(rules, SubtractionRules):
        return f"A move takes one of these amounts from one heap: {game_name(rules)[4:]}."
    if not isinstance(rules, OctalRules):
        return "The function says what a heap may become."
    takes = list(islice(rules.takes(len(rules.head) + 7 * len(rules.cycle)), 7))
    kinds = [f"take {take} and leave {what_may_be_left(rules.digit(take))}" for take in takes[:6]]
    more = "; and so on, by the code" if len(takes) > 6 else ""
    return f"In one heap, a move may: {'; '.join(kinds) or 'do nothing at all'}{more}."


def heap_range(to_heap: int | None) -> str:
    return "all heaps" if to_heap is None else f"heaps up to {to_heap:,}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def paragraph(text: str, indent: str = "  ") -> list[str]:
    return wrap(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def columns(rows: Iterable[Sequence[str]], *, left: bool = False) -> list[str]:
    """Lay out a table, aligned to the right unless `left`."""
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    align = str.ljust if left else str.rjust
    return [("  " + "  ".join(map(align, row, widths))).rstrip() for row in table]


def draw_heap(heap: int) -> str:
    return "@" * heap if heap <= WIDEST_ROW else "@@@@@@@@@@ ... @@@"


def draw_heaps(rules: Rules, heaps: Sequence[int], most: int = 20) -> list[str]:
    word, shown = heap_word(rules), heaps[:most]
    labels = columns((f"{word} {place}:", brief(heap)) for place, heap in enumerate(shown, 1))
    lines = [
        f"{label}  {draw_heap(heap)}".rstrip() for label, heap in zip(labels, shown, strict=True)
    ]
    if len(heaps) > most:
        lines.append(f"  and {len(heaps) - most:,} more")
    return lines or [f"  (no {word}s)"]


def describe_move(rules: Rules, heaps: Sequence[int], index: int, leaves: Leaves) -> str:
    """Say a move in words, and draw it on its heap with a dot for each one taken."""
    heap = heaps[index]
    take = heap - sum(leaves)
    action = f"take {brief(take)}, leave" if take > 0 else "make it"
    words = f"{heap_word(rules)} {index + 1}: {action} {as_sum(leaves)}"
    if heap > WIDEST_ROW or take < 0:
        return words
    first, *others = ["@" * part for part in leaves] or [""]
    return f"{words:<34} {first}{'.' * take or '|'}{'|'.join(others)}"

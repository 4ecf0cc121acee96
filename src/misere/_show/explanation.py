"""Who wins a position and why, in words that a student can follow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

from misere._heaps import brief
from misere._rules.base import Leaves
from misere._rules.moves import has_move
from misere._show import text
from misere._theory.heap_map import HeapMap
from misere._theory.methods import Method, NimSum, QuotientMethod

DEFAULT_MOVES = 10
_TABLE_ROWS = 20
_BITS = 64

_CLASSES = {
    "T0": "No heap is big, and an even number have value 1. If there is a move, the player to move "
    "makes that number odd (class S0, a loss for the opponent).",
    "S0": "No heap is big, and an odd number have value 1. After any move the opponent can hand "
    "back a lost position, until the player to move has to make the last move.",
    "S1": "With just one big heap, the player to move picks the ending: no big heap and an odd "
    "number of value 1 (class S0), or big heaps with a xor of 0 (class T2). Both lose for the "
    "opponent.",
    "S2": "With several big heaps and a xor that is not 0, the player to move makes the xor 0 "
    "(class T2, a loss for the opponent).",
    "T2": "With several big heaps and a xor of 0, every move changes the xor and leaves a big heap "
    "(class S1 or S2, a win for the opponent).",
}


def outcome_lines(method: Method, heaps: Sequence[int], misere: bool) -> Iterator[str]:
    lost = method.loses(heaps)
    yield text.heading(method.rules, misere)
    yield ""
    yield from text.draw_heaps(method.rules, heaps)
    yield ""
    yield f"The player to move {'loses (P)' if lost else 'wins (N)'}."
    yield ""
    yield from reason_lines(method, heaps, misere)


def reason_lines(method: Method, heaps: Sequence[int], misere: bool) -> Iterator[str]:
    if isinstance(method, NimSum):
        yield from _by_nim_sum(method, heaps)
    elif isinstance(method, QuotientMethod):
        yield from _by_quotient(method, heaps)
    else:
        yield "Why (exact search):"
        yield from text.paragraph(
            "Every move was followed, and each leaves a position that the opponent wins."
            if method.loses(heaps)
            else "Play was followed to positions with proved outcomes. Some move leaves the "
            "opponent a position in which every reply loses."
        )
    if not has_move(method.rules, heaps):
        result = "the opponent made the last move, and lost" if misere else "that loses"
        yield f"  There is no move to make: {result}."


def move_lines(
    method: Method, heaps: Sequence[int], moves: Iterator[tuple[int, Leaves]], most: int | None
) -> Iterator[str]:
    """List the first `most` winning moves, or all."""
    if most == 0:
        return
    for count, (index, leaves) in enumerate(moves):
        if count == 0:
            yield ""
            yield "Winning moves:"
        if count == most:
            yield f"  ... and more; these are the first {most:,}."
            return
        yield "  " + text.describe_move(method.rules, heaps, index, leaves)


def _by_nim_sum(method: NimSum, heaps: Sequence[int]) -> Iterator[str]:
    values = [method.labels[heap] for heap in heaps]
    nim_sum = method.total(heaps) >> 1
    if method.misere:
        yield f"Why (the anti-Nim rule, proved for {text.heap_range(method.labels.to_heap)}):"
    else:
        yield "Why (the nim-sum of the Grundy values):"
    own_sizes = values == list(heaps)
    yield from text.paragraph(
        "Here the value of each heap is its size."
        if own_sizes
        else "Each heap acts like a Nim heap, whose size is called its Grundy value."
    )
    yield from _repetition(method, heaps, "values")
    width = max(values, default=0).bit_length()
    rows = [
        (str(place), brief(heap), brief(value), _binary(value, width))
        for place, (heap, value) in enumerate(zip(heaps[:_TABLE_ROWS], values, strict=False), 1)
    ]
    if len(heaps) > _TABLE_ROWS:
        rows.append(("...", "", "", ""))
    rows = [
        (text.heap_word(method.rules), "size", "value", "binary"),
        *rows,
        ("xor", "", brief(nim_sum), _binary(nim_sum, width)),
    ]
    yield from text.columns((row[0], *row[2 if own_sizes else 1 :]) for row in rows)
    if method.misere:
        big = sum(value > 1 for value in values)
        name = f"{'S' if nim_sum else 'T'}{min(big, 2)}"
        yield f"  Big heaps (value 2 or more): {big:,}. Class {name}."
        yield from text.paragraph(_CLASSES[name])
    else:
        yield from text.paragraph(
            "The xor is not 0. The player to move makes it 0, and does so again after each reply."
            if nim_sum
            else "The xor is 0. Every move changes it, and the opponent can always restore it."
        )


def _by_quotient(method: QuotientMethod, heaps: Sequence[int]) -> Iterator[str]:
    losing = method.p_elements()
    yield f"Why (the misère quotient, proved for {text.heap_range(method.labels.to_heap)}):"
    yield from text.paragraph(
        f"Positions fall into {text.counted(method.order, 'class')}. Those of one class can "
        "replace each other anywhere without changing the winner. Like a times table, the "
        "quotient gives the class of any two put together."
    )
    yield from _repetition(method, heaps, "classes")
    elements = list(map(method.element, heaps[:_TABLE_ROWS]))
    rows = [("heap", "size", "its class", "class so far")]
    for place, total in enumerate(accumulate(elements, method.combine)):
        rows.append((str(place + 1), brief(heaps[place]), str(elements[place]), str(total)))
    if len(heaps) > _TABLE_ROWS:
        rows.append(("...", "", "", ""))
    yield from text.columns(rows)
    listed = ", ".join(map(str, losing[:12])) + (", ..." if len(losing) > 12 else "")
    total = method.total(heaps)
    yield from text.paragraph(
        f"The player to move loses in {text.counted(len(losing), 'class')} ({listed or 'none'}). "
        f"This position is in class {total}, "
        + (
            "which is one of them: no move leads to another."
            if method.is_lost(total)
            else "which is not one of them: a move into one of them wins."
        )
    )


def _repetition(method: NimSum | QuotientMethod, heaps: Sequence[int], what: str) -> Iterator[str]:
    labels = method.labels
    if isinstance(labels, HeapMap) and labels.period and max(heaps, default=0) >= labels.count:
        yield f"  From heap {labels.preperiod:,} on, the {what} repeat every {labels.period:,}."


def _binary(value: int, width: int) -> str:
    bits = f"{value:0{max(width, 1)}b}"
    return bits if width <= _BITS else f"{bits[:16]}...{bits[-16:]}"

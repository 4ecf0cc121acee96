"""A position as an SVG picture, for notebooks."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from misere._core.numbers import brief
from misere._render import text
from misere._rules.base import Rules

_STEP = 22
_MOST_ROWS = 30
_MOST_COUNTERS = 30
_LETTER = 8  # The width of one character, or a little more.


def draw(rules: Rules, play: str, heaps: Sequence[int]) -> str:
    title = text.heading(rules, play)
    shown = heaps[:_MOST_ROWS]
    margin = 20 + _LETTER * max((len(brief(heap)) for heap in shown), default=1)
    shapes = [_label(10, 0, title)]
    for row, heap in enumerate(shown, 1):
        shapes.append(_label(10, row, brief(heap)))
        shapes += [
            f'<circle cx="{margin + 9 + place * _STEP}" cy="{15 + row * _STEP}" r="9" fill="#c33"/>'
            for place in range(min(heap, _MOST_COUNTERS))
        ]
        if heap > _MOST_COUNTERS:
            shapes.append(_label(margin + _MOST_COUNTERS * _STEP, row, "..."))
    if len(heaps) > len(shown):
        shapes.append(_label(10, len(shown) + 1, f"and {len(heaps) - len(shown):,} more"))
    widest = min(max(shown, default=0), _MOST_COUNTERS + 1)
    width = 20 + max(_LETTER * len(title), margin + widest * _STEP)
    height = 32 + _STEP * min(len(heaps), _MOST_ROWS + 1)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'font-family="monospace" font-size="13"><rect width="100%" height="100%" fill="white"/>'
        f"{''.join(shapes)}</svg>"
    )


def _label(x: int, row: int, words: str) -> str:
    return f'<text x="{x}" y="{20 + row * _STEP}">{escape(text.printable(words))}</text>'

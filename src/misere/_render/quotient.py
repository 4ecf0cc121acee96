"""A quotient's generators, relations and elements: as text, as LaTeX and for a notebook."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from misere._render import text

LISTED_HEAPS = 240


class Summary(NamedTuple):
    """Elements go by their names. Heaps from `distinct_heaps` on repeat, or are not covered."""

    order: int
    generators: dict[str, int]
    relations: Sequence[str]
    p_elements: Sequence[str]
    heap_elements: Sequence[str]
    distinct_heaps: int
    preperiod: int | None
    period: int | None


def _proved(summary: Summary) -> str:
    return f"proved for {text.heap_range(None if summary.period else summary.distinct_heaps - 1)}"


def _size(summary: Summary) -> str:
    return f"Order {summary.order:,}, with {text.counted(len(summary.p_elements), 'P-element')}."


def _lists(summary: Summary) -> dict[str, Sequence[str]]:
    return {
        "Generators, each with its heap:": [
            f"{g}={heap}" for g, heap in summary.generators.items()
        ],
        "Relations (all generators commute):": summary.relations,
        "P-elements:": summary.p_elements,
        "The element of each heap:": [f"{n}:{x}" for n, x in enumerate(summary.heap_elements)],
    }


def _ending(summary: Summary) -> Iterator[str]:
    if summary.distinct_heaps > len(summary.heap_elements):
        yield f"... up to heap {summary.distinct_heaps - 1:,}; a certificate lists them all."
    if period := summary.period:
        yield f"From heap {summary.preperiod:,} on they repeat, with period {period:,} (proved)."
    else:
        yield "No period is proved, so this says nothing about positions with a larger heap."


_HOW = "Multiply the elements of the heaps: the player to move loses at a P-element."


def lines(summary: Summary) -> Iterator[str]:
    yield f"Misère quotient: {_proved(summary)}."
    yield f"  {_size(summary)}"
    yield f"  {_HOW}"
    for title, items in _lists(summary).items():
        yield ""
        yield title
        yield from text.paragraph((" " if "element of" in title else ", ").join(items) or "none")
    yield from (f"  {line}" for line in _ending(summary))


def latex(summary: Summary) -> str:
    """Each item is a formula of its own, so that a long list can break across lines."""

    def formula(item: str) -> str:
        braced = re.sub(r"\^(\d+)", r"^{\1}", re.sub(r"([a-z]'+)", r"{\1}", item))
        return "$" + braced.replace(":", r" \mapsto ") + "$"

    paragraphs = [rf"Mis\`ere quotient, {_proved(summary)}. {_size(summary)}"]
    for title, items in _lists(summary).items():
        paragraphs.append("\n".join([title, *text.paragraph(_listed(map(formula, items)), "")]))
    return "\n\n".join([*paragraphs, " ".join(_ending(summary)).replace("...", r"\dots{}")]) + "\n"


def html(game: str, summary: Summary) -> str:
    from html import escape

    def formula(item: str) -> str:
        return re.sub(r"\^(\d+)", r"<sup>\1</sup>", item).replace(":", "&nbsp;&#8614;&nbsp;")

    title = f"Misère quotient of {escape(text.printable(game))}" if game else "Misère quotient"
    rows = "".join(
        f'<tr><th style="text-align:left">{heading}</th>'
        f'<td style="text-align:left">{_listed(map(formula, items))}</td></tr>'
        for heading, items in _lists(summary).items()
    )
    return (
        f"<div><p><b>{title}</b>, {_proved(summary)}. {_size(summary)} {_HOW}</p>"
        f"<table>{rows}</table><p>{' '.join(_ending(summary))}</p></div>"
    )


def _listed(items: Iterator[str]) -> str:
    return (", ".join(items) or "none") + "."

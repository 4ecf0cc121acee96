"""What `misere judge --list-formats` prints."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import wrap

from misere._render.text import columns
from misere.contest._formats import Format
from misere.contest._layouts import LAYOUTS
from misere.contest._problem.sources import catalogue_file, catalogue_names
from misere.contest._problems import ALIASES, PROBLEMS

_WIDTH = 100


def format_list() -> Iterator[str]:
    yield "Formats of heaps, all answered to their limits:"
    heading = ("format", "game", "play", "layout", "wins, loses", "cases, heaps, size")
    yield from columns([heading, *map(_row, PROBLEMS)], left=True)
    yield ""
    yield from wrap(" ".join(_remarks()), _WIDTH, initial_indent="  ", subsequent_indent="  ")
    yield from ("", "Their layouts:")
    yield from columns([(each.name, each.description) for each in LAYOUTS.values()], left=True)
    rows = [("format", "answered", "problem")]
    for name in catalogue_names():
        file = catalogue_file(name)
        title = (file.__doc__ or "").partition("\n")[0].rstrip(".")
        rows.append((name, file.ANSWERED, title))
    yield from ("", "Other problems:")
    for line in columns(rows, left=True):
        yield line if len(line) <= _WIDTH else f"{line[: _WIDTH - 3]}..."


def _row(name: str) -> tuple[str, ...]:
    format = Format(name)
    limits = ",".join(map(_short, (format.max_cases, format.max_count, format.max_heap)))
    return name, str(format.game), format.play, format.layout, ",".join(format.words), limits


def _short(limit: int | None) -> str:
    if limit is None:
        return "any"
    digits = str(limit)
    return f"{digits[0]}e{len(digits) - 1}" if limit > 9999 and not int(digits[1:]) else digits


def _remarks() -> Iterator[str]:
    yield from (f"{alias} is {name}." for alias, name in ALIASES.items())
    for format in map(Format, PROBLEMS):
        if format.prefix:
            yield f"{format.name} puts {format.prefix!r} before each answer."
        if format.max_total:
            yield f"{format.name} has at most {_short(format.max_total)} heaps in all."

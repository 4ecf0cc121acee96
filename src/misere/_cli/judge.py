"""Answer a judge's input, each case as it arrives."""

from __future__ import annotations

from argparse import Namespace

from misere._cli import format_options, terminal
from misere._cli.outlet import is_file
from misere._cli.parser import Parser
from misere.contest._formats import Format
from misere.contest._judge import judge_stream
from misere.contest._layouts import LAYOUTS
from misere.contest._problems import ALIASES, PROBLEMS

_MOST_UNREAD = 8 << 20  # The answers to about two million cases.


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="the input (default: stdin)")
    format_options.add_format(parser)
    parser.add_argument("--list-formats", action="store_true", help="print the table of formats")


def run(args: Namespace) -> None:
    if args.list_formats:
        terminal.say(_format_table())
        return
    format = format_options.chosen_format(args)
    with terminal.open_input(args.file) as stream:
        # An error may lie at the very end of a file, but a pipe may have no end.
        terminal.allow_unread(float("inf") if is_file(stream) else _MOST_UNREAD)
        if stream.isatty():
            from misere._render.text import heading

            terminal.note(heading(format.game, format.play))
            terminal.note(f"type {LAYOUTS[format.layout].description}")
        judge_stream(stream, format, terminal.write, terminal.advise)


def _format_table() -> list[str]:
    from misere._render.text import columns

    rows = [("format", "game", "play", "layout", "mover wins, loses", "cases, heaps, size")]
    for name in PROBLEMS:
        format = Format(name)
        names = [name, *(alias for alias, target in ALIASES.items() if target == name)]
        limits = (format.max_cases, format.max_count, format.max_heap)
        total = f" ({format.max_total} heaps in all)" if format.max_total else ""
        rows.append((
            ", ".join(names), str(format.game), format.play, format.layout,
            ", ".join(format.prefix + word for word in format.words),
            ", ".join(str(limit or "any") for limit in limits) + total,
        ))  # fmt: skip
    layouts = [(layout.name, layout.description) for layout in LAYOUTS.values()]
    return ["Formats:", *columns(rows, left=True), "", "Layouts:", *columns(layouts, left=True)]

"""Print one test input, or write a whole test set with its answers."""

from __future__ import annotations

import os
from argparse import Namespace

from misere._api.game import Game
from misere._cli import format_options, terminal
from misere._cli.parser import Parser, number
from misere._core.errors import InputError
from misere._core.files import make_folder, write_atomically
from misere.contest._formats import as_format, is_spaced
from misere.contest._generate import quickly_solved
from misere.contest._inputs import InputMaker


def add_arguments(parser: Parser) -> None:
    format_options.add_format(parser, "max_heap", "max_count")
    parser.add_argument(
        "--seed", type=number, metavar="N", help="(default: a new one, which is noted)"
    )
    parser.add_argument("--out", metavar="DIR", help="write .in and .out pairs here")
    parser.add_argument("--force", action="store_true", help="let --out overwrite files")


def run(args: Namespace) -> None:
    seed = args.seed
    if seed is None:  # Tools call a generator again and again, and expect something new.
        seed = int.from_bytes(os.urandom(4))
    format = as_format(format_options.chosen_subject(args))
    game = Game(format.game, play=format.play)
    size, spaced = quickly_solved(format, game), is_spaced(format)
    maker = InputMaker(format, game, seed, size)
    if args.seed is None:
        terminal.note(f"using --seed {seed}")
    if size < format.max_heap:
        terminal.note(f"heaps are kept to {size:,}: this game is not solved further quickly")
    if args.out is None:
        _, cases = next(maker.test_set())
        terminal.write(maker.input_for(cases, spaced=spaced))
        return
    make_folder(args.out)
    if not args.force and os.listdir(args.out):
        # A whole set need not fit in memory, so it is made once just for its names.
        _refuse_to_overwrite(args.out, InputMaker(format, game, seed, size))
    written = set()
    for name, cases in maker.test_set():
        stem = os.path.join(args.out, name)
        write_atomically(f"{stem}.in", maker.input_for(cases, spaced=spaced))
        write_atomically(f"{stem}.out", maker.output_for(cases).encode())
        written.add(f"{name}.in")
    terminal.note(f"wrote {len(written)} pairs of .in and .out files in {args.out}")
    if inputs := sorted(
        name for name in set(os.listdir(args.out)) - written if name.endswith(".in")
    ):
        terminal.note(f"it also holds {len(inputs)} other .in, such as {inputs[0]}, left untouched")


def _refuse_to_overwrite(folder: str, maker: InputMaker) -> None:
    for name, _ in maker.test_set():
        for suffix in (".in", ".out"):
            if os.path.lexists(path := os.path.join(folder, name + suffix)):
                raise InputError(
                    f"{path} exists, so nothing was written; to overwrite, add --force"
                )

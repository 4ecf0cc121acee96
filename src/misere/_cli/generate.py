"""Print one test input, or write a whole test set with its answers."""

from __future__ import annotations

import os
from argparse import Namespace

from misere._cli import options, terminal
from misere._errors import InputError
from misere._files import make_folder, write_atomically
from misere.contest._generate import Setter


def add_arguments(parser: options.Parser) -> None:
    options.add_format(parser, max_heap=True, max_count=True)
    parser.add_argument(
        "--seed", type=options.number, metavar="N", help="(default: a new one, which is noted)"
    )
    parser.add_argument("--out", metavar="DIR", help="write .in and .out pairs here")
    parser.add_argument("--force", action="store_true", help="let --out overwrite files")


def run(args: Namespace) -> None:
    seed = args.seed
    if seed is None:  # Tools call a generator again and again, and expect something new.
        seed = int.from_bytes(os.urandom(4))
    setter = Setter(*options.problem(args), seed)
    if args.seed is None:
        terminal.note(f"using --seed {seed}")
    if caveat := setter.caveat():
        terminal.note(caveat)
    if args.out is None:
        terminal.write(next(setter.examples()).input.encode())
        return
    files = {
        os.path.join(args.out, f"{example.name}.{suffix}"): content
        for example in setter.examples()
        for suffix, content in (("in", example.input), ("out", example.output))
    }
    if not args.force and (taken := next(filter(os.path.lexists, files), None)):
        raise InputError(f"{taken} exists, so nothing was written; to overwrite, add --force")
    make_folder(args.out)
    for path, content in files.items():
        write_atomically(path, content.encode())
    terminal.note(f"wrote {len(files) // 2} pairs of .in and .out files in {args.out}")
    others = [name for name in os.listdir(args.out) if os.path.join(args.out, name) not in files]
    if inputs := sorted(name for name in others if name.endswith(".in")):
        terminal.note(f"it also holds {len(inputs)} other .in, such as {inputs[0]}, left untouched")

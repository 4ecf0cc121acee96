"""Compute and prove the misère quotient of a game, heap by heap."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator

from misere._cli import options, terminal
from misere._errors import LimitExceeded
from misere._files import check_writable, write_atomically
from misere._show import text
from misere._theory.methods import QuotientMethod
from misere._theory.presentation import Presentation

_LISTED_HEAPS = 240


def add_arguments(parser: options.Parser) -> None:
    options.add_positional_game(parser)
    parser.add_argument("--to", type=options.number, metavar="N", help="stop at this heap")
    parser.add_argument("--save", metavar="FILE", help="write a certificate for misere verify")
    options.add_json(parser)
    options.add_limits(parser)


def run(args: Namespace) -> None:
    solver = options.solver(args)
    if args.save is not None:
        check_writable(args.save)
    try:
        with solver:
            quotient = solver.quotient(args.to)
    except LimitExceeded:
        _report(solver.quotients.proved(), args)
        raise
    _report(quotient, args)


def _report(quotient: QuotientMethod, args: Namespace) -> None:
    phi = quotient.labels
    figures: dict[str, object] = {"game": str(quotient.rules), **quotient.figures()}
    if args.save is not None:
        from misere._certificate.format import write

        parts = quotient.rows(), quotient.p_elements(), quotient.phi()
        write_atomically(args.save, write(quotient.rules, figures, *parts))
        terminal.note(f"saved the quotient for {text.heap_range(phi.to_heap)} as {args.save}")
    if args.json:
        terminal.say_json(figures)
    else:
        terminal.say(_describe(quotient))


def _describe(quotient: QuotientMethod) -> Iterator[str]:
    phi, losing, words = quotient.labels, quotient.p_elements(), Presentation(quotient)
    yield text.heading(quotient.rules, misere=True)
    yield f"Misère quotient: proved for {text.heap_range(phi.to_heap)}."
    yield f"  Order {quotient.order:,}, with {text.counted(len(losing), 'P-element')}."
    yield "  Multiply the elements of the heaps: the player to move loses at a P-element."
    generators = [f"{words.name(phi[heap])}={heap}" for heap in words.generator_heaps]
    for title, items in (
        ("Generators, each with its heap:", generators),
        ("Relations (all generators commute):", words.relations()),
        ("P-elements:", list(map(words.name, losing))),
    ):
        yield ""
        yield title
        yield from text.paragraph(", ".join(items) or "none")
    yield ""
    yield "The element of each heap:"
    count = phi.preperiod + phi.period if phi.period else phi.count
    listed = [f"{heap}:{words.name(phi[heap])}" for heap in range(min(count, _LISTED_HEAPS))]
    yield from text.paragraph(" ".join(listed))
    if count > _LISTED_HEAPS:
        yield f"  ... up to heap {count - 1:,}; --save writes them all."
    if phi.period:
        yield f"  From heap {phi.preperiod:,} on they repeat, with period {phi.period:,} (proved)."
    else:
        yield "  No period is proved, so this says nothing about positions with a larger heap."

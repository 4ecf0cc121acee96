"""Prove a saved quotient again, from the rules alone."""

from __future__ import annotations

from argparse import Namespace

from misere._certificate import format
from misere._certificate.verify import WrongCertificate, verify
from misere._cli import CHECK_FAILED, options, terminal
from misere._errors import InputError, abbreviate
from misere._limits import Limits
from misere._rules.coded import CodedRules
from misere._show import text


def add_arguments(parser: options.Parser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="from misere quotient --save (default: stdin)"
    )
    options.add_limits(parser)


def read_certificate(name: str | None, limits: Limits) -> format.Certificate:
    with terminal.open_input(name) as file:
        try:
            return format.read(file, limits.memory)
        except InputError as error:
            raise InputError(f"{name or 'stdin'} is not a usable certificate: {error}") from None


def run(args: Namespace) -> int:
    limits = options.limits(args)
    claim = read_certificate(args.file, limits)
    try:
        with limits:
            verify(claim, limits)
    except WrongCertificate as error:
        terminal.note(f"{args.file or 'stdin'} is wrong: {error}")
        return CHECK_FAILED
    if isinstance(claim.rules, CodedRules):
        game = text.game_name(claim.rules)
    else:
        game = f"the options listed in the file, said to be from {abbreviate(claim.game, 80)!r}"
    period = f", with period {claim.period:,} from heap {claim.preperiod:,}" if claim.period else ""
    terminal.say([
        f"Verified: the misère quotient of {game} (whoever makes the last move loses).",
        f"  Order {len(claim.table):,}, {text.counted(len(claim.p), 'P-element')}, for "
        f"{text.heap_range(None if claim.period else len(claim.phi) - 1)}{period}.",
        "  Checked: generation, the monoid laws, reducedness, both outcome conditions"
        + (", the period." if claim.period else "."),
    ])  # fmt: skip
    return 0

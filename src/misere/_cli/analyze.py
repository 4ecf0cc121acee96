"""Sum up a game for a problem setter, and say whether the anti-Nim rule is valid for it."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from itertools import zip_longest
from textwrap import wrap

from misere._cli import options, terminal
from misere._game.analysis import Analysis, analyze
from misere._game.records import Outcome
from misere._heaps import as_sum
from misere._rules.base import Rules
from misere._rules.coded import largest_take
from misere._show import text

_COLUMN = 36
_LISTED = 36


def add_arguments(parser: options.Parser) -> None:
    options.add_positional_game(parser)
    parser.add_argument(
        "--to",
        type=options.number,
        metavar="N",
        help="examine heaps up to this one (default: as far as a few seconds reach)",
    )
    options.add_json(parser)
    options.add_limits(parser)


def run(args: Namespace) -> None:
    solver = options.solver(args)
    found = analyze(solver, args.to)
    if args.json:
        terminal.say_json(_as_json(solver.rules, found))
    else:
        terminal.say(_describe(solver.rules, found))
    if found.shortfall:
        raise found.shortfall


def _as_json(rules: Rules, found: Analysis) -> dict[str, object]:
    outcome = found.anti_nim.outcome
    return {
        "game": str(rules),
        "period": found.period and asdict(found.period),
        "anti_nim": asdict(found.anti_nim) | {"outcome": None if outcome is None else outcome.name},
        "values": {"first": found.first_values, "to_heap": found.values_to},
        "losing_heaps": {"normal": asdict(found.normal), "misere": asdict(found.misere)},
    }


def _describe(rules: Rules, found: Analysis) -> Iterator[str]:
    yield f"{text.game_name(rules)}: the last move wins in normal play, and loses in misère play."
    yield ""
    yield "Grundy values, from heap 0:"
    yield from text.paragraph(" ".join(map(str, found.first_values)))[:2]
    if period := found.period:
        saltus = f", each time adding {period.saltus}" if period.saltus else ""
        yield f"  Period {period.period:,} from heap {period.preperiod:,}{saltus} (proved)."
    elif largest_take(rules) is None:
        yield f"  Computed to heap {found.values_to:,}. No theorem proves a period for such rules."
    else:
        yield f"  Computed to heap {found.values_to:,}, which proves no period."
    yield ""
    yield "Single heaps that the player to move loses:"
    sides = []
    for play, losing in (("normal", found.normal), ("misère", found.misere)):
        listed = " ".join(map(str, losing.heaps[:_LISTED])) or "none"
        if len(losing.heaps) > _LISTED:
            listed += f" ... ({len(losing.heaps):,} in all)"
        sides.append([f"{play} play, to heap {losing.to_heap:,}", *wrap(listed, _COLUMN)])
    for left, right in zip_longest(*sides, fillvalue=""):
        yield f"  {left:<{_COLUMN}} | {right}".rstrip()
    yield ""
    verdict = found.anti_nim
    if verdict.counterexample:
        truth = "loses (P)" if verdict.outcome is Outcome.P else "wins (N)"
        yield "The anti-Nim rule is WRONG for this game."
        yield f"  Counterexample: in {as_sum(verdict.counterexample)}, the player to move {truth}."
    else:
        yield f"The anti-Nim rule: proved for {text.heap_range(verdict.to_heap)}."
    yield from text.paragraph(verdict.reason)

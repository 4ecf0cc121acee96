"""Play against a perfect opponent."""

from __future__ import annotations

import sys
from argparse import Namespace
from contextlib import suppress
from random import Random

from misere._cli import move_syntax, options, terminal
from misere._errors import IllegalMoveError, LimitExceeded
from misere._game.opponent import choose_move, fair_start
from misere._rules.base import Leaves
from misere._rules.moves import after, has_move
from misere._show import text
from misere._theory.solver import Solver
from misere._typed import parse_heaps


def add_arguments(parser: options.Parser) -> None:
    parser.add_argument(
        "heaps",
        nargs="*",
        metavar="HEAP",
        help=f"{options.HEAPS_HELP} (default: a random start that you can win)",
    )
    options.add_game(parser)
    parser.add_argument("--second", action="store_true", help="let the computer move first")


def run(args: Namespace) -> None:
    solver = options.solver(args, cumulative=False)
    if args.heaps:
        heaps = parse_heaps(" ".join(args.heaps))
    else:
        heaps = fair_start(solver, Random(), mover_wins=not args.second)
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (Importing it gives input() line editing.)
    _Match(solver, tuple(filter(None, heaps))).play(your_turn=not args.second)


class _Match:
    def __init__(self, solver: Solver, heaps: tuple[int, ...]) -> None:
        self._solver = solver
        self._rules = solver.rules
        self._word = text.heap_word(solver.rules)
        self._heaps = heaps
        self._earlier: list[tuple[int, ...]] = []

    def play(self, *, your_turn: bool) -> None:
        self._solver.loses(self._heaps)  # If this is out of reach, say so before play begins.
        terminal.say([text.heading(self._rules, self._solver.misere)])
        self._help()
        while has_move(self._rules, self._heaps):
            self._draw()
            if not your_turn:
                self._make("I play", *choose_move(self._solver, self._heaps))
            elif not self._ask():
                terminal.say(["Game abandoned."])
                return
            your_turn = not your_turn
        if self._heaps:
            self._draw()
        stuck = "you have" if your_turn else "I have"
        result = "You win!" if your_turn == self._solver.misere else "You lose."
        why = "the last move loses" if self._solver.misere else "whoever cannot move loses"
        terminal.say(["", f"{result} Now {stuck} no move, and {why}."])

    def _help(self) -> None:
        terminal.say([*text.paragraph(text.moves_in_words(self._rules), ""), "", "To move, type:"])
        terminal.say(move_syntax.help_lines(self._word))

    def _draw(self) -> None:
        terminal.say(["", *text.draw_heaps(self._rules, self._heaps, len(self._heaps)), ""])

    def _make(self, who: str, index: int, leaves: Leaves) -> None:
        heaps = after(self._rules, self._heaps, index, leaves)
        terminal.say([f"{who} {text.describe_move(self._rules, self._heaps, index, leaves)}"])
        self._heaps = heaps

    def _ask(self) -> bool:
        """Prompt until the player has moved. Return False if they leave instead."""
        while True:
            terminal.clear_progress()
            try:
                typed = input("Your move: ").strip()
            except EOFError:
                terminal.say([""])
                return False
            except KeyboardInterrupt:
                terminal.say([""])
                raise
            match typed.lower():
                case "q" | "quit" | "exit" | "resign":
                    return False
                case "" | "?" | "help":
                    self._help()
                case "h" | "hint":
                    terminal.say([self._hint()])
                case "u" | "undo" if self._earlier:
                    self._heaps = self._earlier.pop()
                    self._draw()
                case "u" | "undo":
                    terminal.say(["There is nothing to undo."])
                case _:
                    before = self._heaps
                    try:
                        self._make("You play", *move_syntax.parse_move(typed, before, self._word))
                    except IllegalMoveError as error:
                        terminal.say([f"Not allowed: {error}."])
                    else:
                        self._earlier.append(before)
                        return True

    def _hint(self) -> str:
        try:
            move = next(self._solver.winning_moves(self._heaps), None)
        except LimitExceeded as error:
            return f"No hint: {error}."
        if move is None:
            return "Every move loses against perfect play." + " Try undo." * bool(self._earlier)
        index, leaves = move
        words = text.describe_move(self._rules, self._heaps, index, leaves)
        return f"Hint: {words}   (type {index + 1} -> {'+'.join(map(str, leaves)) or 0})"

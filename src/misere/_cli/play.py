"""Play against a perfect opponent."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from random import Random

from misere._api.match import Match, fair_start
from misere._cli import move_syntax, options, terminal
from misere._cli.parser import Parser
from misere._core.errors import IllegalMoveError, LimitExceeded
from misere._core.numbers import Leaves
from misere._core.typed import parse_heaps
from misere._core.work import Result
from misere._render import text


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "heaps",
        nargs="*",
        metavar="HEAP",
        help=f"{options.HEAPS_HELP} (default: a random start that you can win)",
    )
    options.add_game(parser)
    parser.add_argument("--second", action="store_true", help="let the computer move first")


def run(args: Namespace) -> None:
    game = options.game(args)
    if args.heaps:
        start = game.position(filter(None, parse_heaps(" ".join(args.heaps))))
    else:
        start = fair_start(game, Random(), mover_wins=not args.second)
    start.wins()  # If this is out of reach, say so before play begins.
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (Importing it gives input() line editing.)
    _Dialogue(Match(start), you=int(args.second)).play()


class _Dialogue:
    def __init__(self, match: Match, you: int) -> None:
        self._match = match
        self._game = match.position.game
        self._rules = self._game.rules
        self._you = you

    def play(self) -> None:
        match = self._match
        terminal.say([text.heading(self._rules, self._game.play)])
        self._help()
        while (winner := self._in_time(lambda: match.winner)) is None:
            self._draw()
            if match.player != self._you:
                move = self._in_time(match.best_move)
                self._make("I play", move.index, move.leaves)
            elif not self._ask():
                terminal.say(["Game abandoned."])
                return
        if match.position.heaps:
            self._draw()
        stuck = "you have" if match.player == self._you else "I have"
        result = "You win!" if winner == self._you else "You lose."
        why = "the last move loses" if self._game.play == "misere" else "whoever cannot move loses"
        terminal.say(["", f"{result} Now {stuck} no move, and {why}."])

    def _in_time(self, think: Callable[[], Result]) -> Result:
        """Each move has the whole time limit."""
        with options.shared().renewed(), options.clock():
            return think()

    def _help(self) -> None:
        terminal.say([*text.paragraph(self._rules._in_words(), ""), "", "To move, type:"])
        terminal.say(move_syntax.help_lines(self._rules._noun))

    def _draw(self) -> None:
        heaps = self._match.position.heaps
        terminal.say(["", *text.draw_heaps(self._rules, heaps, len(heaps)), ""])

    def _make(self, who: str, index: int, leaves: Leaves) -> None:
        before = self._match.position.heaps
        self._in_time(lambda: self._match.play(index, leaves))
        terminal.say([f"{who} {text.describe_move(self._rules, before, index, leaves)}"])

    def _can_undo(self) -> bool:
        return len(self._match.positions) > 2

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
                case "u" | "undo" if self._can_undo():
                    self._match.undo(2)
                    self._draw()
                case "u" | "undo":
                    terminal.say(["There is nothing to undo."])
                case _:
                    heaps, noun = self._match.position.heaps, self._rules._noun
                    try:
                        self._make("You play", *move_syntax.parse_move(typed, heaps, noun))
                    except IllegalMoveError as error:
                        terminal.say([f"Not allowed: {error}."])
                    else:
                        return True

    def _hint(self) -> str:
        try:
            move = self._in_time(self._match.hint)
        except LimitExceeded as error:
            return f"No hint: {terminal.in_flags(error)}."
        if move is None:
            return "Every move loses against perfect play." + " Try undo." * self._can_undo()
        heaps, leaves = self._match.position.heaps, move.leaves
        words = text.describe_move(self._rules, heaps, move.index, leaves)
        return f"Hint: {words}   (type {move.index + 1} -> {'+'.join(map(str, leaves)) or 0})"

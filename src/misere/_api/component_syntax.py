"""Reading a move in a game on components, as a player types it: by name, or from a list."""

from __future__ import annotations

import re
from itertools import islice

from misere._api.component_moves import find_move
from misere._api.position import Position
from misere._core.errors import IllegalMoveError, quote
from misere._core.records import NamedMove
from misere._render import text
from misere._render.position import short
from misere._rules.components import ComponentRules

FEW_MOVES, MANY_MOVES = 12, 1000


def help_lines(noun: str) -> list[str]:
    return [
        f"  a move's name, after the number of its {noun} if there are several",
        "  #3          the third move of the list; type moves to see more of it",
        "  hint, undo, help, quit",
    ]


def how_to_type(position: Position, move: NamedMove) -> str:
    return f"{move.index + 1} " * (len(position.heaps) > 1) + short(move.name)


def list_lines(position: Position, most: int) -> list[str]:
    moves = list(islice(position.moves(), most + 1))
    items = [f"#{n} {how_to_type(position, move)}" for n, move in enumerate(moves[:most], 1)]
    items += ["..."] * (len(moves) > most)
    # The spaces inside an item are hidden, so that no line breaks there.
    lines = text.paragraph("   ".join(item.replace(" ", "\0") for item in items))
    return [line.replace("\0", " ") for line in lines]


def parse_move(typed: str, position: Position, rules: ComponentRules) -> NamedMove:
    heaps, noun = position.heaps, rules._noun

    def find(index: int, name: str) -> NamedMove | None:
        return find_move(position.game._session, rules, heaps, index, name)

    if pick := re.fullmatch(r"#\s*(\d{1,9})", typed):
        return _listed(position, int(pick[1]))
    placed = re.fullmatch(rf"(?:{noun}\s*)?(\d{{1,9}})(?::\s*|\s+)(\S.*)", typed)
    if placed and len(heaps) > 1 and 1 <= (place := int(placed[1])) <= len(heaps):
        typed, indexes = placed[2], [place - 1]
    else:
        indexes = list(range(len(heaps)))
    found: list[NamedMove] = []
    objection = None
    for index in indexes:
        try:
            found += filter(None, [find(index, typed)])
        except IllegalMoveError as error:
            objection = objection or error
    if len(found) > 1:
        example = how_to_type(position, found[0])
        raise IllegalMoveError(f"several {noun}s have that move; say which, as in {example}")
    if found:
        return found[0]
    # A bare number picks from the list only where it could not be a mistyped name.
    names = (move.name for move in islice(position.moves(), MANY_MOVES))
    if re.fullmatch(r"\d{1,9}", typed) and not any(name.lstrip("-").isdigit() for name in names):
        return _listed(position, int(typed))
    raise objection or IllegalMoveError(
        f"{quote(typed)} is not a move", advice="type moves to list them"
    )


def _listed(position: Position, number: int) -> NamedMove:
    moves = list(islice(position.moves(), min(number, MANY_MOVES)))
    if not 1 <= number <= len(moves):
        raise IllegalMoveError(f"the list has no move #{number}")
    move: NamedMove = moves[-1]
    return move

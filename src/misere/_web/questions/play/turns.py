"""Moves as the page names them, and what it is told after each.

A move is an `index` and a `name`. Among heaps the name is what is left, from left to right, as in
`1+3`. A 0 there changes no move, but tells the page at which end to leave the gap.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from misere._api import component_syntax, move_syntax
from misere._api.component_moves import find_move
from misere._api.match import Match
from misere._api.position import Position
from misere._core.errors import IllegalMoveError, InputError, RulesError, quote
from misere._core.records import Move, NamedMove
from misere._core.typed import parse_number
from misere._render import text
from misere._render.position import short, shown, take_in_words
from misere._rules.component_text import show_literal
from misere._rules.components import ComponentRules
from misere._web.games import as_texts
from misere._web.questions.play import looks

_MOST_PICTURES = 12
_VERBS = {"cram": "domino on ", "notakto": "X on ", "chomp": "bite at ", "hackenbush": "cut "}


class Turn(NamedTuple):
    """Unlike a `Move`, it keeps its leaves in the order in which they lie."""

    place: int
    leaves: tuple[Any, ...]
    name: str

    @staticmethod
    def of(move: Move | NamedMove) -> Turn:
        if isinstance(move, Move):
            return Turn.leaving(move.index, move.leaves or [0])
        return Turn(move.index, move.leaves, move.name)

    @staticmethod
    def leaving(index: int, sides: Sequence[int]) -> Turn:
        return Turn(index, tuple(filter(None, sides)), "+".join(map(str, sides)))


def read(position: Position, asked: Mapping[str, Any]) -> Turn:
    """Find the move that a request names. With no index, it is typed as in `misere play`."""
    rules, index, name = position.game.rules, asked["index"], asked["name"]
    own = rules._components
    if index is None:
        if own:
            return Turn.of(component_syntax.parse_move(name.strip(), position, own))
        return Turn.leaving(*move_syntax.parse_sides(name, position.heaps, rules._noun))
    if index >= len(position.heaps):
        raise IllegalMoveError(f"there is no {rules._noun} {index + 1:,}")
    if not own:
        return Turn.leaving(index, _sides(name))
    if move := find_move(position.game._session, own, position.heaps, index, name):
        return Turn.of(move)
    raise IllegalMoveError(f"{quote(name)} is not a move here. {own.definition.rule}".strip())


def _sides(name: str) -> list[int]:
    try:
        return [parse_number(part) for part in name.split("+")]
    except InputError:
        raise IllegalMoveError(f"{quote(name)} does not say what is left, as 1+3 does") from None


def describe(position: Position, turn: Turn) -> dict[str, Any]:
    rules = position.game.rules
    if own := rules._components:
        place = f"{rules._noun} {turn.place + 1}: " * (len(position.heaps) > 1)
        is_unnamed = not own.is_built_in and turn.name == own.show_leaves(turn.leaves)
        verb = "leave " if is_unnamed else _VERBS.get(str(rules), "")
        words = place + verb + short(turn.name)
    else:
        words = take_in_words(rules, position.heaps, turn.place, turn.leaves)
    return {"index": turn.place, "name": turn.name, "words": words}


def make(match: Match, turn: Turn) -> dict[str, Any]:
    """Play a move, and return it with the state that it leads to."""
    before = match.position
    match.play(turn.place, turn.leaves)
    return describe(before, turn) | state(match)


def state(match: Match) -> dict[str, Any]:
    """Say what is on the table. `result` is for the player to move, once there is no move."""
    position, winner = match.position, match.winner
    result = None if winner is None else "won" if winner == match.player else "lost"
    if not (own := position.game.rules._components):
        return {"heaps": as_texts(position.game.rules, position.heaps), "result": result}
    return {
        "heaps": [_text(own, component) for component in position.heaps],
        "result": result,
        "components": [_component(position, own, index) for index in range(len(position.heaps))],
    }


def _component(position: Position, rules: ComponentRules, index: int) -> dict[str, Any]:
    component, picture = position.heaps[index], rules.definition.picture
    is_drawn = picture and len(position.heaps) <= _MOST_PICTURES
    return {
        "shown": shown(rules, component),
        "picture": looks.drawing(picture(component)) if picture and is_drawn else None,
        "has_move": any(position.game.position([component]).moves()),
    }


def _text(rules: ComponentRules, component: Any) -> str:
    """The page sends this back, so it must read as the very same component."""
    written = rules.show(component)
    if rules.is_built_in:
        return written
    for spelling in (written, show_literal(component)):
        with suppress(InputError):
            if rules.read(spelling) == component:
                return spelling
    raise RulesError(
        f"{text.game_name(rules)} cannot read back {quote(written)}; "
        "to be played here, its parse must undo its show"
    )

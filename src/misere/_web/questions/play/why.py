"""Who wins a position and why, in the words of `misere solve`."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from misere._api.position import Position
from misere._core.errors import LimitExceeded
from misere._core.explanation import ByNimSum
from misere._render import reasons
from misere._render.explanation import DEFAULT_MOVES
from misere._web.games import Games
from misere._web.questions.clock import at_most
from misere._web.questions.play import turns
from misere._web.questions.play.turns import Turn

_SECONDS_FOR_MOVES = 2.0
"""The verdict is ready by then, and must not wait for a search of every move."""


def why(games: Games, asked: dict[str, Any]) -> dict[str, Any]:
    position = games.position(asked)
    rules, found = position.game.rules, position._explanation()
    found = position._with_details(found)
    blocks = reasons.blocks(rules, found)
    return {
        "outcome": "P" if found.lost else "N",
        "method": reasons.method(rules, found.reason),
        "class": found.reason.anti_nim_class if isinstance(found.reason, ByNimSum) else None,
        "blocks": [block if isinstance(block, str) else asdict(block) for block in blocks],
    } | _winning_moves(position)


def _winning_moves(position: Position) -> dict[str, Any]:
    """`more_moves` is None if a limit cut the list short."""
    moves: list[dict[str, Any]] = []
    try:
        with at_most(_SECONDS_FOR_MOVES):
            for move in position.winning_moves():
                if len(moves) == DEFAULT_MOVES:
                    return {"winning_moves": moves, "more_moves": True}
                moves.append(turns.describe(position, Turn.of(move)))
    except LimitExceeded:
        return {"winning_moves": moves, "more_moves": None}
    return {"winning_moves": moves, "more_moves": False}

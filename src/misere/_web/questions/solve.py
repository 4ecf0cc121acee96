"""Which games there are, and who wins a position."""

from __future__ import annotations

from typing import Any

from misere._core.errors import LimitExceeded
from misere._render import data
from misere._rules.listing import Entry, built_in_games
from misere._web.games import Games, as_texts
from misere._web.protocol import undecided


def games(games: Games, _: dict[str, Any]) -> dict[str, Any]:
    def fields(entry: Entry, given: bool) -> dict[str, Any]:
        return {
            "game": str(entry.rules),
            "title": entry.title,
            "rule": entry.rule,
            "example": entry.example,
            "of_heaps": entry.of_heaps,
            "given": given,
        }

    given = [fields(Entry(name, rules), True) for name, rules in games.given.items()]
    built_in = [fields(entry, False) for entry in built_in_games()]
    return {"games": [*built_in, *given], "has_atlas": games.atlas is not None}


def solve(games: Games, asked: dict[str, Any]) -> dict[str, Any]:
    position, most = games.position(asked), asked["moves"]
    rules = position.game.rules
    heaps = {"heaps": as_texts(rules, position.heaps)}
    try:
        why = position._explanation()
    except LimitExceeded as error:
        return {"game": str(rules), "play": position.game.play} | heaps | undecided(error)
    moves: list[dict[str, Any]] = []
    fields = data.solution(rules, why) | heaps | {"winning_moves": moves}
    if most == 0:
        return fields | {"more_moves": why.has_move and not why.lost}
    try:
        for move in position.winning_moves():
            if len(moves) == most:
                return fields | {"more_moves": True}
            moves.append(data.move(rules, move) | {"leaves": as_texts(rules, move.leaves)})
    except LimitExceeded as error:
        return fields | {"more_moves": None, "reason": error.cause}
    return fields | {"more_moves": False}

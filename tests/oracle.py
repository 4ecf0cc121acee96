"""Brute force by the definitions. It imports nothing from the package."""

import sys
from functools import cache
from itertools import combinations

sys.setrecursionlimit(20_000)

CODES = {
    "apples": "0.[7]",
    "nim": "0.[3]",
    "lasker": "4.[3]",
    "kayles": "0.77",
    "dawsons-kayles": "0.07",
    "officers": "0.6",
}


def _options_of(game):
    if callable(game):
        return lambda heap: (
            {tuple(sorted(p for p in o if p)) for o in game(heap)} if heap else set()
        )
    if game == "grundy":
        return lambda heap: {(a, heap - a) for a in range(1, heap) if a < heap - a}
    if ":" in game:
        family, listed = game.split(":")
        ends = [[int(end) for end in item.split("-")] for item in listed.split(",")]
        amounts = {amount for pair in ends for amount in range(pair[0], pair[-1] + 1)}
        if family == "allbut":
            return lambda heap: {(n,) if n else () for n in range(heap) if heap - n not in amounts}
        return lambda heap: {(heap - a,) if a < heap else () for a in amounts if a <= heap}
    head, _, cycle = CODES.get(game, game).replace(".", "").rstrip("]").partition("[")

    def options(heap):
        found = set()
        for take, digit in enumerate((head + cycle * heap)[: heap + 1]):
            rest, digit = heap - take, int(digit, 16)
            if digit & 1 and rest == 0:
                found.add(())
            if digit & 2 and rest > 0:
                found.add((rest,))
            if digit & 4:
                found.update((a, rest - a) for a in range(1, rest // 2 + 1))
            if digit & 8:
                cuts = combinations(range(1, rest), 2)
                found.update(tuple(sorted((a, b - a, rest - b))) for a, b in cuts)
        return found

    return options


def _mex(values):
    return min(set(range(len(values) + 1)) - set(values))


class Oracle:
    def __init__(self, game, play="misere"):
        self.options = cache(_options_of(game))
        self.misere = play == "misere"
        self._wins = cache(self._wins)
        self._misere_value = cache(self._misere_value)

    def moves(self, heaps):
        return {(i, leaves) for i, heap in enumerate(heaps) for leaves in self.options(heap)}

    @staticmethod
    def after(heaps, move):
        index, leaves = move
        return tuple(sorted((*heaps[:index], *leaves, *heaps[index + 1 :])))

    def wins(self, heaps):
        return self._wins(tuple(sorted(heap for heap in heaps if heap)))

    def _wins(self, heaps):
        moves = self.moves(heaps)
        if not moves:
            return self.misere
        return any(not self._wins(self.after(heaps, move)) for move in sorted(moves))

    def winning_moves(self, heaps):
        return {move for move in self.moves(heaps) if not self.wins(self.after(heaps, move))}

    def grundy_values(self, last):
        values = []
        for heap in range(last + 1):
            seen = set()
            for leaves in self.options.__wrapped__(heap):
                total = 0
                for part in leaves:
                    total ^= values[part]
                seen.add(total)
            values.append(_mex(seen))
        return values

    def genus_entries(self, heap, count):
        return [self._misere_value((heap,), 0, twos) for twos in range(count)]

    def _misere_value(self, heaps, ones, twos):
        reached = [self._misere_value(self.after(heaps, m), ones, twos) for m in self.moves(heaps)]
        if ones:
            reached.append(self._misere_value(heaps, ones - 1, twos))
        if twos:
            reached += [self._misere_value(heaps, ones + left, twos - 1) for left in (0, 1)]
        return _mex(reached) if reached else 1


def anti_nim_wins(values):
    total = 0
    for value in values:
        total ^= value
    return (total != 0) == any(value > 1 for value in values)


def positions(total, largest=None):
    """List every position of at most `total` counters."""
    yield ()
    for heap in range(1, min(total, largest or total) + 1):
        for rest in positions(total - heap, heap):
            yield (heap, *rest)

"""Measure search over components, in CPU time. Usage: components.py [functions] [cram]

`functions` gives a user's function to us and to baselines/plain_search.py.
`cram` solves boards of the built-in game, within the default limits.
"""

import gc
import sys
import time
from functools import partial

from baselines import plain_search

from misere import Game, LimitExceeded, Rules

GRUNDY_BOARDS = ["4x7", "3x12", "5x6", "4x9", "5x7"]
MISERE_BOARDS = ["5x6", "4x8", "3x12", "5x7", "6x6"]


def rectangle(rows, columns):
    return tuple((row, column) for row in range(rows) for column in range(columns))


def cram_whole(board):
    """A board is its free squares, sorted."""
    free = set(board)
    for row, column in board:
        for other in ((row, column + 1), (row + 1, column)):
            if other in free:
                yield (tuple(sorted(free - {(row, column), other})),)


def cram_parts(board):
    """The regions, each turned to one orientation."""
    free, regions = set(board), []
    while free:
        region = [free.pop()]
        for row, column in region:
            beside = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
            region += beside & free
            free -= beside
        if len(region) > 1:
            rows, columns = zip(*region, strict=True)
            ups, acrosses = map(both_ways, (rows, columns))
            pairs = [(up, across) for up in ups for across in acrosses]
            pairs += [pair[::-1] for pair in pairs]
            regions.append(min(tuple(sorted(zip(*pair, strict=True))) for pair in pairs))
    return tuple(sorted(regions))


def both_ways(places):
    least, most = min(places), max(places)
    return [place - least for place in places], [most - place for place in places]


def cram_split(board):
    return (cram_parts(after) for (after,) in cram_whole(board))


def chomp(rows):
    for row, length in enumerate(rows):
        for column in range(length):
            after = rows[:row] + tuple(min(rest, column) for rest in rows[row:] if column)
            yield (after,) if after else ()


def wythoff(pair):
    a, b = pair
    yield from (((a - k, b),) for k in range(1, a + 1))
    yield from (((a, b - k),) for k in range(1, b + 1))
    yield from (((a - k, b - k),) for k in range(1, min(a, b) + 1))


def timed(function, *arguments):
    gc.collect()
    started = time.process_time()
    return function(*arguments), time.process_time() - started


def ours(rules, component, misere, **limits):
    position = Game(rules, play="misere" if misere else "normal", **limits).position([component])
    return position.outcome().name if misere else position.grundy()


def theirs(moves, component, misere):
    if misere:
        return "N" if plain_search.wins_misere(moves, [component]) else "P"
    return plain_search.grundy(moves, component)


def styles(moves):
    return {
        "generator": moves,
        "list": lambda component: list(moves(component)),
        "dict": lambda component: dict(enumerate(moves(component))),
    }


def functions():
    for name, moves, component, misere in [
        ("Cram 5x5 value", cram_split, rectangle(5, 5), False),
        ("Cram 4x7 misère", cram_split, rectangle(4, 7), True),
        ("Chomp 8x10 misère", chomp, (10,) * 8, True),
        ("Wythoff (200,200) value", wythoff, (200, 200), False),
    ]:
        answer, script = timed(theirs, moves, component, misere)
        print(f"  {name + ', plain_search.py':<46} {script:7.3f} s", flush=True)
        ways = {style: Rules.from_moves(function) for style, function in styles(moves).items()}
        if moves is cram_split:
            ways["with parts"] = Rules.from_moves(cram_whole, parts=cram_parts)
        for style, rules in ways.items():
            found, seconds = timed(partial(ours, timeout=3600), rules, component, misere)
            assert found == answer
            remark = f"{script / seconds:.2f} times as fast"
            print(f"  {name + ', ' + style:<46} {seconds:7.3f} s  {remark}", flush=True)


def cram():
    for misere, boards in [(False, GRUNDY_BOARDS), (True, MISERE_BOARDS)]:
        for board in boards:
            name = f"Built-in Cram {board} {'misère' if misere else 'value'}"
            try:
                found, seconds = timed(ours, "cram", board, misere)
                print(f"  {name:<46} {seconds:7.3f} s  {found}", flush=True)
            except LimitExceeded as error:
                print(f"  {name:<46} {error.cause}", flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["functions", "cram"]:
        {"functions": functions, "cram": cram}[part]()

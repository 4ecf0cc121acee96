"""The classics by brute force, straight from their rules. Nothing here comes from the package."""

from functools import cache
from itertools import count, product


def wythoff(pair):
    a, b = pair
    takes = [take for k in range(1, a + b + 1) for take in ((k, 0), (0, k), (k, k))]
    return {(a - x, b - y) for x, y in takes if x <= a and y <= b}


def euclid(pair):
    a, b = pair
    if not a or not b:
        return set()
    if a > b:
        return {(left, b) for left in range(a - b, -1, -b)}
    return {(a, left) for left in range(b - a, -1, -a)}


def fibonacci(heap):
    size, most = (heap, heap - 1) if isinstance(heap, int) else heap
    return {(size - take, 2 * take) for take in range(1, min(size, most) + 1)}


def staircase(steps):
    return {
        tuple(size - k * (at == step) + k * (at == step - 1) for at, size in enumerate(steps))
        for step in range(len(steps))
        for k in range(1, steps[step] + 1)
    }


def moore(k):
    def options(sizes):
        afters = product(*(range(size + 1) for size in sizes))
        return {after for after in afters if 0 < sum(map(int.__ne__, sizes, after)) <= k}

    return options


def hackenbush(edges):
    firsts = {frozenset(ends): at for at, ends in reversed(list(enumerate(edges)))}
    return {standing(edges[:at] + edges[at + 1 :]) for at in firsts.values()}


def standing(edges):
    reached = {0}
    while more := {end for ends in edges if reached & set(ends) for end in ends} - reached:
        reached |= more
    return tuple(ends for ends in edges if ends[0] in reached)


def notakto(board):
    rows = board.split("/")
    side = range(len(rows))
    lines = [[rows[r][c] for c in side] for r in side] + [[rows[r][c] for r in side] for c in side]
    lines += [[rows[r][r] for r in side], [rows[r][-1 - r] for r in side]]
    if any("." not in line for line in lines):
        return set()
    return {board[:at] + "X" + board[at + 1 :] for at in range(len(board)) if board[at] == "."}


def chomp(rows):
    return {
        tuple(filter(None, (min(size, c) if at >= r else size for at, size in enumerate(rows))))
        for r in range(len(rows))
        for c in range(rows[r])
    }


OPTIONS = {
    "wythoff": wythoff,
    "euclid": euclid,
    "fibonacci": fibonacci,
    "staircase": staircase,
    "hackenbush": hackenbush,
    "notakto": notakto,
    "chomp": chomp,
    **{f"moore:{k}": moore(k) for k in (1, 2, 3, 9)},
}


@cache
def options(game, component):
    return OPTIONS[game](component)


def moves(game, position):
    for index, component in enumerate(position):
        for after in options(game, component):
            yield index, after, (*position[:index], after, *position[index + 1 :])


@cache
def loses(game, position, misere):
    afters = [after for *_, after in moves(game, position)]
    return not any(loses(game, after, misere) for after in afters) if afters else not misere


def winning_moves(game, position, misere):
    found = moves(game, position)
    return sorted((at, (leaf,)) for at, leaf, after in found if loses(game, after, misere))


@cache
def grundy(game, component):
    values = {grundy(game, after) for after in options(game, component)}
    return next(value for value in count() if value not in values)


def random_graph(rng, edges, extra):
    """A graph of which `extra` edges close cycles, with its edges in any order and direction."""
    vertices = edges - extra + 1
    reach = rng.choice([1, 2, vertices])
    pairs = [(rng.randrange(max(0, top - reach), top), top) for top in range(1, vertices)]
    pairs += [(rng.randrange(vertices), rng.randrange(vertices)) for _ in range(extra)]
    rng.shuffle(pairs)
    return tuple(pair if rng.random() < 0.7 else pair[::-1] for pair in pairs)


def small_components(game, rng):
    """A whole small range of a game's components, or for Hackenbush a sample."""
    if game in ("wythoff", "euclid"):
        return list(product(range(22), repeat=2))
    if game == "fibonacci":
        return [*range(60), *product(range(40), range(22))]
    if game == "hackenbush":
        sizes = [(edges, extra) for edges in range(9) for extra in (0, 0, 1, 2, 3, 5)]
        return [random_graph(rng, n, extra) for n, extra in sizes * 12 if extra <= n]
    if game == "notakto":
        cells = ["".join(marks) for side in (1, 2, 3) for marks in product(".X", repeat=side**2)]
        sides = [int(len(marks) ** 0.5) for marks in cells]
        return [
            "/".join(marks[at : at + side] for at in range(0, side**2, side))
            for marks, side in zip(cells, sides, strict=True)
        ]
    if game == "chomp":
        rows = product(range(6), repeat=4)
        return sorted({tuple(sorted(filter(None, sizes), reverse=True)) for sizes in rows})
    shapes = [(0, 1), (1, 6), (3, 6), (4, 4), (5, 2)]
    return [sizes for length, top in shapes for sizes in product(range(top), repeat=length)]

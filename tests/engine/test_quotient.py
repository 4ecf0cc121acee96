import random
from functools import reduce

import pytest
from oracle import Oracle, positions
from support import random_games, table

from misere import Game, wins

# The benchmark takes these rows to their ends.
SLOW_PAST = {"0.26": 33, "4.7": 22}


@pytest.mark.parametrize("row", table("quotients"), ids=lambda row: row.code)
def test_full_quotients(row):
    found = Game(row.code).quotient()
    expected = tuple(map(int, (row.order, row.p_size, row.preperiod, row.period)))
    assert (found.order, found.p_size, found.preperiod, found.period) == expected
    assert found.to_heap is None


@pytest.mark.parametrize("row", table("partial_quotients"), ids=lambda row: row.game)
def test_partial_quotients(row):
    changes = dict(change.split(":") for change in row.changes.split())
    last = 400 if row.valid_to_heap == "all" else int(row.valid_to_heap)
    game, expected = Game(row.game), "1/0"
    for heap in range(SLOW_PAST.get(row.game, last) + 1):
        expected = changes.get(str(heap), expected)
        found = game.quotient(to=heap)
        assert f"{found.order}/{found.p_size}" == expected


def test_a_quotient_that_needs_a_longer_period_than_2():
    assert Game("0.264").quotient(to=15).to_heap == 15


def test_a_partial_quotient_after_the_full_one():
    game = Game("kayles")
    assert [game.quotient(to=to).order for to in (None, 12, None)] == [40, 24, 40]


@pytest.mark.parametrize("name", list(random_games(8, 64)))
def test_random_codes(name):
    found, oracle = Game(name).quotient(to=7), Oracle(name)
    for heaps in positions(16, 7):
        element = reduce(lambda x, heap: found.table[x][found.phi[heap]], heaps, 0)
        assert (element not in found.p) == oracle.wins(heaps)


# Sibert and Conway: the positions whose misère outcome is not their normal one. Each part gives
# some sizes, and whether an even (E) or odd (D) number of heaps have them, or exactly one.
EXCEPTIONS = [
    [("E", [5]), ("E", [4, 1])],
    [("E", [17, 12, 9]), ("E", [20, 4, 1])],
    [("1", [25]), ("E", [17, 12, 9]), ("D", [20, 4, 1])],
    [("D", [5]), ("D", [4, 1])],
    [("E", [5]), ("D", [4, 1])],
    [("D", [9]), ("E", [4, 1])],
    [("1", [12]), ("E", [4, 1])],
    [("E", [17, 12, 9]), ("D", [20, 4, 1])],
    [("1", [25]), ("D", [9]), ("D", [4, 1])],
]
KAYLES_VALUES = Oracle("kayles").grundy_values(83)


def sibert_conway_wins(heaps):
    def fits(pattern):
        counts = [sum(heap in sizes for heap in heaps) for _, sizes in pattern]
        return sum(counts) == len(heaps) and all(
            {"E": count % 2 == 0, "D": count % 2 == 1, "1": count == 1}[kind]
            for (kind, _), count in zip(pattern, counts, strict=True)
        )

    values = [KAYLES_VALUES[heap if heap < 72 else 72 + heap % 12] for heap in heaps]
    return (reduce(int.__xor__, values, 0) != 0) != any(map(fits, EXCEPTIONS))


@pytest.mark.parametrize("pattern", EXCEPTIONS)
def test_kayles_on_the_exceptional_patterns(pattern):
    game, normal, rng = Game("kayles"), Game("kayles", play="normal"), random.Random(9)
    for _ in range(60):
        heaps = []
        for kind, sizes in pattern:
            count = 1 if kind == "1" else 2 * rng.randrange(6) + (kind == "D")
            heaps += rng.choices(sizes, k=count)
        assert wins(heaps, game=game) == sibert_conway_wins(heaps) != wins(heaps, game=normal)


def test_kayles_on_random_positions_with_huge_heaps():
    game, rng = Game("kayles"), random.Random(10)
    for _ in range(5000):
        heaps = [
            rng.choice([1, 4, 5, 9, 12, 17, 20, 25, rng.randint(1, 99), rng.randint(1, 10**30)])
            for _ in range(rng.randint(0, 7))
        ]
        assert wins(heaps, game=game) == sibert_conway_wins(heaps)

import random

import pytest
from oracle import Oracle
from support import as_pairs

from misere import Game


@pytest.mark.parametrize("play", ["normal", "misere"])
@pytest.mark.parametrize("seed", range(12))
def test_values_and_moves_against_brute_force(seed, play):
    rng = random.Random(seed)
    firsts = rng.sample(range(1, 40), rng.randint(1, 8))
    name = "sub:" + ",".join(f"{first}-{first + rng.randint(0, seed)}" for first in firsts)
    game, oracle = Game(name, play=play), Oracle(name, play)
    assert game.grundy_values(700) == oracle.grundy_values(700)
    for heaps in [(600,), *((rng.randint(1, 60), rng.randint(1, 20)) for _ in range(6))]:
        moves = as_pairs(game.position(heaps).winning_moves())
        assert moves == sorted(oracle.winning_moves(heaps), key=lambda m: (m[0], -sum(m[1])))


@pytest.mark.parametrize("count", [63, 64])
def test_as_many_values_as_a_word_has_bits(count):
    name = "sub:" + ",".join(str(amount) for amount in range(1, 3 * count // 2 + 1) if amount % 3)
    assert Game(name).grundy_values(400) == Oracle(name).grundy_values(400)


@pytest.mark.parametrize("take", [1, 65_536, 65_537, 131_073, 200_000])
def test_the_one_move_in_a_long_run(take):
    heap = 200_001 * 10**12 + take
    moves = Game("sub:1-200000", play="normal").position([heap]).winning_moves()
    assert as_pairs(moves) == [(0, (heap - take,))]

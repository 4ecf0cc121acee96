from functools import cache

import pytest
from oracle import Oracle
from support import random_games, table

from misere import Game, Rules
from misere._limits import Limits
from misere._theory.genus import GenusByDefinition, GenusByQuotient
from misere._theory.heap_graph import HeapGraph

game_of = cache(Game)


def by_definition(name):
    limits = Limits()
    return GenusByDefinition(HeapGraph(Rules.parse(name), limits), limits)


@pytest.mark.parametrize("row", table("genus"), ids=lambda row: f"{row.game}-{row.heap}")
def test_published_genera(row):
    assert str(game_of(row.game).genus(int(row.heap))) == f"{row.grundy}^{row.superscript}"


@pytest.mark.parametrize("name", list(random_games(7, 40)))
def test_random_codes(name):
    game, oracle, search = Game(name), Oracle(name), by_definition(name)
    for heap in range(11):
        superscript = game.genus(heap).superscript
        assert search.superscript(heap) == superscript
        assert oracle.genus_entries(heap, 8) == list(superscript + superscript[-2:] * 4)[:8]


@pytest.mark.parametrize(
    "name", ["0.123", "0.15", "0.34", "0.53", "0.71", "0.115", "0.31", "0.1232"]
)
def test_the_quotient_agrees_with_the_definition(name):
    quotient, search = GenusByQuotient(Rules.parse(name), Limits()), by_definition(name)
    quotient.superscript(10**18)
    for heap in range(50):
        assert quotient.superscript(heap) == search.superscript(heap)


def test_huge_heaps_of_solved_games():
    assert Game("0.123").genus(10**18 + 3) == Game("0.123").genus(8)
    assert str(Game("lasker").genus(10**18)) == f"{10**18 - 1}^{10**18 - 1},{10**18 - 3}"

import pytest
from oracle import Oracle, positions
from support import finished, numbers, random_games, table

from misere import Game, Rules, wins
from misere._core.memory import MemoryAccount
from misere._engine.caches import Caches


def searcher(name, looks_up_to):
    caches = Caches(Rules.parse(name), MemoryAccount(1024))
    finished(caches.quotients.reach(looks_up_to))
    return lambda heaps: not finished(caches.search.loses(heaps, caches.quotients.proved))


@pytest.mark.parametrize("row", table("single_heaps"), ids=lambda row: row.game)
def test_single_heaps(row):
    game, search = Game(row.game), searcher(row.game, 0)
    for decide in (lambda heaps: wins(heaps, game=game), search):
        losing = [heap for heap in range(int(row.to_heap) + 1) if not decide([heap])]
        assert losing == numbers(row.losing_heaps)


@pytest.mark.parametrize("looks_up_to", [0, 5])
@pytest.mark.parametrize("name", list(random_games(11, 48)))
def test_random_codes(name, looks_up_to):
    search, oracle = searcher(name, looks_up_to), Oracle(name)
    for heaps in positions(14):
        assert search(heaps) == oracle.wins(heaps)


def test_looking_up_changes_no_outcome_of_dawsons_kayles():
    with_lookups, without = searcher("0.07", 30), searcher("0.07", 0)
    assert all(with_lookups([heap]) == without([heap]) for heap in range(65, 96))


def test_play_a_hundred_thousand_moves_deep():
    search, game = searcher("0.123", 0), Game("0.123")
    for heap in range(300_000, 300_005):
        assert search([heap]) == wins([heap], game=game)

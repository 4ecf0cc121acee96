"""Outcomes and winning moves, by whichever method the solver chooses."""

import random
from itertools import islice

import pytest
from oracle import Oracle, positions
from support import as_pairs, numbers, random_games, table

from misere import Game, LimitExceeded, Outcome, Rules, wins

PLAYS = ["misere", "normal"]


def check_against_brute_force(game, oracle, all_heaps):
    for heaps in all_heaps:
        position = game.position(heaps)
        assert (position.outcome() is Outcome.N) == oracle.wins(heaps), heaps
        moves = as_pairs(position.winning_moves())
        assert sorted(moves) == sorted(oracle.winning_moves(heaps)), heaps
        assert moves == sorted(moves, key=lambda move: len(move[1]) > 1)


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.parametrize("name", ["apples", "nim", "lasker"])
def test_closed_forms_on_every_position_to_18(name, play):
    check_against_brute_force(Game(name, play=play), Oracle(name, play), positions(18))


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.parametrize("name", list(random_games(2, 64)))
def test_random_codes(name, play):
    check_against_brute_force(Game(name, play=play), Oracle(name, play), positions(12))


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.parametrize("seed", range(10))
def test_random_functions(seed, play):
    rng = random.Random(seed)
    options = {
        heap: [
            [rng.randrange(heap // 2 + 1) for _ in range(rng.randint(0, 3))]
            for _ in range(rng.randint(0, 4))
        ]
        for heap in range(1, 10)
    }
    game = Game(Rules.from_function(options.get), play=play)
    check_against_brute_force(game, Oracle(options.get, play), positions(9))


@pytest.mark.parametrize("row", table("known_mistakes"), ids=lambda row: row.the_mistake)
def test_known_mistakes(row):
    position = Game(row.game, play=row.play).position(numbers(row.heaps))
    assert position.outcome().name == row.outcome
    moves = {
        f"{position.heaps[move.index]}>{'+'.join(map(str, move.leaves)) or 0}"
        for move in position.winning_moves()
    }
    assert moves == set(row.winning_leaves.split()) - {"-"}


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.parametrize("name", ["apples", "lasker", "kayles", "0.7777", "0.15", "4.74"])
def test_the_shortcuts_for_splits_miss_no_move(name, play):
    game, rng = Game(name, play=play), random.Random(3)
    game.position([10**6]).outcome()
    for _ in range(12):
        largest = 70 if name == "apples" else 700
        position = game.position([rng.randint(1, largest) for _ in range(rng.randint(1, 3))])
        tried = [move for move in position.moves() if position.after(move).outcome() is Outcome.P]
        assert sorted(as_pairs(position.winning_moves())) == sorted(as_pairs(tried))


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.parametrize("name", ["apples", "nim", "lasker", "sub:1,3,4", "0.7777", "kayles"])
@pytest.mark.parametrize("huge", [2**16 + 1, 2**32 + 2, 10**18, 2**64 + 3, 10**3999])
def test_winning_moves_in_huge_heaps_come_at_once(name, play, huge):
    for heaps in ([huge], [huge, 12345], [huge, huge + 1, 1]):
        position = Game(name, play=play).position(heaps)
        moves = list(islice(position.winning_moves(), 50))
        assert bool(moves) == (position.outcome() is Outcome.N)
        assert len(set(moves)) == len(moves)
        assert all(position.after(move).outcome() is Outcome.P for move in moves)


def test_a_huge_heap_of_a_function_that_reaches_few_others():
    def halve(heap):
        return [(heap // 2,), (heap // 3,)]

    for play in PLAYS:
        game, oracle = Game(Rules.from_function(halve), play=play), Oracle(halve, play)
        for heap in (10**18, 10**18 // 2, 10**18 // 3, 10**18 // 5):
            assert wins([heap], game=game) == oracle.wins([heap])


def test_a_huge_heap_with_no_period_theorem_is_refused():
    for play in PLAYS:
        with pytest.raises(LimitExceeded, match="no period can be proved"):
            wins([10**18], game="grundy", play=play)

"""The table of a user's function: its values, its checks, and how often it is called."""

from collections import Counter
from itertools import repeat
from math import isqrt

import pytest
from oracle import Oracle

from misere import Game, LimitExceeded, Rules, RulesError


class Size:
    def __init__(self, size):
        self.size = size

    def __index__(self):
        return self.size


def squares(heap):
    return [(heap - root * root,) for root in range(1, isqrt(heap) + 1)]


def counted(function):
    calls = Counter()

    def counting(heap):
        calls[heap] += 1
        return function(heap)

    return Rules.from_function(counting), calls


@pytest.mark.parametrize(
    "shape",
    [tuple, list, iter, lambda o: (0, *o, False), lambda o: tuple(map(Size, o)),
     lambda o: (*o, *[0] * 70)],
)  # fmt: skip
@pytest.mark.parametrize("name", ["kayles", "nim", "0.BD"])
def test_options_of_any_shape(name, shape):
    oracle = Oracle(name)
    rules = Rules.from_function(lambda heap: map(shape, 2 * list(oracle.options(heap))))
    assert Game(rules).grundy_values(40) == oracle.grundy_values(40)


@pytest.mark.parametrize(
    ("result", "complaint"),
    [
        ([(300,)], "no smaller"),
        ([[1, 2**64]], "no smaller"),
        ([(2**32,)], "no smaller"),
        ([(-1,)], "negative"),
        ([(1, -(2**70))], "negative"),
        ([(1.0,)], "not a tuple of whole numbers"),
        ([3], "not a tuple of whole numbers"),
        (None, "not the tuples"),
        (repeat((1,)), "more than 1,000,000 options"),
        ([repeat(1)], "more than 1,048,576 heaps"),
    ],
)
def test_every_check_is_made_in_a_table(result, complaint):
    game = Game(Rules.from_function(lambda heap: result if heap == 300 else squares(heap)))
    with pytest.raises(RulesError, match=f"for heap 300, .*{complaint}"):
        game.grundy_values(400)
    assert game.grundy_values(299) == Oracle(squares).grundy_values(299)


def test_a_long_list_counts_against_the_memory():
    with pytest.raises(LimitExceeded, match="the options of heap 1"):
        Game(Rules.from_function(lambda heap: [()] * 500_000), memory=32).grundy_values(1)


@pytest.mark.parametrize("play", ["normal", "misere"])
@pytest.mark.parametrize("function", [squares, Oracle("0.56").options])
def test_one_call_for_each_heap(function, play):
    rules, calls = counted(function)
    last = 5000 if function is squares else 300
    position = Game(rules, play=play).position([last, 7])
    assert (
        position.wins() == Game(Rules.from_function(function), play=play).position([7, last]).wins()
    )
    assert calls == Counter(range(1, last + 1))


@pytest.mark.parametrize("heap", [10**6, 10**18])
def test_a_game_that_reaches_few_heaps_is_still_searched(heap):
    def halve(heap):
        return [(heap // 2,), (heap // 3,)]

    rules, calls = counted(halve)
    assert Game(rules).position([heap]).wins() == Oracle(halve).wins([heap])
    assert len(calls) < 50_000


def test_a_new_game_asks_the_function_afresh():
    amounts = [1]
    rules = Rules.from_function(lambda heap: [(heap - a,) for a in amounts if a <= heap])
    assert len(list(Game(rules).position([100]).winning_moves())) == 1
    amounts.append(2)
    assert Game(rules).grundy_values(100) == [heap % 3 for heap in range(101)]

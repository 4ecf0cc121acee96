import json
import pickle

import pytest
from support import ROOT, run, table

from misere import Game, LimitExceeded, Rules
from misere._api.patterns import observe


def power_of_four(heap):
    return [(heap - 4**k,) for k in range(heap.bit_length()) if 4**k <= heap]


def even_or_whole(heap):
    return [(heap - take,) for take in range(2, heap, 2)] + [()] * (heap % 2)


def numbers(observed):
    return [(seen.kind, seen.preperiod, seen.period, seen.saltus) for seen in observed]


def lost_at(heaps, to=1000):
    """Values in which only the losing heaps have a pattern."""
    return [0 if heap in heaps else 1 + heap * heap for heap in range(to + 1)]


@pytest.mark.parametrize(
    ("function", "period"), [(power_of_four, (0, 5, 0)), (even_or_whole, (1, 2, 1))]
)
def test_a_period_is_noticed(function, period):
    found = Game(Rules.from_function(function)).analyze(part="period")
    assert (found.period, numbers(found.observed)) == (None, [("period", *period)])
    assert pickle.loads(pickle.dumps(found)) == found
    assert b"misere._" not in pickle.dumps(found)


def test_halving_and_a_recurrence_are_noticed_by_default():
    found = json.loads(run("analyze", f"{ROOT}/examples/rules.py:half", "--json").out)
    halving, recurrence = found["observed"]
    assert (halving["kind"], recurrence["kind"]) == ("halving", "losing-recurrence")
    assert "G(2n) = n and G(2n+1) = G(n)." in halving["text"]
    assert "a(k+1) = 2a(k) + 1." in recurrence["text"]
    for seen in found["observed"]:
        assert seen.keys() == {"kind", "text", "to_heap"}
        assert seen["to_heap"] == found["values"]["to_heap"]
        assert "not proved" in seen["text"]


@pytest.mark.parametrize(
    ("heaps", "rule"),
    [
        ({0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987}, "a(k) + a(k-1)."),
        ({k * k for k in range(40)}, "2a(k) - a(k-1) + 2."),
        ({0, *(2**k for k in range(10))}, "2a(k)."),
    ],
)
def test_recurrences(heaps, rule):
    [seen] = observe(lost_at(heaps))
    assert f"a(k+1) = {rule}" in seen.text


def test_a_period_of_the_losing_heaps_alone():
    [seen] = observe(lost_at({0, 1, *range(9, 1001, 7), *range(12, 1001, 7)}))
    assert numbers([seen]) == [("losing-period", 6, 7, None)]
    assert "remainders are 2, 5." in seen.text


@pytest.mark.parametrize(
    "values",
    [
        lost_at({0, 1, 10, 91, 820}),
        lost_at({2**k - 1 for k in range(11)}, to=2047),
        lost_at({2**k - 1 for k in range(10)} | {1000}),
        lost_at(range(0, 1001, 140)),
        [heap % 2 for heap in range(63)],
        [heap % 5 for heap in range(1000)] + [7],
        [heap * heap for heap in range(300)] + [1, 2] * 400,
    ],
    ids=["few terms", "one missing", "one extra", "few periods", "short", "broken", "late"],
)
def test_thin_or_contrary_evidence_is_not_reported(values):
    assert observe(values) == ()


@pytest.mark.parametrize("game", ["grundy", "0.6", "0.B33B"])
@pytest.mark.parametrize("to", [100, 1000, 1600, 2500])
def test_nothing_is_noticed(game, to):
    assert Game(game).analyze(to, part="period").observed == ()


def test_no_false_alarm_on_the_way_to_a_known_period():
    for row in table("normal_periods"):
        truth = int(row.preperiod), int(row.period)
        values = Game(row.code).grundy_values(min(10 * sum(truth) + 100, 5000))
        for count in (count for k in range(24) if (count := int(64 * 1.2**k)) < len(values)):
            for seen in observe(values[:count]):
                if seen.kind == "period":
                    assert (seen.preperiod, seen.period, seen.saltus) == (*truth, 0), row.code
                else:
                    assert seen.kind == "losing-period", row.code
                    lost = [value == 0 for value in values[seen.preperiod :]]
                    assert lost[seen.period :] == lost[: -seen.period], row.code


def test_hexadecimal_games():
    for row in table("hexadecimal"):
        found = Game(row.game).analyze(500, part="period")
        if row.basis == "observed":
            expected = "period", int(row.preperiod), int(row.period), int(row.saltus)
            assert (found.period, numbers(found.observed)) == (None, [expected]), row.game
        else:
            assert found.observed == (), row.game


def test_an_observation_answers_nothing():
    game = Game("0.3F")
    assert game.analyze(200, part="period").observed
    with pytest.raises(LimitExceeded):
        game.period(to=200)
    assert game.analyze(5, part="heaps").observed is None

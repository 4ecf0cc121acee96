import dataclasses
import doctest
import pickle
import pkgutil
from contextlib import suppress
from importlib import import_module
from itertools import cycle
from xml.etree import ElementTree

import numpy as np
import pytest

import misere
import misere.contest
from misere import Game, IllegalMoveError, InputError, LimitExceeded, Move, Outcome, Rules


def test_the_public_names_are_pinned():
    assert set(misere.__all__) == {
        *("wins", "Game", "Position", "Rules", "Move", "Outcome"),
        *("Period", "Genus", "AntiNimVerdict", "Quotient"),
        *("MisereError", "RulesError", "InputError", "IllegalMoveError", "LimitExceeded"),
    }
    assert set(misere.contest.__all__) == {
        *("Format", "judge", "generate", "stress", "export", "Example", "StressResult")
    }
    for module in (misere, misere.contest):
        assert all(hasattr(module, name) for name in module.__all__)


def test_docstring_examples():
    attempted = 0
    for found in pkgutil.walk_packages(misere.__path__, "misere."):
        if "__main__" not in found.name and "_kernels" not in found.name:
            module = import_module(found.name)
            attempted += _run_examples(module)
    assert attempted + _run_examples(misere) >= 8


def _run_examples(module):
    with open(module.__file__, encoding="utf-8") as source:
        text = source.read().replace('"""', "")
    names = {name: getattr(m, name) for m in (misere, misere.contest) for name in m.__all__}
    test = doctest.DocTestParser().get_doctest(text, names, module.__name__, module.__file__, 0)
    result = doctest.DocTestRunner().run(test)
    assert not result.failed
    return result.attempted


def test_any_iterable_of_integers():
    assert misere.wins(np.array([2**63 + 1, 2**63], dtype=np.uint64))
    assert not misere.wins(iter([2, 2]))
    assert misere.wins([])
    assert not misere.wins([], play="normal")
    assert not misere.wins([1, 5], game=Game("kayles"))


@pytest.mark.parametrize("heaps", [[-1], [1.0], ["3"], "12", 5, [None], [10**4000]])
def test_bad_heaps(heaps):
    with pytest.raises(InputError):
        misere.wins(heaps)


@pytest.mark.parametrize(
    "options", [{"play": "misery"}, {"timeout": -1}, {"timeout": float("nan")}, {"memory": 0}]
)
def test_bad_options(options):
    with pytest.raises(InputError):
        Game(**options)


def test_an_outcome_has_no_truth_value():
    with pytest.raises(TypeError):
        bool(Outcome.P)


def test_positions_are_frozen_values():
    position = Game("kayles").position([3, 4, 10**18])
    assert {position} == {Game("0.77").position((3, 4, 10**18))}
    assert position != Game("kayles", play="normal").position(position.heaps)
    for record in (position, Move(0, (1,)), position.game.period(), position.game.genus(5)):
        assert pickle.loads(pickle.dumps(record)) == record
        assert b"misere._" not in pickle.dumps(record)
        with pytest.raises(dataclasses.FrozenInstanceError):
            record.heaps = ()


def test_after_replaces_the_heap_in_place():
    assert Game().position([1, 5, 7]).after(Move(1, [3, 0, 1])).heaps == (1, 1, 3, 7)


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        ("nim", Move(0, (2, 2)), "no move splits"),
        ("nim", Move(0, (6,)), "must take something"),
        ("apples", Move(0, (9,)), "more than there was"),
        ("apples", Move(-1, ()), "no index -1"),
        ("kayles", Move(0, (1,)), "no move takes 5"),
        ("grundy", Move(0, (3, 3)), "must differ"),
        ("0.4", Move(0, (5,)), "must leave two heaps"),
        ("nim", (0, ()), "expected a Move"),
    ],
)
def test_illegal_moves_say_why(game, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        Game(game).position([6]).after(move)


def test_a_position_draws_itself_and_names_stay_text():
    def function(heap):
        return []

    function.__name__ = "<script>&"
    picture = Game(Rules.from_function(function)).position([3, 0, 10**100])._repr_svg_()
    shapes = list(ElementTree.fromstring(picture))
    assert sum(shape.tag.endswith("circle") for shape in shapes) == 3 + 30
    assert any("<script>&" in (shape.text or "") for shape in shapes)


@pytest.mark.parametrize(
    ("heaps", "name"), [([1, 1], "T0"), ([1], "S0"), ([1, 4], "S1"), ([2, 3], "S2"), ([2, 2], "T2")]
)
def test_explanations_name_the_class(heaps, name):
    assert f"Class {name}." in Game().position(heaps).explain()


def test_a_game_still_answers_rightly_after_a_limit_or_ctrl_c():
    calls = []

    def kayles(heap):
        calls.append(heap)
        if len(calls) == 9:
            raise KeyboardInterrupt
        return Rules.parse("kayles").options(heap)

    game = Game(Rules.from_function(kayles))
    with pytest.raises(KeyboardInterrupt):
        game.position([20]).outcome()
    with pytest.raises(LimitExceeded, match="raise --memory"):
        game.grundy_values(10**7 * 8)
    assert [heap for heap in range(25) if not misere.wins([heap], game=game)] == [1, 4, 9, 12, 20]


def test_limits_may_be_any_real_numbers():
    assert Game("kayles", timeout=10**400, memory=1e308).grundy(5) == 4
    assert Game("kayles", timeout=np.int64(3), memory=float("inf")).grundy(5) == 4


@pytest.mark.parametrize("name", ["0.[" + "3" * 39 + "2]", "0.1[37]", "0.007", "sub:2-300,700"])
def test_values_stay_right_wherever_a_limit_strikes(name, monkeypatch):
    expected, game, strikes = (
        Game(name).grundy_values(3000),
        Game(name),
        cycle([True, False, False]),
    )

    def strike(*_):
        if next(strikes):
            raise LimitExceeded("a limit")

    monkeypatch.setattr(game._solver.limits, "reserve", strike)
    found = None
    while found is None:
        with suppress(LimitExceeded):
            found = list(game._solver.values_to(3000).between(0, 3001))
    assert found == expected


def test_winning_moves_carry_on_after_a_limit(monkeypatch):
    position = Game().position([99])
    expected, moves = list(position.winning_moves()), position.winning_moves()
    found = [next(moves), next(moves)]
    with monkeypatch.context() as patch:
        patch.setattr(position.game._solver.limits, "_remaining", -1)
        with pytest.raises(LimitExceeded):
            next(moves)
    assert [*found, *moves] == expected

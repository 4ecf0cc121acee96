"""Games on any components, through the command."""

import json

import pytest
from support import ROOT, TESTS, run

PAPER = ["--game", f"{ROOT / 'examples' / 'rules.py'}:paper", "--normal"]


def test_solve_gives_components_as_text_and_moves_by_name():
    found = json.loads(run("solve", "(2,2)", "[2^2, 2]", *PAPER, "--json").out)
    assert (found["heaps"], found["method"]) == (["(2,2)", "(4,2)"], "search")
    assert found["winning_moves"] == [{"index": 1, "leaves": ["(2,2)", "(2,2)"], "name": "x=2"}]
    found = json.loads(run("solve", "(10^40,5)", "--game", "wythoff", "--json").out)
    assert (found["outcome"], found["method"]) == ("N", "formula")


def test_a_quotient_is_saved_verified_and_used(tmp_path):
    file = tmp_path / "q.json"
    done = run("quotient", "notakto", "--save", file)
    assert "Order 18," in done.out
    assert ".../.../..." in done.out
    assert file.read_text() == (TESTS / "data" / "notakto-v2.json").read_text()
    assert run("verify", file).code == 0
    found = run("solve", *["3x3"] * 1000, "--game", "notakto", "--quotient", file, "--json")
    assert json.loads(found.out).items() >= {"outcome": "P", "method": "quotient"}.items()


def test_the_game_of_a_quotient_may_follow_its_components():
    found = json.loads(run("quotient", "chomp", "2x2", "--json").out)
    assert found == json.loads(run("quotient", "2x2", "--game", "chomp", "--json").out)
    assert found["to_heap"] == len(found["components"])


@pytest.mark.parametrize("typed", ["x=2", "X = 2", "2 x=2", "#1", "1"])
def test_a_move_is_typed_by_name_or_picked_from_the_list(typed):
    done = run("play", "(2,2)", "(4,2)", *PAPER, stdin=f"hint\nnonsense\n#9\n{typed}\n")
    for part in ("#1 2 x=2", "(type 2 x=2)", "is not a move", "no move #9", "You win!"):
        assert part in done.out


def test_a_move_may_be_typed_as_what_it_leaves_and_a_lost_game_is_drawn_out():
    done = run("play", "(3,9)", "--game", "wythoff", "--normal", stdin="(3,5)\n")
    assert "leave (3,5)" in done.out
    assert "leaving (3,4)" in done.out


def test_a_name_that_fits_two_components_is_not_guessed():
    assert "say which" in run("play", "(4,2)", "(4,3)", *PAPER, stdin="x=2\n").out


@pytest.mark.parametrize(
    "words",
    [
        "judge --game wythoff",
        "analyze chomp",
        "quotient chomp",
        "solve 3 --game wythoff",
        "solve 3x3 --game notakto --normal --quotient x.json",
    ],
)
def test_what_does_not_fit_the_game_exits_2(words):
    done = run(*words.split())
    assert (done.code, done.out, bool(done.err)) == (2, "", True)

import pytest
from oracle import Oracle, anti_nim_wins, positions
from support import numbers, random_games, table

from misere import Game, Outcome, Rules


@pytest.mark.parametrize("row", table("anti_nim_failures"), ids=lambda row: row.game)
def test_published_failures(row):
    verdict = Game(row.game).anti_nim()
    if row.first_bad_heap == "-":
        assert (verdict.holds, verdict.to_heap, verdict.counterexample) == (True, None, None)
    else:
        assert not verdict.holds
        assert list(verdict.counterexample) == numbers(row.counterexample, "+")
        assert verdict.outcome.name == row.outcome


@pytest.mark.parametrize("as_function", [False, True])
@pytest.mark.parametrize("name", list(random_games(6, 120)))
def test_the_verdict_against_brute_force(name, as_function):
    oracle = Oracle(name)
    verdict = Game(Rules.from_function(oracle.options) if as_function else name).anti_nim(to=10)
    values = oracle.grundy_values(10)

    def rule_is_right(heaps):
        return anti_nim_wins([values[heap] for heap in heaps]) == oracle.wins(heaps)

    trusted = 10 if verdict.holds else max(verdict.counterexample) - 1
    assert all(map(rule_is_right, positions(13, trusted)))
    if not verdict.holds:
        assert not rule_is_right(verdict.counterexample)
        assert (verdict.outcome is Outcome.N) == oracle.wins(verdict.counterexample)


def test_a_bound_is_kept_even_when_more_is_known():
    game = Game("kayles")
    assert not game.anti_nim().holds
    assert (game.anti_nim(to=4).holds, game.anti_nim(to=4).to_heap) == (True, 4)

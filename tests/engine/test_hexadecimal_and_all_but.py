"""Codes that may leave three heaps, and games that forbid a few amounts."""

import io
import json
import random
from itertools import islice

import pytest
from oracle import Oracle, anti_nim_wins, positions
from support import as_pairs, numbers, run, table

from misere import CertificateError, Game, LimitExceeded, Outcome, Period, Rules, contest, verify

PLAYS = ["misere", "normal"]
_rng = random.Random(9)


def _digits(most):
    return "".join(_rng.choices("0123456789ABCDEF", k=_rng.randint(0, most)))


CODES = [
    f"{_rng.choice('00048C')}.{_digits(2)}{_rng.choice('89ABCDEF')}{_digits(1)}"
    + (f"[{_rng.choice('1238B')}{_digits(1)}]" if number % 4 == 3 else "")
    for number in range(24)
]
ALL_BUT = [
    "allbut:" + ",".join(map(str, _rng.sample(range(1, 13), _rng.randint(1, 5)))) for _ in range(12)
]


@pytest.mark.parametrize("row", table("hexadecimal"), ids=lambda row: row.game)
def test_known_values_and_only_proved_periods(row):
    game = Game(row.game)
    assert game.grundy_values(39) == numbers(row.values)
    if row.basis == "proved":
        assert game.period() == Period(int(row.preperiod), int(row.period), int(row.saltus))
        return
    with pytest.raises(LimitExceeded, match="no period is proved"):
        game.period(to=600)
    if row.basis == "observed":
        values, start = game.grundy_values(600), int(row.preperiod)
        pairs = zip(values[start:], values[start + int(row.period) :], strict=False)
        assert {later - earlier for earlier, later in pairs} == {int(row.saltus)}


def test_a_period_that_is_only_observed_is_not_used():
    game = Game("0.B33B", play="normal")
    with pytest.raises(LimitExceeded, match="no period is proved"):
        game.period(to=1590)
    values = game.grundy_values(1700)
    breaks = [heap for heap in range(876, 1700) if values[heap + 1] != values[heap] + 1]
    assert breaks[0] == 1601


@pytest.mark.parametrize("name", [*CODES[:8], "0.FF", "0.FD", "0.[F]"])
def test_values_by_the_definition(name):
    last = 40 if "[" in name else 100
    assert Game(name).grundy_values(last) == Oracle(name).grundy_values(last)


@pytest.mark.parametrize("name", [*ALL_BUT, "allbut:1-40", "allbut:70"])
def test_a_saltus_gives_the_values_of_the_definition(name):
    game = Game(name)
    assert game.period().saltus > 0
    assert game.grundy_values(900) == Oracle(name).grundy_values(900)


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.parametrize("name", CODES + ALL_BUT[:6])
def test_outcomes_and_winning_moves(name, play):
    game, oracle = Game(name, play=play), Oracle(name, play)
    for heaps in positions(10):
        position = game.position(heaps)
        assert position.wins() == oracle.wins(heaps), heaps
        assert sorted(as_pairs(position.winning_moves())) == sorted(oracle.winning_moves(heaps))


@pytest.mark.parametrize("name", [*CODES, *(row.game for row in table("hexadecimal")[::3])])
def test_the_anti_nim_verdict(name):
    verdict, oracle = Game(name).anti_nim(to=12), Oracle(name)
    values = oracle.grundy_values(12)
    tried = [verdict.counterexample] if verdict.counterexample else positions(12)
    for heaps in tried:
        is_right = anti_nim_wins([values[heap] for heap in heaps]) == oracle.wins(heaps)
        assert is_right == verdict.holds
    by_definition = Game(Rules.from_function(oracle.options)).anti_nim(to=24)
    assert Game(name).anti_nim(to=24).counterexample == by_definition.counterexample


@pytest.mark.parametrize("name", ["0.F1", "0.B2", "0.3F", "0.9C", "allbut:2,3"])
def test_genus(name):
    game, oracle = Game(name), Oracle(name)
    for heap in range(1, 9):
        entries = list(game.genus(heap).superscript)
        assert (entries + entries[-2:] * 2)[:4] == oracle.genus_entries(heap, 4)


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.parametrize("name", ["0.F1", "0.B1", "0.F5", "0.B3"])
def test_the_shortcut_for_three_heaps_misses_no_move(name, play):
    game = Game(name, play=play)
    game.position([10**6]).outcome()
    for heaps in ([58], [59, 2], [60, 3, 1], [61, 20]):
        position = game.position(heaps)
        tried = [move for move in position.moves() if not position.after(move).wins()]
        assert sorted(as_pairs(position.winning_moves())) == sorted(as_pairs(tried))


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.parametrize("name", [*ALL_BUT[:4], "allbut:1,4,8,9", "allbut:1-40"])
def test_the_shortcut_for_amounts_misses_no_move(name, play):
    game = Game(name, play=play)
    game.period()
    for heaps in ([700], [701, 700], [650, 20, 1], [30, 600, 590]):
        position = game.position(heaps)
        tried = [move for move in position.moves() if not position.after(move).wins()]
        assert list(position.winning_moves()) == tried


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.parametrize("name", ["0.F1", "0.B3", "0.A", "allbut:2,3", "allbut:1,4,8,9"])
@pytest.mark.parametrize("huge", [2**64 + 3, 10**3999], ids=["65 bits", "4000 digits"])
def test_huge_heaps(name, play, huge):
    game = Game(name, play=play)
    for heaps in ([huge], [huge, 12345], [huge, huge + 1, 1], [huge, huge]):
        position = game.position(heaps)
        moves = list(islice(position.winning_moves(), 30))
        assert bool(moves) == position.wins()
        assert len(set(moves)) == len(moves)
        assert all(position.after(move).outcome() is Outcome.P for move in moves)


@pytest.mark.parametrize("play", PLAYS)
def test_the_judge_adds_the_saltus(play):
    # Without the amount 1, a heap's value is half its size.
    edges = [0, 1, 3, 4, 999, 2**32, 2**33 + 1, 2**63, 10**19 - 1, 10**19, 2**65, 10**40]
    cases = [(a, b, a ^ b ^ c) for a in edges for b in edges for c in (1, 2)]
    text = "".join(f"3 {a} {b} {c}\n" for a, b, c in cases)
    rule = anti_nim_wins if play == "misere" else lambda values: values[0] ^ values[1] ^ values[2]
    expected = ["Yes" if rule([heap // 2 for heap in case]) else "No" for case in cases]
    assert contest.judge(text, contest.Format(game="allbut:1", play=play)).split() == expected


def test_generated_cases_of_a_game_with_a_saltus_are_balanced():
    format = contest.Format(game="allbut:2,3", max_heap=10**18)
    answers = next(each for each in contest.generate(format) if "random" in each.name).output
    assert 0.4 < answers.count("No") / len(answers.split()) < 0.6


def saved(name, folder, to=None):
    Game(name).quotient(to=to).save(folder / "q.json")
    return json.loads((folder / "q.json").read_text())


def check(fields):
    return verify(io.BytesIO(json.dumps(fields).encode()))


@pytest.mark.parametrize("name", [*CODES[:8], "allbut:2,3"])
def test_partial_quotients_verify(name, tmp_path):
    assert check(saved(name, tmp_path, to=6)).order == Game(name).quotient(to=6).order


def test_the_verifier_asks_for_the_longer_bound(tmp_path):
    fields = saved("0.F1", tmp_path)
    quotient = check(fields)
    bound = 3 * (quotient.preperiod + quotient.period) + 2
    assert len(fields["phi"]) == bound + 1
    with pytest.raises(CertificateError, match=f"needs the heaps up to {bound}"):
        check(fields | {"phi": fields["phi"][:-1]})
    with pytest.raises(CertificateError, match="the outcomes"):
        check(fields | {"game": "0.71"})


def test_no_quotient_of_an_all_but_game_has_a_period(tmp_path):
    fields = saved("allbut:1-30", tmp_path, to=20)
    with pytest.raises(CertificateError, match="no theorem"):
        check(fields | {"preperiod": 0, "period": 1, "to_heap": None})


@pytest.mark.parametrize(
    "words", ["solve 5 --game 0.78", "analyze 0.78 --to 9", "quotient 0.78 --to 5"]
)
def test_headings_say_that_a_code_is_hexadecimal(words):
    assert run(*words.split()).out.startswith("0.78 (hexadecimal)")


def test_an_explanation_names_the_saltus():
    text = Game("allbut:2,3").position([10**9]).explain()
    assert "repeat every 4, each time adding 2." in text

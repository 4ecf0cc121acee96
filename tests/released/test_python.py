"""The objects of release 0.1.0 behave as they did."""

import dataclasses
import io
import typing
from functools import reduce

import pytest
from released.surface import cut_to, recorded

import misere
from misere import AntiNimVerdict, Game, Genus, Move, Outcome, Period, Quotient, Rules, contest
from misere.contest import Example, Format, StressResult

# Each record, the values of its fields in order, and its repr.
RECORDS = [
    (Move, (1, (2, 3)), "Move(index=1, leaves=(2, 3))"),
    (Period, (71, 12, 0), "Period(preperiod=71, period=12, saltus=0)"),
    (Genus, (4, (1, 4, 6)), "Genus(grundy=4, superscript=(1, 4, 6))"),
    (
        AntiNimVerdict,
        (False, None, (1, 5), Outcome.P, "why"),
        "AntiNimVerdict(holds=False, to_heap=None, counterexample=(1, 5), outcome=Outcome.P, "
        "reason='why')",
    ),
    (
        Quotient,
        (2, 1, 1, None, None, ((0, 1), (1, 0)), (1,), (0, 1)),
        "Quotient(order=2, p_size=1, to_heap=1, preperiod=None, period=None)",
    ),
    (Example, ("a", "1 1", "No"), "Example(name='a', input='1 1', output='No')"),
    (
        StressResult,
        ("WA", 2, 3, 4, "in", "No", "Yes", "what", "why", True),
        "StressResult(verdict='WA', runs=2, cases=3, max_heap=4, input='in', expected='No', "
        "actual='Yes', detail='what', reason='why', minimal=True)",
    ),
]


@pytest.mark.parametrize(("kind", "values", "shown"), RECORDS)
def test_records(kind, values, shown):
    names = next(v for k, v in recorded("names").items() if k.endswith(f".{kind.__name__}"))
    fields = dict(zip(names, values, strict=True))
    record = kind(*values)
    assert {record} == {kind(**fields), dataclasses.replace(record)}
    assert cut_to(fields, dataclasses.asdict(record)) == fields
    assert dataclasses.astuple(record)[: len(values)] == values
    assert repr(record) == shown or repr(record).startswith(f"{shown[:-1]}, ")
    change = {names[0]: values[0] + type(values[0])(1)}
    changed = dataclasses.replace(record, **change)
    assert changed != record
    assert cut_to(fields, dataclasses.asdict(changed)) == fields | change
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(record, names[0], values[0])


def test_records_that_the_solver_made_are_like_any_other():
    game = Game("0.75")
    move = next(game.position([5]).moves())
    assert repr(move) == "Move(index=0, leaves=(4,))"
    for record in (move, game.period(), game.genus(5), game.anti_nim(), game.quotient()):
        assert {dataclasses.replace(record)} == {record}
        assert type(record)(**dataclasses.asdict(record)) == record


def test_positions():
    game = Game("kayles")
    position = game.position(iter([3, 0, 4]))
    assert repr(position) == "Game('kayles', play='misere').position([3, 0, 4])"
    assert {position} == {misere.Position(Game("0.77"), (3, 0, 4))}
    assert dataclasses.replace(position, heaps=[1, 5]) == game.position([1, 5])
    fields = {"game": game, "heaps": (3, 0, 4)}
    assert cut_to(fields, dataclasses.asdict(position)) == fields
    assert position.outcome() is Outcome.N
    moves = [(0, (2,)), (0, (1,)), (2, (3,)), (2, (2,)), (0, (1, 1)), (2, (1, 2)), (2, (1, 1))]
    assert list(position.moves()) == [Move(*move) for move in moves]
    assert list(position.winning_moves()) == [Move(2, (3,)), Move(0, (1, 1)), Move(2, (1, 2))]
    assert position.after(Move(2, [2, 0, 1])).heaps == (3, 0, 1, 2)
    assert isinstance(position.explain(), str)
    assert "<svg" in position._repr_svg_()
    with pytest.raises(AttributeError):
        position.heaps = ()


def test_games():
    game = Game("kayles", play="normal", timeout=0, memory=100)
    assert (game.rules, game.play) == (Rules.parse("0.77"), "normal")
    assert repr(game) == "Game('kayles', play='normal')"
    assert game != Game("kayles")
    assert (misere.wins([1], game=game), misere.wins([1], game=game.rules)) == (True, False)
    assert misere.wins([1], play="normal") is True
    assert (game.grundy(10**18), game.grundy_values(5)) == (1, [0, 1, 2, 3, 1, 4])
    assert (game.period(to=1000), Game("lasker").period()) == (Period(71, 12), Period(1, 4, 4))
    assert Game("grundy").period() is None
    assert (game.genus(5), str(game.genus(5))) == (Genus(4, (1, 4, 6)), "4^146")
    assert dataclasses.astuple(game.anti_nim())[:4] == (False, None, (1, 5), Outcome.P)
    assert dataclasses.astuple(game.anti_nim(to=4))[:4] == (True, 4, None, None)


def test_a_quotient_decides_positions():
    quotient = Game("kayles").quotient()
    assert dataclasses.astuple(quotient)[:5] == (40, 9, None, 71, 12)
    for heaps, lost in [([], False), ([1], True), ([1, 5], True), ([5], False), ([20], True)]:
        product = reduce(lambda x, heap: quotient.table[x][quotient.phi[heap]], heaps, 0)
        assert (product in quotient.p) == lost


def test_outcomes():
    assert [(repr(each), each.value) for each in Outcome] == [
        ("Outcome.N", "N"),
        ("Outcome.P", "P"),
    ]
    with pytest.raises(TypeError):
        bool(Outcome.N)


@pytest.mark.parametrize(
    ("spelling", "printed", "same"),
    [
        ("apples", "apples", "0.[7]"),
        (" NIM ", "nim", "0.[3]"),
        ("lasker", "lasker", "4.[3]"),
        ("Kayles", "kayles", "0.77"),
        ("dawsons-kayles", "dawsons-kayles", "0.07"),
        ("dawsons-chess", "dawsons-chess", "0.137"),
        ("officers", "officers", "0.6"),
        ("grundy", "grundy", "GRUNDY"),
        (".770", "0.77", "kayles"),
        ("4.7", "4.7", "4.70"),
        ("0.7[77]", "0.[7]", "apples"),
        ("0.1[37]", "0.1[37]", "0.13[73]"),
        ("sub:4,1,3,3", "sub:1,3,4", "SUB: 1, 3 - 4"),
        ("sub:1,2,3", "sub:1-3", "sub:1-2,2-3"),
        ("sub:1000000", "sub:1000000", "sub:01000000"),
        ("sub:1,100", "sub:1,100", "sub:100,1"),
    ],
)
def test_spellings_of_games(spelling, printed, same):
    rules = Rules.parse(spelling)
    assert (str(rules), repr(rules)) == (printed, f"Rules.parse({printed!r})")
    assert {rules} == {Rules.parse(printed), Rules.parse(same)}


def test_rules_made_in_python():
    assert Rules.subtraction(range(1, 4)) == Rules.parse("sub:1-3")
    rules = Rules.from_function(lambda heap: [[heap - 1, 0], (heap - 1,), (1, heap - 2)])
    assert list(rules.options(5)) == [(4,), (1, 3)]


def test_errors():
    for kind in (misere.RulesError, misere.InputError, misere.IllegalMoveError):
        assert issubclass(kind, misere.MisereError)
        assert issubclass(kind, ValueError)
    assert issubclass(misere.LimitExceeded, misere.MisereError)
    assert issubclass(misere.MisereError, Exception)
    assert str(misere.LimitExceeded("a message")) == "a message"


def test_formats():
    problem = Format("HDU1907", game="kayles", max_heap=9)
    assert repr(problem) == "Format('hdu1907', game=Rules.parse('kayles'), max_heap=9)"
    with pytest.raises(AttributeError):
        problem.max_heap = 1
    text = "1\n2\n1 5\n"
    for source in (text, text.encode(), text.encode("utf-16"), io.BytesIO(text.encode())):
        assert contest.judge(source, problem, timeout=None, memory=100) == "Brother\n"
    assert contest.judge(text, "hdu1907") == "John\n"
    example = next(contest.generate(problem, seed=1))
    assert contest.judge(example.input, problem) == example.output
    assert "main" in contest.export(problem, lang="cpp")


@pytest.mark.parametrize(
    "kind",
    [
        getattr(module, name)
        for module in (misere, contest)
        for name in module.__all__
        if dataclasses.is_dataclass(getattr(module, name))
    ],
)
def test_the_fields_of_a_record_have_hints_that_resolve(kind):
    assert typing.get_type_hints(kind).keys() >= {field.name for field in dataclasses.fields(kind)}


def test_rules_have_no_hints():
    assert typing.get_type_hints(Rules) == {}

"""The objects whose pickles are kept. Make them with `files` as the current folder."""

import sys

from released.files import own_rules

import misere
from misere import Game, Move, Outcome, Rules, contest

PROTOCOLS = range(6)


def raised(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except misere.MisereError as error:
        return error
    raise AssertionError(f"{function} raised nothing")


def stressed(behaviour):
    problem = contest.Format(layout="single", max_heap=2, max_count=1)
    return contest.stress([sys.executable, "-S", "solution.py", behaviour], problem)


# A later release must make an object equal to each of these.
VALUES = {
    "rules by name": lambda: Rules.parse("kayles"),
    "rules by code": lambda: Rules.parse("4.123"),
    "rules by repeating code": lambda: Rules.parse("0.1[37]"),
    "rules of grundy": lambda: Rules.parse("grundy"),
    "rules of subtraction": lambda: Rules.subtraction({1, 2, 3, 7}),
    "rules from a file": lambda: Rules.parse("own_rules.py:squares"),
    "rules from a function": lambda: Rules.from_function(own_rules.bowling),
    "game": Game,
    "game in normal play": lambda: Game("lasker", play="normal", timeout=None),
    "game with little time": lambda: Game("0.007", timeout=1e-9),
    "game with little memory": lambda: Game("nim", memory=32),
    "game from a file": lambda: Game("own_rules.py:squares"),
    "position": lambda: Game("kayles").position([3, 0, 4, 10**30]),
    "position with no heaps": lambda: Game().position([]),
    "position of a function": lambda: Game(Rules.from_function(own_rules.bowling)).position([1, 5]),
    "move": lambda: Move(1, (2, 3)),
    "move that was found": lambda: next(Game().position([5]).winning_moves()),
    "outcome N": lambda: Outcome.N,
    "outcome P": lambda: Outcome.P,
    "period": lambda: Game("kayles").period(),
    "period with a saltus": lambda: Game("lasker").period(),
    "genus": lambda: Game("kayles").genus(5),
    "format": contest.Format,
    "format by an alias": lambda: contest.Format("bzoj1022"),
    "format with a total": lambda: contest.Format("cses1098"),
    "format with overrides": lambda: contest.Format(
        "hdu1907",
        game="kayles",
        play="normal",
        layout="zero",
        words=("先", "后"),
        prefix="#{k} ",
        max_heap=10**20,
        max_count=7,
    ),
    "format from a file": lambda: contest.Format(game="own_rules.py:squares"),
}

# These hold wording, a numbering of elements or generated cases, all of which may change.
RESULTS = {
    "verdict that holds": lambda: Game("nim").anti_nim(),
    "verdict that holds so far": lambda: Game("kayles").anti_nim(to=4),
    "verdict that fails": lambda: Game("kayles").anti_nim(),
    "quotient": lambda: Game("0.75").quotient(),
    "partial quotient": lambda: Game("0.07").quotient(to=6),
    "example": lambda: next(contest.generate("boj9658", seed=1)),
    "stress that passed": lambda: stressed("misere"),
    "stress that failed": lambda: stressed("normal"),
    "MisereError": lambda: misere.MisereError("a message"),
    "RulesError": lambda: misere.RulesError("a message"),
    "InputError": lambda: misere.InputError("a message"),
    "IllegalMoveError": lambda: misere.IllegalMoveError("a message"),
    "LimitExceeded": lambda: misere.LimitExceeded("a message"),
    "error in rules": lambda: raised(Rules.parse, "0.x"),
    "error in heaps": lambda: raised(misere.wins, [-1]),
    "error in a layout": lambda: raised(contest.judge, "3\n1 2\n"),
    "error in a move": lambda: raised(Game("nim").position([3]).after, Move(0, (1, 1))),
    "limit of time": lambda: raised(Game("0.007", timeout=1e-9).grundy, 10**6),
    "limit of memory": lambda: raised(Game("nim", memory=32).grundy_values, 10**7),
    "limit of heaps": lambda: raised(Game("0.007").period, to=50),
}

OBJECTS = VALUES | RESULTS

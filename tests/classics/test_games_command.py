import re
import shlex

from support import run

from misere._rules import notation


def test_every_game_is_listed_with_an_example_that_runs():
    listing = run("games")
    assert listing.code == 0
    examples = [shlex.split(line) for line in re.findall(r"\$ misere (.*)", listing.out)]
    assert {words[2].partition(":")[0] for words in examples} > {
        *notation.NAMES,
        "sub",
    }
    for words in examples:
        solved = run(*words)
        assert solved.code == 0, words
        assert "The player to move" in solved.out

"""Measure what a survey gains from a second job, and what it adds to small games.

Usage: survey.py [ROUNDS]. It needs two idle cores.
"""

import random
import sys
from itertools import combinations
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import Measured, measure, report

# Only the public API, and no certificate is kept.
PLAIN_LOOP = """
import sys
from misere import Game
for line in open(sys.argv[1]):
    game = Game(line)
    game.period(), game.anti_nim(), game.quotient()
"""


def hard_games() -> list[str]:
    """Most of these use up their effort."""
    return [f"0.{digits:04o}" for digits in random.Random(1).sample(range(8**4), 80)]


def small_games() -> list[str]:
    sets = (amounts for size in (2, 3, 4) for amounts in combinations(range(1, 17), size))
    return [f"sub:{','.join(map(str, amounts))}" for amounts in sets]


def survey(games: Path, jobs: int) -> Measured:
    with TemporaryDirectory() as folder:
        words = ["survey", "--games", games, "--jobs", jobs, "--atlas", Path(folder, "atlas.db")]
        return measure([sys.executable, "-m", "misere", *words])


def middle(results: tuple[Measured, ...]) -> Measured:
    assert all(result.code == 0 for result in results)
    return Measured(median(r.seconds for r in results), max(r.megabytes for r in results), 0)


def main(rounds: int) -> None:
    with TemporaryDirectory() as folder:
        hard, small = Path(folder, "hard.txt"), Path(folder, "small.txt")
        hard.write_text("\n".join(hard_games()))
        small.write_text("\n".join(small_games()))
        loop = [sys.executable, "-c", PLAIN_LOOP, small]
        runs = [
            (survey(hard, 1), survey(hard, 2), measure(loop), survey(small, 1), survey(small, 2))
            for _ in range(rounds)
        ]
    one, two, plain, *surveys = map(middle, zip(*runs, strict=True))
    print(f"{len(hard_games())} four-digit codes, at effort 1")
    report("one job", one)
    report("two jobs", two, f"{one.seconds / two.seconds:.2f} times as fast; the target is 1.7")
    print(f"{len(small_games()):,} subtraction games")
    report("a plain loop", plain)
    for name, result in zip(("one job", "two jobs"), surveys, strict=True):
        report(name, result, f"the target is {2 * plain.seconds + 3:.1f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)

"""Time a user's function against a plain loop, and some corners against their neighbours."""

import sys
import tempfile
from pathlib import Path

from measure import MISERE, in_turns, report

ROUNDS = 3
SQUARES = """\
from math import isqrt

def squares(heap):
    return [(heap - root * root,) for root in range(1, isqrt(heap) + 1)]
"""
PLAIN_LOOP = """\
from squares import squares

values = [0]
for heap in range(1, 50_001):
    seen = {values[rest] for (rest,) in squares(heap)}
    values.append(next(value for value in range(len(seen) + 1) if value not in seen))
print(values[-1])
"""


def compare(title: str, base: tuple[str, list], others: dict[str, list], most: float) -> None:
    print(title)
    jobs = {name: (words,) for name, words in [base, *others.items()]}
    results = in_turns(jobs, ROUNDS)
    report(base[0], results[base[0]])
    for name in others:
        ratio = results[name].seconds / results[base[0]].seconds
        report(name, results[name], f"{ratio:.2f} times (at most {most:g})")


def functions(folder: Path) -> None:
    (folder / "squares.py").write_text(SQUARES)
    (folder / "loop.py").write_text(PLAIN_LOOP)
    solve = [MISERE, "solve", 50_000, "--game", f"{folder / 'squares.py'}:squares"]
    plays = {"normal play": [*solve, "--normal"], "misère play": solve}
    loop = "a plain loop", [sys.executable, folder / "loop.py"]
    compare("Take a square, from 50,000", loop, plays, 1.5)


def first_moves() -> None:
    scattered = "sub:" + ",".join(str(root * root) for root in range(1, 501))
    for title, game, heap in [  # In the first two, only the largest amount wins.
        ("sub:1-10^6", "sub:1-1000000", (10**6 + 1) * 10**11 - 1),
        ("sub:1-10^7", "sub:1-10000000", (10**7 + 1) * 10**11 - 1),
        ("500 squares", scattered, 300_000),
    ]:
        solve = [MISERE, "solve", heap, "--game", game, "--normal", "--moves"]
        compare(title, ("the outcome", [*solve, 0]), {"with the first move": [*solve, 1]}, 3)


def single_commands() -> None:
    amounts = [1, 2]
    while amounts[-1] < 2_178_309:
        amounts.append(amounts[-1] + amounts[-2])
    fibonacci = "sub:" + ",".join(map(str, amounts))
    jobs = {
        "Fibonacci amounts, from 3,000,000": ["3000000", "--normal", "--game", fibonacci],
        "10^18 20 1 in the tame game 0.56": ["10^18", 20, 1, "--game", "0.56"],
    }
    print("Single commands")
    results = in_turns({name: ([MISERE, "solve", *words],) for name, words in jobs.items()}, ROUNDS)
    for name, result in results.items():
        report(name, result)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        functions(Path(scratch))
    first_moves()
    single_commands()

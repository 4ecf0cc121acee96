"""Test inputs within a format's limits, with their answers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from misere._errors import LimitExceeded
from misere._limits import DEFAULT_MEMORY, DEFAULT_TIMEOUT
from misere._theory.affordable import affordable
from misere._theory.solver import Solver
from misere.contest._formats import DEFAULT_FORMAT, Format, format_and_solver, is_spaced
from misere.contest._inputs import InputMaker, reserve_memory


@dataclass(frozen=True)
class Example:
    """An input and its right output. The name says which family of cases it holds."""

    __module__ = "misere.contest"

    name: str
    input: str
    output: str


def generate(
    format: str | Format = DEFAULT_FORMAT,
    *,
    seed: int = 0,
    timeout: float | None = DEFAULT_TIMEOUT,
    memory: float = DEFAULT_MEMORY,
) -> Iterator[Example]:
    """Lazily yield a test set, the same for the same seed on any machine.

    The first input mixes all the families. In an unsolved game, heaps stay as small as they must.

    >>> [example.name for example in generate("hdu1907")][:3]
    ['01-mixed', '02-small', '03-edges']
    """
    format, solver = format_and_solver(format, timeout, memory)
    maker = InputMaker(format, solver, seed, quickly_solved(format, solver))
    return (
        Example(
            name, maker.input_for(cases, spaced=is_spaced(format)).decode(), maker.output_for(cases)
        )
        for name, cases in maker.test_set()
    )


def quickly_solved(format: Format, solver: Solver) -> int:
    """Return the largest heap of a test set. It is the same on any machine."""
    reserve_memory(format, solver.limits)
    with solver:
        if size := affordable(solver, format.max_heap, seconds=1):
            return size
    raise LimitExceeded("not even heap 1 of this game is solved")

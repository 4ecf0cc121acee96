"""Test inputs within a format's limits, with their answers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from misere._api.game import Game
from misere._core.errors import LimitExceeded
from misere._core.limits import DEFAULT_MEMORY, DEFAULT_TIMEOUT, SharedLimits
from misere.contest._formats import DEFAULT_FORMAT, Format, as_format, is_spaced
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
    format = as_format(format)
    game = Game(format.game, play=format.play)
    with SharedLimits(timeout, memory):
        maker = InputMaker(format, game, seed, quickly_solved(format, game))
    return (
        Example(
            name, maker.input_for(cases, spaced=is_spaced(format)).decode(), maker.output_for(cases)
        )
        for name, cases in maker.test_set()
    )


def quickly_solved(format: Format, game: Game) -> int:
    """Return the largest heap of a test set. It is the same on any machine."""
    reserve_memory(format, game)
    if size := game._tables.quick_reach(format.max_heap, seconds=1):
        return size
    raise LimitExceeded("not even heap 1 of this game is solved")

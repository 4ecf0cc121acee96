"""The rule primitive: a heap size gives the tuples of heaps that it may become."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import chain

from misere._errors import RulesError, quote
from misere._heaps import checked_heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

Leaves = tuple[int, ...]
"""The non-empty heaps that a move leaves in place of one heap, ascending."""


class Rules(ABC):
    """The moves of a heap game. Rules compare, hash, pickle, and print as `parse` reads them."""

    # The underscored methods are for the whole package; they are hidden only from its users.

    @staticmethod
    def parse(text: str) -> Rules:
        """Read a name, an octal code, `sub:1,3,4` or `rules.py:name`. The last runs that file.

        >>> print(Rules.parse(".770"))
        0.77
        """
        from misere._rules.notation import parse

        return parse(text)

    @staticmethod
    def subtraction(amounts: Iterable[int]) -> Rules:
        """A move takes one of these amounts, each from 1 to 10**7, from one heap.

        >>> print(Rules.subtraction({1, 2, 3, 7}))
        sub:1-3,7
        """
        from misere._rules.coded import SubtractionRules

        return SubtractionRules.of(amounts)

    @staticmethod
    def from_function(function: Callable[[int], Iterable[Iterable[int]]]) -> Rules:
        """`function(heap)` gives the tuples of smaller heaps that a heap may become."""
        from misere._rules.function import FunctionRules

        return FunctionRules.of(function)

    def options(self, heap: int) -> Iterator[Leaves]:
        """Lazily list what a heap may become, each once, splits last.

        >>> list(Rules.parse("kayles").options(4))
        [(3,), (2,), (1, 2), (1, 1)]
        """
        return self._options(checked_heap(heap))

    def _options(self, heap: int) -> Iterator[Leaves]:
        return chain(self._leaves(heap, split=False), self._leaves(heap, split=True))

    @abstractmethod
    def _leaves(self, heap: int, *, split: bool) -> Iterator[Leaves]:
        """List the options of two or more heaps if `split`, else the others."""

    def _allows(self, heap: int, leaves: Leaves) -> bool:
        return leaves in self._options(heap)

    @abstractmethod
    def _identity(self) -> object:
        """Return what makes two rules of one kind equal."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"Rules.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Rules.parse, (str(self),)


# Pickles then name `misere.Rules`, not a private module that may move.
Rules.parse.__module__ = Rules.from_function.__module__ = "misere"


def as_rules(game: str | Rules) -> Rules:
    if isinstance(game, Rules):
        return game
    if callable(game):
        raise RulesError("to play by a function, pass Rules.from_function(function)")
    if not isinstance(game, str):
        raise RulesError(f"a game is a name, a code in quotes or Rules, not {quote(game)}")
    return Rules.parse(game)

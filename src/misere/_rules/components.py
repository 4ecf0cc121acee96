"""Rules on any hashable components: a user's own, or a built-in classic."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from misere._core.errors import (
    InputError,
    LimitExceeded,
    MisereError,
    RulesError,
    abbreviate,
    quote,
)
from misere._core.numbers import Leaves
from misere._core.records import NamedMove
from misere._rules.base import Rules
from misere._rules.component_text import parse_literal, show_literal
from misere._rules.definition import (
    MAX_OPTIONS,
    MAX_PARTS,
    Component,
    Components,
    Definition,
    Option,
)
from misere._rules.user_code import Origin, calls_user_code, describe

_SHOWN = 80


class ComponentRules(Rules):
    """`spelling` is how they print. A user's rules parse back only if they have an `origin`."""

    definition: Definition

    def __init__(self, definition: Definition, spelling: str, origin: Origin | None = None) -> None:
        self.definition = definition
        self._components = self
        self._spelling = spelling
        self._origin = origin
        self._noun = definition.noun

    @classmethod
    def of(cls, definition: Definition) -> ComponentRules:
        for name in ("moves", "parts", "parse", "show"):
            function = getattr(definition, name)
            if not callable(function) and (function is not None or name == "moves"):
                raise RulesError(f"{name} must be a function, not {quote(function)}")
        moves = definition.moves
        return cls(definition, f"<moves>:{getattr(moves, '__name__', type(moves).__name__)}")

    @property
    def is_built_in(self) -> bool:
        return bool(self.definition.rule)

    def checked(self, given: object) -> Component:
        """Return a component of a position. A built-in game takes its text too."""
        if self.is_built_in and isinstance(given, str):
            return self.read(given)
        return self._checked_value(given)

    @calls_user_code
    def read(self, text: str) -> Component:
        try:
            value = (self.definition.parse or parse_literal)(text)
        except MisereError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(f"{self} cannot read {quote(text)}: {describe(error)}") from error
        return self._checked_value(value)

    def _checked_value(self, value: object) -> Component:
        if check := self.definition.check:
            return check(value)
        if not _is_hashable(value):
            raise InputError(f"{quote(value)} is not hashable, so it cannot be a component")
        return value

    @calls_user_code
    def show(self, component: Component) -> str:
        try:
            return str((self.definition.show or show_literal)(component))
        except LimitExceeded:
            raise
        except (Exception, SystemExit) as error:
            raise RulesError(
                f"{self}, showing {quote(component)}, raised {describe(error)}"
            ) from error

    def show_part(self, part: Component) -> str:
        return (self.definition.show_part or self.show)(part)

    def show_leaves(self, leaves: Components) -> str:
        """Return the name of a move to which the rules gave none."""
        return " + ".join(map(self.show, leaves)) or "nothing"

    def blame(self, shown: str, complaint: str) -> RulesError:
        """Return the error for rules that misbehaved on a component, given as text."""
        return RulesError(f"{self}, for {abbreviate(shown, _SHOWN)}, {complaint}")

    def too_many_options(self, shown: str) -> MisereError:
        if self.is_built_in:
            return LimitExceeded(
                f"{abbreviate(shown, _SHOWN)} has over {MAX_OPTIONS:,} moves, too many to search"
            )
        return self.blame(shown, f"gave more than {MAX_OPTIONS:,} options; do they ever end?")

    def listed(self, component: Component) -> Iterator[Option]:
        """Call `moves`, and lazily check each option. A `Game` does this once for a component."""
        result = self._guarded(component, partial(self.definition.moves, component))
        keyed, given = self.checked_moves(result, partial(self.show, component))
        items = self._guarded(component, partial(iter, given))
        while (item := self._guarded(component, lambda: next(items, items))) is not items:
            if keyed:
                item = Option(str(item[0]), item[1])
            elif not isinstance(item, Option):
                item = Option(None, item)
            yield Option(item.name, self.checked_leaves(component, item.leaves))

    def checked_moves(self, result: Any, shown: Callable[[], str]) -> tuple[bool, Iterable[Any]]:
        """Return whether `moves` gave pairs of a name and an option, and the items that it gave."""
        if isinstance(result, Mapping):
            return True, result.items()
        if isinstance(result, str) or not isinstance(result, Iterable):
            raise self.blame(shown(), f"returned {quote(result)}, not the tuples it may become")
        return False, result

    def checked_leaves(self, component: Component, leaves: Any) -> Components:
        """Return one of a component's options, or its parts, as a tuple of hashable values."""
        if isinstance(leaves, str | bytes) or not isinstance(leaves, Iterable):
            raise self._fault(
                component,
                f"gave {quote(leaves)}, which is not a tuple of components such as (x,) or ()",
            )
        found: Components = self._guarded(component, lambda: tuple(islice(leaves, MAX_PARTS + 1)))
        if len(found) > MAX_PARTS:
            raise self._fault(component, f"gave an option of more than {MAX_PARTS:,} components")
        if not _is_hashable(found):
            wrong = next(leaf for leaf in found if not _is_hashable(leaf))
            raise self._fault(component, f"gave {quote(wrong)}, which is not hashable")
        return found

    @calls_user_code
    def _guarded(self, component: Component, call: Callable[[], Any]) -> Any:
        try:
            return call()
        except LimitExceeded:
            raise
        except (Exception, SystemExit) as error:
            raise self._fault(component, f"raised {describe(error)}") from error

    def _fault(self, component: Component, complaint: str) -> RulesError:
        return self.blame(self.show(component), complaint)

    def options(self, heap: Any) -> Iterator[Components]:
        return (option.leaves for option in self.listed(self.checked(heap)))

    def _leaves(self, heap: int, *, split: bool) -> Iterator[Leaves]:
        raise InputError(f"{self} is not a game of numbered heaps")

    def _position(self, heaps: Iterable[Any]) -> Components:
        if isinstance(heaps, (str, bytes)) or not hasattr(heaps, "__iter__"):
            raise InputError(f"a position is a list of components, not {quote(heaps)}")
        return tuple(map(self.checked, heaps))

    def _move(self, index: int, option: Option) -> NamedMove:
        name = self.show_leaves(option.leaves) if option.name is None else option.name
        return NamedMove(index, option.leaves, name)

    def _in_words(self) -> str:
        return self.definition.rule or "The function says what a component may become."

    def _identity(self) -> object:
        if self.is_built_in:
            return self._spelling
        own = self.definition
        return self._origin or tuple(map(id, (own.moves, own.parts, own.parse, own.show)))

    def __str__(self) -> str:
        return self._spelling

    def __repr__(self) -> str:
        if self.is_built_in or self._origin:
            return super().__repr__()
        return f"Rules.from_moves({self.definition.moves!r})"

    def __reduce__(self) -> tuple[object, ...]:
        if self.is_built_in:
            return super().__reduce__()
        if self._origin:
            return Rules.parse, (f"{self._origin.path}:{self._origin.name}",)
        own = self.definition
        return Rules.from_moves, (own.moves, own.parts, own.parse, own.show)


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True

"""`@record` is `@dataclass(frozen=True)` for classes that a command loads as it starts.

Importing `dataclasses`, and compiling each class's methods, would double the time of a small
command. A record is still a dataclass to `asdict`, `replace`, `fields` and `inspect.signature`:
what those read is taken, when first asked for, from a real one with the same fields.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from misere._core.hints import TYPE_CHECKING, Any, dataclass_transform

if TYPE_CHECKING:
    from typing import TypeVar

    Class = TypeVar("Class", bound=type)

_store = object.__setattr__


class _OnDemand:
    """A class attribute that is worked out when it is read."""

    def __init__(self, find: Callable[[Any], object]) -> None:
        self._find = find

    def __get__(self, instance: object, owner: type) -> object:
        return self._find(owner)


@dataclass_transform(frozen_default=True)
def record(cls: Class) -> Class:
    """The fields are the class's own annotations. They may have defaults, but no `field()`."""
    names = tuple(cls.__annotations__)
    defaults = {name: vars(cls)[name] for name in names if name in vars(cls)}
    has_post_init = hasattr(cls, "__post_init__")

    @cache
    def real() -> Any:
        from dataclasses import dataclass

        body = {"__annotations__": cls.__annotations__, **defaults}
        return dataclass(frozen=True)(type(cls.__name__, (), body))

    def in_order(values: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        rest, given = names[len(values) :], defaults | named
        if len(values) > len(names) or not named.keys() <= set(rest) <= given.keys():
            real()(*values, **named)  # Raises Python's own TypeError.
        return (*values, *map(given.__getitem__, rest))

    def initialise(self: Any, /, *values: Any, **named: Any) -> None:
        if named or len(values) != len(names):
            values = in_order(values, named)
        for place, name in enumerate(names):
            _store(self, name, values[place])
        if has_post_init:
            self.__post_init__()

    def signature(owner: Any) -> object:
        import inspect

        return inspect.signature(real()) if owner.__init__ is initialise else None

    def fields(self: Any) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in names])

    def equals(self: Any, other: object) -> Any:
        return fields(self) == fields(other) if type(other) is type(self) else NotImplemented

    def replace(self: Any, /, **changes: Any) -> Any:
        return type(self)(**dict(zip(names, fields(self), strict=True)) | changes)

    def refuse_if_frozen(self: Any, action: str, name: str) -> None:
        if type(self) is cls or name in names:  # A subclass may have other attributes.
            from dataclasses import FrozenInstanceError

            raise FrozenInstanceError(f"cannot {action} field {name!r}")

    def assign(self: Any, name: str, value: object) -> None:
        refuse_if_frozen(self, "assign to", name)
        _store(self, name, value)

    def delete(self: Any, name: str) -> None:
        refuse_if_frozen(self, "delete", name)
        object.__delattr__(self, name)

    members = {
        "__init__": initialise,
        "__eq__": equals,
        "__hash__": lambda self: hash(fields(self)),
        "__repr__": lambda self: show_fields(self, names),
        "__replace__": replace,
        "__setattr__": assign,
        "__delattr__": delete,
        "__match_args__": names,
        "__signature__": _OnDemand(signature),
        "__dataclass_fields__": _OnDemand(lambda _: real().__dataclass_fields__),
        "__dataclass_params__": _OnDemand(lambda _: real().__dataclass_params__),
    }
    for name, member in members.items():
        if name not in vars(cls):
            setattr(cls, name, member)
    return cls


def show_fields(value: object, names: tuple[str, ...]) -> str:
    """Return the `repr` of a record that shows only these fields."""
    shown = ", ".join(f"{name}={getattr(value, name)!r}" for name in names)
    return f"{type(value).__qualname__}({shown})"

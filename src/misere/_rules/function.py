"""Rules given by a user's Python function, which is not trusted to behave."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

from misere._core.errors import LimitExceeded, RulesError, quote
from misere._core.memory import MemoryAccount, active_account
from misere._core.numbers import Leaves, brief
from misere._rules.base import Rules
from misere._rules.user_code import Origin, calls_user_code, describe

if TYPE_CHECKING:
    from misere._rules.base import Reader

MAX_OPTIONS = 10**6
MAX_PARTS = 2**20
_BYTES_PER_OPTION, _BYTES_PER_PART = 200, 40
_BYTES_BETWEEN_CHECKS = 1 << 20
_BYTES_KEPT = 2 << 20
_OPTIONS_UNWEIGHED = _BYTES_BETWEEN_CHECKS // _BYTES_PER_OPTION
_FINISHED = (list, tuple, set)

Options = Iterable[Iterable[int]]
Function = Callable[[int], Options]
Result = TypeVar("Result")


_origins: WeakKeyDictionary[Function, Origin] = WeakKeyDictionary()


class _Recent:
    """The options last listed, which another method may soon want. Past `room` they are dropped."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.options: dict[int, tuple[Leaves, ...]] = {}
        self.size = 0


class FunctionRules(Rules):
    def __init__(
        self, function: Function, spelling: str, origin: Origin | None, *, loaded: bool
    ) -> None:
        self._function = function
        self._spelling = spelling
        self._origin = origin
        self._loaded = loaded
        self._in_games: WeakKeyDictionary[MemoryAccount, _Recent] = WeakKeyDictionary()
        self._outside_games = _Recent(room=0)

    @classmethod
    def of(cls, function: Function) -> FunctionRules:
        if not callable(function):
            raise RulesError(f"{quote(function)} is not a function")
        name = getattr(function, "__name__", type(function).__name__)
        module = getattr(function, "__globals__", {})
        if module.get(name) is not function or not (file := module.get("__file__")):
            return cls(function, f"<function>:{name}", None, loaded=False)
        path, source = Path(file).resolve(), b""
        with suppress(OSError):
            source = path.read_bytes()
        origin = _origins.setdefault(function, Origin(path, name, source, function.__code__))
        return cls(function, f"{file}:{name}", origin, loaded=False)

    def _leaves(self, heap: int, *, split: bool) -> Iterator[Leaves]:
        recent = self._recent()
        if (options := recent.options.get(heap)) is None:
            if recent.size > recent.room:  # Two long lists at once might not fit.
                recent.options, recent.size = {}, 0
            options, size = self._call(heap, _distinct_options) if heap else ((), 0)
            recent.options[heap] = options
            recent.size += _BYTES_PER_OPTION + size
        return (leaves for leaves in options if (len(leaves) > 1) == split)

    def _stream(self, heap: int, read: Reader) -> int:
        if heap in self._recent().options:
            return super()._stream(heap, read)
        return self._call(heap, partial(_streamed, read))

    def _recent(self) -> _Recent:
        """Each game has its own, so that none rests on what the function said to another."""
        if (account := active_account.get()) is None:
            return self._outside_games
        recent = self._in_games.get(account)
        return recent or self._in_games.setdefault(account, _Recent(_BYTES_KEPT))

    @calls_user_code
    def _call(self, heap: int, use: Callable[[Options, int], Result]) -> Result:
        try:
            result = self._function(heap)
            if type(result) is not list and not isinstance(result, Iterable):
                raise _Misbehaved(f"returned {quote(result)}, not the tuples it may become")
            return use(result, heap)
        except LimitExceeded:
            raise
        except _Misbehaved as error:
            raise RulesError(f"{self}, for heap {brief(heap)}, {error}") from None
        except (Exception, SystemExit) as error:
            raise RulesError(f"{self}, for heap {brief(heap)}, raised {describe(error)}") from error

    def _in_words(self) -> str:
        return "The function says what a heap may become."

    def _identity(self) -> object:
        return self._origin or id(self._function)

    def __str__(self) -> str:
        return self._spelling

    def __repr__(self) -> str:
        return super().__repr__() if self._origin else f"Rules.from_function({self._function!r})"

    def __reduce__(self) -> tuple[object, ...]:
        if self._loaded and self._origin:
            return Rules.parse, (f"{self._origin.path}:{self._origin.name}",)
        return Rules.from_function, (self._function,)


class _Misbehaved(Exception):
    pass


def _too_many() -> _Misbehaved:
    return _Misbehaved(f"returned more than {MAX_OPTIONS:,} options")


def _require(size: int, heap: int) -> None:
    if account := active_account.get():
        account.require(size, f"the options of heap {brief(heap)}")


def _streamed(read: Reader, result: Options, heap: int) -> int:
    """The kernel keeps no option, so only a finished list takes memory."""
    if isinstance(result, _FINISHED) and len(result) > _OPTIONS_UNWEIGHED:
        _require(_BYTES_PER_OPTION * min(len(result), MAX_OPTIONS), heap)
    if (items := read(heap, result, MAX_OPTIONS, _checked)) < 0:
        raise _too_many()
    return items


def _distinct_options(result: Options, heap: int) -> tuple[tuple[Leaves, ...], int]:
    """Return the options, checked, and the bytes that they take."""
    options: dict[Leaves, None] = {}
    size, next_check = 0, _BYTES_BETWEEN_CHECKS
    part_size = _BYTES_PER_PART + heap.bit_length() // 7
    for count, option in enumerate(result):
        if count == MAX_OPTIONS:
            raise _too_many()
        if (leaves := _checked(option, heap)) not in options:
            options[leaves] = None
            size += _BYTES_PER_OPTION + part_size * len(leaves)
            if size > next_check:
                next_check += _BYTES_BETWEEN_CHECKS
                _require(size, heap)
    return tuple(options), size


def _checked(option: Iterable[int], heap: int) -> Leaves:
    try:
        parts = sorted(map(index, islice(option, MAX_PARTS + 1)))
    except TypeError:
        raise _Misbehaved(
            f"returned the option {quote(option)}, which is not a tuple of whole numbers "
            "such as (), (3,) or (1, 2)"
        ) from None
    if len(parts) > MAX_PARTS:
        raise _Misbehaved(f"returned an option of more than {MAX_PARTS:,} heaps")
    if parts and parts[0] < 0:
        raise _Misbehaved(f"returned the negative heap {quote(parts[0])}")
    if parts and parts[-1] >= heap:
        raise _Misbehaved(f"returned the heap {quote(parts[-1])}, which is no smaller")
    return tuple(filter(None, parts))

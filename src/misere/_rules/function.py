"""Rules given by a user's Python function, which is not trusted to behave."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from itertools import islice
from operator import index
from pathlib import Path
from types import ModuleType

from misere._errors import RulesError, abbreviate, quote
from misere._heaps import brief
from misere._limits import Interruption
from misere._rules.base import Leaves, Rules

MAX_OPTIONS = 10**6
MAX_PARTS = 10**4

Function = Callable[[int], Iterable[Iterable[int]]]


class FunctionRules(Rules):
    """`source` is the file and name that the function can be found under again, if any."""

    def __init__(
        self, function: Function, spelling: str, source: tuple[Path, str] | None, *, loaded: bool
    ) -> None:
        self._function = function
        self._spelling = spelling
        self._source = source
        self._loaded = loaded
        self.around_call: Callable[[], AbstractContextManager[None]] = nullcontext
        # Several methods ask about a heap in quick succession.
        self._checked_options = lru_cache(maxsize=2)(self._call)

    @classmethod
    def of(cls, function: Function) -> FunctionRules:
        if not callable(function):
            raise RulesError(f"{quote(function)} is not a function")
        name = getattr(function, "__name__", type(function).__name__)
        module = getattr(function, "__globals__", {})
        if module.get(name) is function and (file := module.get("__file__")):
            return cls(function, f"{file}:{name}", (Path(file).resolve(), name), loaded=False)
        return cls(function, f"<function>:{name}", None, loaded=False)

    @classmethod
    def load(cls, file: str, name: str) -> FunctionRules:
        path = Path(file).expanduser().resolve()
        try:
            source = path.read_bytes()
        except OSError as error:
            raise RulesError(f"cannot read {file}: {error.strerror}") from None
        module = ModuleType(f"misere_rules_{path.stem}")
        module.__file__ = str(path)
        sys.modules[module.__name__] = module  # Dataclasses look their module up here.
        sys.path.insert(0, str(path.parent))  # Like a script, it may import its neighbours.
        try:
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise RulesError(f"running {file} raised {_describe(error)}") from error
        finally:
            sys.path.remove(str(path.parent))
        function = getattr(module, name, None)
        if not callable(function):
            raise RulesError(f"{file} has no function {quote(name)}")
        return cls(function, f"{file}:{name}", (path, name), loaded=True)

    def _call(self, heap: int) -> tuple[Leaves, ...]:
        if not heap:
            return ()
        try:
            with self.around_call():
                result = self._function(heap)
                if not isinstance(result, Iterable):
                    raise _Misbehaved(f"returned {quote(result)}, not the tuples it may become")
                options = [_checked(option, heap) for option in islice(result, MAX_OPTIONS + 1)]
            if len(options) > MAX_OPTIONS:
                raise _Misbehaved(f"returned more than {MAX_OPTIONS:,} options")
        except Interruption:
            raise
        except _Misbehaved as error:
            raise RulesError(f"{self}, for heap {brief(heap)}, {error}") from None
        except (Exception, SystemExit) as error:
            raise RulesError(
                f"{self}, for heap {brief(heap)}, raised {_describe(error)}"
            ) from error
        return tuple(dict.fromkeys(options))

    def _leaves(self, heap: int, *, split: bool) -> Iterator[Leaves]:
        return (leaves for leaves in self._checked_options(heap) if (len(leaves) > 1) == split)

    def _identity(self) -> object:
        return self._source or id(self._function)

    def __str__(self) -> str:
        return self._spelling

    def __repr__(self) -> str:
        return super().__repr__() if self._source else f"Rules.from_function({self._function!r})"

    def __reduce__(self) -> tuple[object, ...]:
        if self._loaded and self._source:
            return Rules.parse, ("{}:{}".format(*self._source),)
        return Rules.from_function, (self._function,)


class _Misbehaved(Exception):
    pass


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


def _describe(error: BaseException) -> str:
    return abbreviate(f"{type(error).__name__}: {error}", 200)

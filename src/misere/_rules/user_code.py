"""Running the code that users give us."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import NamedTuple, NoReturn, ParamSpec, TypeVar

from misere._core.errors import LimitExceeded, RulesError, abbreviate

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_callers: set[CodeType] = set()


class Origin(NamedTuple):
    """Where a function can be found again, and what it was then: a file may be edited."""

    path: Path
    name: str
    source: bytes
    code: object


class _Stop(BaseException):
    """Unwinds a user's code. It is no Exception, so that `except Exception` lets it through."""


_stops: list[LimitExceeded] = []


def stop_user_code(reason: LimitExceeded) -> NoReturn:
    """For a signal handler: end the running call of a user's code, with this error."""
    _stops[:] = [reason]
    raise _Stop


def calls_user_code(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a function in which `stop_user_code` may safely strike at any moment."""
    _callers.add(function.__code__)

    @wraps(function)
    def call(*args: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            result = function(*args, **keywords)
        except _Stop:
            raise _stops.pop() from None
        if _stops:  # What it returned after being stopped cannot be trusted.
            raise RulesError(f"{_stops.pop().cause}, and they went on; remove their bare except")
        return result

    return call


def is_in_user_code(frame: FrameType | None) -> bool:
    """Say whether a signal handler that was given this frame may raise."""
    while frame and frame.f_code not in _callers:
        frame = frame.f_back
    return frame is not None


def describe(error: BaseException) -> str:
    return abbreviate(f"{type(error).__name__}: {error}", 200)


@calls_user_code
def run_file(file: str) -> tuple[ModuleType, bytes]:
    """Run a Python file as a module. Return that, and the source that was run."""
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
    except LimitExceeded:
        raise
    except (Exception, SystemExit) as error:
        raise RulesError(f"running {file} raised {describe(error)}") from error
    finally:
        sys.path.remove(str(path.parent))
    return module, source

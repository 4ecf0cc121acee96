"""Running the code that users give us."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn, ParamSpec, TypeVar

from misere._core.errors import LimitExceeded, RulesError, abbreviate
from misere._core.whose_code import is_users

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}


class Origin(NamedTuple):
    """Where a function can be found again, and what it was then: a file may be edited."""

    path: Path
    name: str
    source: bytes
    code: object


class _Stop(BaseException):
    """Unwinds a user's code. It is no Exception, so that `except Exception` lets it through."""


_stops: list[LimitExceeded] = []

user_tracer: ContextVar[Callable[..., Any] | None] = ContextVar("user_tracer", default=None)
"""A trace function for a user's code. It is off in between, as it slows all Python down."""


def stop_user_code(reason: LimitExceeded) -> NoReturn:
    """For a signal handler: end the running call of a user's code, with this error."""
    _stops[:] = [reason]
    raise _Stop


def calls_user_code(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a function in which `stop_user_code` may safely strike at any moment."""
    is_users[function.__code__] = True

    @wraps(function)
    def call(*args: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if traced := (tracer := user_tracer.get()) and not sys.gettrace():
            sys.settrace(tracer)
        try:
            result = function(*args, **keywords)
        except _Stop:
            raise _stops.pop() from None
        finally:
            if traced:
                sys.settrace(None)
        if _stops:  # What it returned after being stopped cannot be trusted.
            raise RulesError(f"{_stops.pop().cause}, and they went on; remove their bare except")
        return result

    return call


def is_written_by_user(frame: FrameType) -> bool:
    """Tell a user's functions from Python's and this package's. The catalogue counts as a user."""
    module = str(frame.f_globals.get("__name__"))
    package = module.partition(".")[0]
    if package == "misere":
        return module.startswith("misere.contest.catalogue.")
    return package not in sys.stdlib_module_names


def is_installed(file: str) -> bool:
    return not _LIBRARY_FOLDERS.isdisjoint(Path(file).parts)


def line_of(error: BaseException) -> str:
    """Return the last line of a user's own that led to an error, as `FILE, line N`, or nothing."""
    if error.__cause__ and (deeper := line_of(error.__cause__)):
        return deeper
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if is_written_by_user(frame)
    ]
    own = [place for place in places if not is_installed(place[0])]
    return "{}, line {}".format(*(own or places)[-1]) if places else ""


def describe(error: BaseException) -> str:
    return abbreviate(f"{type(error).__name__}: {error}", 200)


def read_file(file: str) -> bytes:
    try:
        return Path(file).expanduser().read_bytes()
    except OSError as error:
        raise RulesError(f"cannot read {file}: {error.strerror}") from None


@calls_user_code
def run_file(file: str, source: bytes | None = None) -> tuple[ModuleType, bytes]:
    """Run a Python file, or the `source` that it once had. Return the module and the source."""
    source = read_file(file) if source is None else source
    path = Path(file).expanduser().resolve()
    module = ModuleType(f"misere_rules_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up here.
    sys.path.insert(0, str(path.parent))  # Like a script, it may import its neighbours.
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except LimitExceeded:
        raise
    except (Exception, SystemExit) as error:
        place = f"{line}: " if (line := line_of(error)) else ""
        raise RulesError(f"{place}running {file} raised {describe(error)}") from error
    finally:
        sys.path.remove(str(path.parent))
    return module, source

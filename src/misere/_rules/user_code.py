"""Running the code that users give us."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import NamedTuple, TypeVar

from misere._core.errors import LimitExceeded, RulesError, abbreviate

Function = TypeVar("Function", bound=Callable[..., object])

_callers: set[CodeType] = set()


class Origin(NamedTuple):
    """Where a function can be found again, and what it was then: a file may be edited."""

    path: Path
    name: str
    source: bytes
    code: object


def calls_user_code(function: Function) -> Function:
    """Mark a function in which an exception may safely strike at any moment."""
    _callers.add(function.__code__)
    return function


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

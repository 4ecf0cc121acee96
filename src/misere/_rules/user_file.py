"""Rules that a user's file defines, named as `rules.py:name`."""

from __future__ import annotations

from pathlib import Path

from misere._core.errors import RulesError, quote
from misere._rules.base import Rules
from misere._rules.function import FunctionRules
from misere._rules.user_code import Origin, run_file


def load(file: str, name: str, spelling: str = "", source: bytes | None = None) -> Rules:
    """Run the file. `name` is a function on heaps, which prints as any `spelling`, or a `Rules`."""
    module, source = run_file(file, source)
    found = getattr(module, name, None)
    origin = Origin(Path(str(module.__file__)), name, source, getattr(found, "__code__", None))
    if isinstance(found, Rules):
        own = found._components
        if own is None or own.is_built_in:
            return found
        return type(own)(own.definition, f"{file}:{name}", origin)
    if not callable(found):
        raise RulesError(f"{file} has no function or Rules {quote(name)}")
    return FunctionRules(found, spelling or f"{file}:{name}", origin, loaded=True)

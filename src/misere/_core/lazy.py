"""Loading a package's public names on first use, which keeps `misere judge` quick to start."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module


def lazy_names(
    package: dict[str, object], names_in: dict[str, list[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return a module's `__getattr__` and `__dir__`, given the names that each module holds."""
    homes = {name: module for module, names in names_in.items() for name in names}

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        package[name] = getattr(import_module(homes[name]), name)
        return package[name]

    def names() -> list[str]:
        public = package["__all__"]
        assert isinstance(public, list)
        return sorted({*public, *(name for name in package if name.startswith("__"))})

    return load, names

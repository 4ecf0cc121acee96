"""Whether the kernels were compiled. Each is a `*_kernel.py`, which also runs as it is."""

from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path


@cache
def all_compiled() -> bool:
    return all(
        any(source.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES)
        for source in Path(__file__).parent.parent.rglob("*_kernel.py")
    )

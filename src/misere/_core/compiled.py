"""Whether the kernels were compiled. Each is a `*_kernel.py`, which also runs as it is."""

import os
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES


@cache
def all_compiled() -> bool:
    return all(
        any(name.removesuffix(".py") + suffix in names for suffix in EXTENSION_SUFFIXES)
        for _, _, names in os.walk(os.path.dirname(os.path.dirname(__file__)))
        for name in names
        if name.endswith("_kernel.py")
    )

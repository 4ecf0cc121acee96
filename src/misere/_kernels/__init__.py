"""The hot loops: plain Python with C types in a .pxd, so that they run with or without a compiler.

A kernel takes buffers and a range, and checks no bounds. Its caller owns memory, limits and Ctrl-C.
"""

import os
from importlib.machinery import EXTENSION_SUFFIXES


def all_compiled() -> bool:
    files = set(os.listdir(os.path.dirname(__file__)))
    kernels = {file[:-3] for file in files if file.endswith(".py")} - {"__init__", "vectors"}
    return all(any(name + suffix in files for suffix in EXTENSION_SUFFIXES) for name in kernels)

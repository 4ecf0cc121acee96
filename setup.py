"""Compile the kernels. Where that fails, the same source runs interpreted."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

PACKAGE = Path("src/misere")
SUPPORT = "misere._core.cython_support"  # What every kernel needs from Cython, built only once.
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # The annotations are for mypy; the C types are in the .pxd.
    "auto_pickle": False,
    "binding": False,
    "boundscheck": False,
    "cdivision": True,
    "initializedcheck": False,
    "wraparound": False,
}


def extension(name: str, source: Path, *flags: str) -> Extension:
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=[str(PACKAGE)],
        depends=[header.as_posix() for header in sorted(PACKAGE.rglob("*.h"))],
        extra_compile_args=[] if sys.platform == "win32" else [*flags, "-g0"],
    )


kernels = [
    extension(".".join(source.with_suffix("").parts[1:]), source, "-O3", "-funroll-loops")
    for source in sorted(PACKAGE.rglob("*_kernel.py"))
]
extensions = cythonize(
    [extension(SUPPORT, PACKAGE / "_core" / "cython_support.c", "-O1"), *kernels],
    build_dir="build/cython",
    compiler_directives=DIRECTIVES,
    include_path=["src"],
    shared_utility_qualified_name=SUPPORT,
)
for built in extensions:
    built.optional = True  # cythonize drops this flag if it is set beforehand.

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})

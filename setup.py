"""Compile the kernels. Where that fails, the same source runs interpreted."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("src/misere/_kernels")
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

extensions = cythonize(
    [
        Extension(
            f"misere._kernels.{types.stem}",
            [types.with_suffix(".py").as_posix()],
            include_dirs=[str(KERNELS)],
            depends=[(KERNELS / "vectors.h").as_posix()],
            extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-funroll-loops", "-g0"],
        )
        for types in sorted(KERNELS.glob("*.pxd"))
        if types.stem != "vectors"  # Its compiled form is vectors.h.
    ],
    build_dir="build/cython",
    compiler_directives=DIRECTIVES,
    include_path=["src"],
)
for extension in extensions:
    extension.optional = True  # cythonize drops this flag if it is set beforehand.

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})

"""Typed buffers for the kernels."""

from __future__ import annotations

from array import array


def zeros(typecode: str, count: int) -> array[int]:
    return array(typecode, [0]) * count


def enlarged(buffer: array[int], count: int) -> array[int]:
    """Return a longer copy. A buffer that a kernel holds cannot grow in place."""
    copy = zeros(buffer.typecode, count)
    memoryview(copy)[: len(buffer)] = memoryview(buffer)
    return copy

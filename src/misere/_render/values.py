"""Long lists of Grundy values, as bytes."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from misere._core.buffers import zeros
from misere._render.lines_kernel import widen, write_lines

_LONGEST_LINE = 42


def numbered_lines(values: Sequence[int], first_heap: int, gap: str) -> bytes:
    """Write a line for each value: its heap, `gap`, and the value."""
    if (first_heap + len(values)) >> 63:
        numbered = enumerate(values, first_heap)
        return "".join(f"{heap}{gap}{value}\n" for heap, value in numbered).encode()
    lines = bytearray(len(values) * _LONGEST_LINE)
    if isinstance(values, array) and values.typecode == "I":
        widen(values, wide := zeros("Q", len(values)))
    else:
        wide = array("Q", values)
    start = write_lines(wide, first_heap, ord(gap), lines)
    return bytes(memoryview(lines)[start:])

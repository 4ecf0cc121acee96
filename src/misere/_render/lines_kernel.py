"""Writing a long list of values as text."""

from __future__ import annotations

from array import array


def widen(values: array[int], wide: array[int]) -> None:
    """Copy values of 32 bits to 64. An array would make a Python integer of each."""
    for place in range(len(values)):
        wide[place] = values[place]


def write_lines(values: array[int], first_heap: int, gap: int, text: bytearray) -> int:
    """Write each heap, `gap` and value as a line, ending where `text` does. Return the start."""
    place = len(text)
    for line in range(len(values) - 1, -1, -1):
        place = _write_number(text, place, values[line], 10)
        place = _write_number(text, place, first_heap + line, gap)
    return place


def _write_number(text: bytearray, end: int, number: int, separator: int) -> int:
    end -= 1
    text[end] = separator
    while True:
        end -= 1
        text[end] = 48 + number % 10
        number //= 10
        if not number:
            return end

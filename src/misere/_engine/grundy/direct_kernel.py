"""Grundy values by the definition. The first three functions compute `values[start:stop]`."""

from __future__ import annotations

from array import array
from collections.abc import Sequence


def fill_few_amounts(values: array[int], start: int, stop: int, amounts: array[int]) -> None:
    """With fewer than 64 amounts, the values of a heap's options fit in the bits of one word."""
    one = 1
    usable = 0
    for heap in range(start, stop):
        while usable < len(amounts) and amounts[usable] <= heap:
            usable += 1
        seen = 0
        for move in range(usable - 1, -1, -1):  # The value just computed is needed last.
            seen |= one << values[heap - amounts[move]]
        mex = 0
        while seen >> mex & 1:
            mex += 1
        values[heap] = mex


def fill_subtraction(
    values: array[int],
    start: int,
    stop: int,
    firsts: array[int],
    lasts: array[int],
    counts: array[int],
) -> None:
    """Slide a window for each run of amounts; `counts[v]` is how many options have value v."""
    mex = values[start - 1]
    for heap in range(start, stop):
        for run in range(len(firsts)):
            if firsts[run] > heap:
                break
            counts[values[heap - firsts[run]]] += 1
            if lasts[run] < heap:
                leaving = values[heap - lasts[run] - 1]
                counts[leaving] -= 1
                if leaving < mex and counts[leaving] == 0:
                    mex = leaving
        while counts[mex]:
            mex += 1
        values[heap] = mex


def fill_repeating(
    values: array[int],
    start: int,
    stop: int,
    digits: bytes,
    cycle: int,
    width: int,
    seen_until: array[int],
) -> int:
    """Handle a code whose last `cycle` digits repeat. Stop after a value of `width` or more.

    What a repeating digit lets a heap reach, the heap `cycle` larger reaches too. So those marks
    stay: `seen_until[v * cycle + r]` is the last heap of residue r known to reach value v.
    """
    for heap in range(start, stop):
        residue = heap % cycle
        for take in range(min(len(digits), heap + 1)):
            until = heap if take < len(digits) - cycle else 0x7FFFFFFF
            rest = heap - take
            if digits[take] & (2 if rest else 1):
                slot = values[rest] * cycle + residue
                seen_until[slot] = max(seen_until[slot], until)
            if digits[take] & 4:
                for part in range(1, rest // 2 + 1):
                    slot = (values[part] ^ values[rest - part]) * cycle + residue
                    seen_until[slot] = max(seen_until[slot], until)
        mex = 0
        while mex < width and seen_until[mex * cycle + residue] >= heap:
            mex += 1
        values[heap] = mex
        if mex == width:
            return heap + 1
    return stop


def fill_steps(values: array[int], steps: array[int]) -> None:
    """Set each step to the next value less this one, modulo 2^32."""
    for heap in range(len(steps)):
        steps[heap] = (values[heap + 1] - values[heap]) & 0xFFFFFFFF


def last_place(values: Sequence[int], value: int, stop: int) -> int:
    """Return the last place before `stop` that holds a value, or -1. `values` is an array."""
    for place in range(stop - 1, -1, -1):
        if values[place] == value:
            return place
    return -1

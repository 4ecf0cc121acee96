"""Heap sizes from users: checked, read from text, and written back."""

from __future__ import annotations

import re
from operator import index

from misere._errors import InputError, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import SupportsIndex

MAX_DIGITS = 4000  # Python itself converts at most 4,300 digits to or from text.
_TOO_LARGE = 10**MAX_DIGITS
TOO_MANY_DIGITS = f"has more than {MAX_DIGITS:,} digits"


def checked_heap(size: SupportsIndex, name: str = "the heap") -> int:
    """Return `size` as a plain int, or raise InputError."""
    try:
        heap = index(size)
    except TypeError:
        raise InputError(f"{name} is {quote(size)}, which is not a whole number") from None
    if abs(heap) >= _TOO_LARGE:
        raise InputError(f"{name} {TOO_MANY_DIGITS}")
    if heap < 0:
        raise InputError(f"{name} is {quote(heap)}, which is negative")
    return heap


def checked_heaps(sizes: Iterable[SupportsIndex]) -> tuple[int, ...]:
    try:
        if isinstance(sizes, str | bytes):
            raise TypeError
        numbered = enumerate(sizes)
    except TypeError:
        raise InputError(f"heaps must be an iterable of integers, not {quote(sizes)}") from None
    return tuple(checked_heap(size, f"heaps[{place}]") for place, size in numbered)


def why_not_a_heap(word: str) -> str:
    """Say what is wrong with a word that is not a run of digits."""
    if re.fullmatch(r"[-\u2212]\d[\d.]*", word):
        return f"{quote(word)} is negative"
    return f"{quote(word)} is not a whole number"


def parse_number(word: str) -> int:
    """Read digits, or a power such as 10^18."""
    match = re.fullmatch(r"(\d+)(?:(?:\^|\*\*)(\d+))?", word)
    if not match:
        raise InputError(why_not_a_heap(word))
    if len(word) <= MAX_DIGITS:
        base, exponent = int(match[1]), int(match[2] or 1)
        if (base.bit_length() - 1) * exponent < _TOO_LARGE.bit_length():
            return checked_heap(base**exponent, quote(word))
    raise InputError(f"{quote(word)} {TOO_MANY_DIGITS}")


def parse_heaps(text: str) -> tuple[int, ...]:
    """Read `3 4 5`, `3,4,5`, `[3, 4, 5]`, `3+4+5` or the picture `@@@ @@@@`."""
    text = text.strip()
    if text[:1] + text[-1:] in ("[]", "()"):
        text = text[1:-1]
    if grouped := re.search(r"\d+,0\d\d\b", text):
        raise InputError(
            f"{quote(grouped[0])} could be one heap or two: "
            "commas separate heaps, so write large numbers without them"
        )
    if sum_like := re.search(r"\d+(\^|\*\*)\d+\+\d+", text):
        raise InputError(
            f"{quote(sum_like[0])} could be one heap or two: "
            "+ separates heaps, so put a space between two, and write one in digits"
        )
    heaps = []
    for place, word in enumerate(re.findall(r"[^\s,;+\uff0c]+", text), 1):
        try:
            heaps.append(len(word) if set(word) == {"@"} else parse_number(word))
        except InputError as error:
            raise InputError(f"heap {place}: {error}") from None
    return tuple(heaps)


def brief(number: int) -> str:
    """Write a number for people, leaving out the middle of a very long one."""
    digits = str(number)
    return digits if len(digits) <= 30 else f"{digits[:8]}...{digits[-8:]} ({len(digits)} digits)"


def as_sum(heaps: Iterable[int]) -> str:
    """Write heaps as `1+5`."""
    return "+".join(map(brief, heaps)) or "nothing"

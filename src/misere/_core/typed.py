"""Reading numbers as people type them: exactly, or with an error that names the doubt."""

from __future__ import annotations

import re
from itertools import pairwise

from misere._core.errors import InputError, quote
from misere._core.numbers import MAX_DIGITS, TOO_MANY_DIGITS, brief, checked_heap, why_not_a_heap

_DIGITS = r"\d+(?:_\d+|['\u2019]\d{3}(?!\d))*"
_RAISED = r"(?:\^|\*\*)"
_TIMES_TEN_TO = rf"(?:[eE]\+?|\*10{_RAISED})"
# A point needs a power of ten after it, since 1.000 is a thousand in much of the world.
_FACTOR = rf"(?>{_DIGITS}(?:(?:\.\d+)?{_TIMES_TEN_TO}{_DIGITS}|{_RAISED}{_DIGITS})?)"

PRODUCT = rf"{_FACTOR}(?:\*{_FACTOR})*"
"""The pattern, without groups, of a number that has nothing added or taken away."""

_MAX_BITS = 4 * MAX_DIGITS  # Past any number allowed, yet quick to compute.
_SMALL = 1000  # The most that looks like the 7 of 10^9 + 7.


def parse_number(word: str) -> int:
    """Read `1000`, `1_000`, `1'000`, `10^18`, `1.5e9`, `2*10^9`, `2^31-1` or `10^9+7`."""
    if len(word) > MAX_DIGITS:
        raise InputError(f"{quote(word)} {TOO_MANY_DIGITS}")
    if word.isdecimal():
        return int(word)
    match = re.fullmatch(rf"({PRODUCT})(?: ?([-+]) ?({PRODUCT}))?", tidy(word))
    if not match or (match[2] and not is_computed(match[1])):  # 1-5 and 3+4 look like several.
        if re.fullmatch(r"\d{1,3}(?:[\s,\uff0c]\d{3})+", word):
            joined = re.sub(r"\D", "_", word)
            raise InputError(f"{quote(word)} could be several numbers: write {quote(joined)}")
        raise InputError(why_not_a_heap(word))
    number = _product(match[1])
    if match[2]:
        number += _product(match[3]) * (1 if match[2] == "+" else -1)
    if number < 0:
        raise InputError(f"{quote(word)} is negative")
    return checked_heap(number, quote(word))


def parse_heaps(text: str) -> tuple[int, ...]:
    """Read `3 4 5`, `3,4,5`, `[3, 4, 5]`, `{3,4,5}`, `3+4+5` or the picture `@@@ @@@@`."""
    text = without_brackets(tidy(text)).replace(" - ", "-")
    refuse_thousands(text, "heap")
    if all(map(str.isdecimal, text.split(" "))) and len(text) <= MAX_DIGITS:
        return tuple(map(int, text.split(" ")))  # The usual case compiles no pattern.
    words = list(re.finditer(r"(?:\d[eE]\+|[^ ,;+])+", text))
    heaps = []
    for place, word in enumerate((match[0] for match in words), 1):
        try:
            heaps.append(len(word) if set(word) == {"@"} else parse_number(word))
        except InputError as error:
            raise InputError(f"heap {place}: {error}") from None
    for left, right in pairwise(words):
        between = text[left.end() : right.start()]
        if between.strip() == "+" and "@" not in right[0]:
            refuse_sum(left[0], right[0], however_large=between == "+")
    return tuple(heaps)


def tidy(text: str) -> str:
    """Use single spaces and ASCII signs, and close up products and powers."""
    text = " ".join(text.split())
    for sign, plain in (("\uff0c", ","), ("\u00d7", "*"), ("\u2212", "-")):
        text = text.replace(sign, plain)
    for sign in ("**", "*", "^"):
        text = text.replace(f" {sign} ", sign)
    return text


def without_brackets(text: str) -> str:
    return text[1:-1].strip() if text[:1] + text[-1:] in ("[]", "()", "{}") else text


def is_computed(word: str) -> bool:
    """Whether a number is written as a power or a product, and not in digits alone."""
    return any(sign in word for sign in "^*eE")


def refuse_thousands(text: str, noun: str) -> None:
    """Refuse `1,000` and `1 000` in a tidy list. `12 100` and `001 002` are two numbers."""
    if text.isascii() and ",0" not in text and " 0" not in text:
        return  # `judge --game sub:1,3,4` then starts without compiling a pattern.
    for match in re.finditer(r"(\d[\d_'\u2019^*]*)(?=([ ,]+)(\d{3})(?!\d)|)", text):
        left, between, right = match.groups()
        if not right or not _is_padded(right) or _is_padded(left):
            continue
        if between == "," or not ("^" in left or "**" in left):  # 10^18 007 is no one number.
            raise InputError(
                f"{quote(left + between + right)} could be one {noun} or two: commas and spaces "
                f"separate {noun}s, so write one in digits alone, as 1500000 and not 1,500,000, "
                f"or two as {quote(f'{left},{int(right)}')}"
            )


def refuse_sum(left: str, right: str, *, however_large: bool = False) -> None:
    """Refuse a power and a small number where a `+` between them would separate heaps."""
    if not is_computed(left):
        return
    first, second = parse_number(left), parse_number(right)
    if however_large or (not is_computed(right) and second < first and second <= _SMALL):
        one = f"write one as {brief(first + second)}" if first < 10**29 else "write one in digits"
        raise InputError(
            f"{quote(f'{left}+{right}')} could be one heap or two: + separates heaps, "
            f"so {one}, or two as {quote(f'{left} {right}')}"
        )


def _is_padded(group: str) -> bool:
    return len(group) == 3 and int(group[0]) == 0


def _product(text: str) -> int:
    product = 1
    for factor in re.findall(_FACTOR, text):
        bare = re.sub(r"[_'\u2019]", "", factor)
        mantissa, *tens = re.split(_TIMES_TEN_TO, bare)
        if tens:
            whole, _, decimals = mantissa.partition(".")
            scaled = int(whole + decimals) * _power(10, int(tens[0]), text)
            value, fraction = divmod(scaled, 10 ** len(decimals))
            if fraction:
                raise InputError(why_not_a_heap(text))
        else:
            base, _, exponent = bare.replace("**", "^").partition("^")
            value = _power(int(base), int(exponent or 1), text)
        product *= value
        if product.bit_length() > _MAX_BITS:
            raise InputError(f"{quote(text)} {TOO_MANY_DIGITS}")
    return product


def _power(base: int, exponent: int, text: str) -> int:
    if (base.bit_length() - 1) * exponent > _MAX_BITS:
        raise InputError(f"{quote(text)} {TOO_MANY_DIGITS}")
    power: int = base**exponent
    return power

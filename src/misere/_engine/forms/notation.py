"""Forms as text, such as `{{3,2},2,1}`, and as rows of plain data."""

from __future__ import annotations

import re
from collections.abc import Iterable

from misere._core.errors import InputError, quote
from misere._core.memory import MemoryAccount
from misere._core.numbers import MAX_DIGITS, TOO_MANY_DIGITS, brief
from misere._core.work import Work
from misere._engine.forms.ledger import BYTES_PER_ENTRY, Ledger
from misere._engine.forms.nodes import LONGEST_COUNTED, Node, leaves_first, nim, simplest

LONGEST_PRINTED = 10_000

Row = int | tuple[int, ...]
"""A Nim heap, or the places of a form's options among the earlier rows."""

_TOKEN = re.compile(r"([0-9]+)|\S")
_BATCH = 256
_DOING = "reading a form"


def write(root: Node) -> str:
    """Write a form with its latest born options first, or sum it up between `<` and `>`."""
    if root.length > LONGEST_PRINTED:
        return _summary(root)
    pieces: list[str] = []
    stack: list[Node | str] = [root]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            pieces.append(item)
        elif item.heap is not None:
            pieces.append(str(item.heap))
        else:
            stack.append("}")
            for option in item.listed:
                stack += option, ","
            stack[-1] = "{"
    return "".join(pieces)


def _summary(form: Node) -> str:
    length = f"{'at least ' * (form.length == LONGEST_COUNTED)}{form.length:,} characters"
    options = f"{form.width:,} option{'s' * (form.width > 1)}"
    return f"<form of {length}: birthday {brief(form.birthday)}, {options}>"


def read(text: str, memory: MemoryAccount) -> Work[Node]:
    """Return the canonical form of the game that a text describes."""
    ledger = Ledger(memory)
    forms: list[Node] = []  # The options so far of every open brace.
    braces: list[tuple[int, int]] = []  # Where each is in the text, and where its options start.
    last = ","
    for count, token in enumerate(_TOKEN.finditer(text), 1):
        word, place = token[0], token.start()
        wants_a_form = last in ("{", ",")
        if wants_a_form and token[1]:
            if len(word) > MAX_DIGITS:
                raise _error(text, place, f"the number {TOO_MANY_DIGITS}")
            forms.append(ledger.keep(nim(int(word))))
        elif wants_a_form and word == "{":
            braces.append((place, len(forms)))
        elif braces and word == "}" and last != ",":
            _, start = braces.pop()
            forms[start:] = [ledger.keep(simplest(forms[start:]))]
        elif text.startswith("<form of ", place):
            raise _error(text, place, "this only sums up a long form; use pickle to keep one")
        elif wants_a_form or not braces or word != ",":
            wanted = "a number or '{'" if wants_a_form else "',' or '}'" if braces else "the end"
            raise _error(text, place, f"expected {wanted}, not {quote(word)}")
        last = word
        if count % _BATCH == 0:
            ledger.settle(_DOING, BYTES_PER_ENTRY * len(braces))
            yield 5 * _BATCH, _DOING
    if braces:
        raise _error(text, braces[-1][0], "this '{' is never closed")
    if not forms:
        raise _error(text, len(text), "expected a number or '{', but the text ends")
    return forms[0]


def _error(text: str, place: int, cause: str) -> InputError:
    return InputError(f"the form {quote(text)}, at character {place + 1:,}: {cause}")


def to_rows(root: Node) -> tuple[Row, ...]:
    """Give each form within `root` one row, however often its text would repeat it."""
    places = {form: place for place, form in enumerate(leaves_first(root))}
    return tuple(
        tuple(map(places.__getitem__, form.listed)) if form.heap is None else form.heap
        for form in places
    )


def from_rows(rows: Iterable[Row]) -> Node:
    forms: dict[int, Node] = {}
    try:
        for place, row in enumerate(rows):
            if type(row) is int and row >= 0:
                forms[place] = nim(row)
            elif isinstance(row, tuple):
                forms[place] = simplest(map(forms.__getitem__, row))
            else:
                raise TypeError
        return forms[len(forms) - 1]
    except (KeyError, TypeError, ValueError):
        raise InputError(f"a saved form is damaged at row {len(forms)}") from None

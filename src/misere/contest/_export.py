"""A proved method as one self-contained program, for a judge that cannot install this package."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.resources import files
from string import Template
from textwrap import fill

from misere._errors import InputError, LimitExceeded, quote
from misere._heaps import brief
from misere._limits import DEFAULT_MEMORY, DEFAULT_TIMEOUT
from misere._show import text
from misere._theory.affordable import affordable
from misere._theory.formulas import Formula, LaskerFormula
from misere._theory.heap_map import HeapMap
from misere._theory.methods import QuotientMethod
from misere._theory.solver import Solver
from misere.contest._formats import DEFAULT_FORMAT, Format, format_and_solver
from misere.contest._layouts import LAYOUTS

_SPELLINGS = {
    "cpp": r"(c\+\+|cpp|cxx|cc|(g|gnu|clang)\+\+) ?(\d\d)?",
    "python": r"(python|py|pypy) ?(3(\.\d+)?)?",
}
MAX_BYTES = 64_000
_CPP_LARGEST = 10**19 - 1
_LISTED_HEAPS = 2**20
_SEARCHED_HEAPS = 1000

Part = tuple[str, dict[str, object]]
"""A section of a template, and what to put in it."""


class _TooLong(Exception):
    pass


def export(
    format: str | Format = DEFAULT_FORMAT,
    *,
    lang: str,
    timeout: float | None = DEFAULT_TIMEOUT,
    memory: float = DEFAULT_MEMORY,
) -> str:
    """Return a solution in "cpp" (C++98) or "python", of at most 64 KB.

    Other usual names will do, such as "C++", "py" and "python3".
    Raise LimitExceeded if none that small is proved for all the format's heaps.

    >>> "Yes" in export("hdu2509", lang="cpp")
    True
    """
    return write_program(*format_and_solver(format, timeout, memory), lang)


def write_program(format: Format, solver: Solver, lang: str) -> str:
    lang = _language(lang)
    largest = format.max_heap
    if lang == "cpp" and largest > _CPP_LARGEST:
        raise LimitExceeded("a C++ export reads 19 digits at most; lower --max-heap or use Python")
    bare = LAYOUTS[format.layout].bare
    listable = largest <= (_LISTED_HEAPS if bare else MAX_BYTES // 2)
    with solver:
        seconds = min(solver.limits.timeout / 12, 10**6)
        reach = affordable(solver, largest, seconds, insist=listable)
        ways = [_by_table] if reach == largest else []
        if bare and largest <= (_LISTED_HEAPS if ways else _SEARCHED_HEAPS):
            ways.append(_by_list)
        for way in ways:
            with suppress(_TooLong):
                return _program(format, solver, lang, *way(solver, largest))
        needs_quotient = solver.misere and not solver.obeys_anti_nim(reach)
    wanted = f"heaps up to {brief(largest)}"
    if reach == largest:
        raise LimitExceeded(f"the table for {wanted} does not fit in 64 KB; lower --max-heap")
    if needs_quotient:
        raise LimitExceeded(
            f"no quotient was found for {wanted}, only up to heap {reach:,}; "
            "lower --max-heap, or raise --timeout to look for longer"
        )
    raise LimitExceeded(
        f"no period is proved by heap {reach:,}, and a list for {wanted} does not fit in 64 KB; "
        "lower --max-heap"
    )


def _language(spelling: str) -> str:
    for language, pattern in _SPELLINGS.items():
        if isinstance(spelling, str) and re.fullmatch(pattern, spelling.strip().lower()):
            return language
    raise InputError(f"the language is cpp or python, not {quote(spelling)}")


def _by_table(solver: Solver, largest: int) -> tuple[int | None, list[Part]]:
    """Return the last heap covered, or None for all, and the parts that decide a position."""
    method = solver.tabled(largest)
    labels = method.labels
    rule: Part = ("anti-nim" if method.name == "anti-nim" else "nim-sum", {})
    if isinstance(labels, Formula):
        return None, [("lasker" if isinstance(labels, LaskerFormula) else "size", {}), rule]
    to_heap, count, lookup = _lookup(labels, largest)
    listed = labels.between(0, count)
    if not isinstance(method, QuotientMethod):
        return to_heap, [lookup, ("values", {"values": _numbers(listed)}), rule]
    # Only the rows of the heaps' own elements are ever needed.
    kinds = {element: kind for kind, element in enumerate(dict.fromkeys(listed))}
    if len(kinds) * method.order > MAX_BYTES:
        raise _TooLong
    steps = [method.combine(kind, total) for kind in kinds for total in range(method.order)]
    tables: dict[str, object] = {
        "order": method.order,
        "kinds": _numbers([kinds[element] for element in listed]),
        "steps": _numbers(steps),
        "lost": _numbers(method.is_p),
    }
    return to_heap, [lookup, ("quotient", tables)]


def _lookup(labels: HeapMap, largest: int) -> tuple[int | None, int, Part]:
    count = labels.preperiod + labels.period
    if labels.period and (count <= largest + 1 or count <= 1000) and count <= MAX_BYTES:
        return None, count, ("periodic", {"preperiod": labels.preperiod, "period": labels.period})
    if largest > MAX_BYTES:
        raise _TooLong
    return largest, largest + 1, ("bounded", {"last": largest})


def _by_list(solver: Solver, largest: int) -> tuple[int | None, list[Part]]:
    """Where a case is one heap, its outcome is all that need be known."""
    method = solver.method([largest])
    losing = [heap for heap in range(largest + 1) if method.loses([heap])]
    losing = losing or [largest + 1]  # C++ has no empty arrays, and this heap is out of range.
    return largest, [("bounded", {"last": largest}), ("listed", {"losing": _numbers(losing)})]


def _numbers(numbers: Sequence[int]) -> str:
    if 2 * len(numbers) > MAX_BYTES:
        raise _TooLong
    lines = fill(", ".join(map(str, numbers)), 96, initial_indent="    ", subsequent_indent="    ")
    return lines if len(numbers) < 1000 else _packed(numbers)


def _packed(numbers: Iterable[int]) -> str:
    return "\n".join(re.findall(r".{1,118},", "".join(f"{number}," for number in numbers)))


def _program(
    format: Format, solver: Solver, lang: str, to_heap: int | None, method: list[Part]
) -> str:
    literal = _cpp_literal if lang == "cpp" else ascii
    proved = text.heap_range(to_heap) + (" of up to 19 digits" * (lang == "cpp" and not to_heap))
    heading = text.heading(solver.rules, solver.misere).replace("è", "e")
    header: dict[str, object] = {
        # A backslash or a line end in a file's name could escape from the comment.
        "game": re.sub(r"[^\w ,.:/<>\[\]-]", "_", heading, flags=re.ASCII),
        "proved": proved,
        "layout": LAYOUTS[format.layout].description,
    }
    pieces = [literal(piece) for piece in format.prefix.split("{k}")]
    words: dict[str, object] = {
        "win": literal(format.words[0]),
        "lose": literal(format.words[1]),
        "prefix": ", ".join(pieces),
    }
    source = files(__package__).joinpath("templates", f"{lang}.txt").read_text("utf-8")
    _, *cut = re.split(r"^=== (\S+)\n", source, flags=re.MULTILINE)
    sections = dict(zip(cut[::2], cut[1::2], strict=True))
    parts = [("header", header), *method, ("answer", words), (f"layout-{format.layout}", {})]
    program = "".join(Template(sections[name]).substitute(fields) for name, fields in parts)
    if len(program) > MAX_BYTES:
        raise _TooLong
    return program


def _cpp_literal(words: str) -> str:
    """Octal escapes end after three digits, and `?` could start a trigraph."""
    plain = (
        chr(b) if 32 <= b < 127 and chr(b) not in '"\\?' else f"\\{b:03o}" for b in words.encode()
    )
    return f'"{"".join(plain)}"'

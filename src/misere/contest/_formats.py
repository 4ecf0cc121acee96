"""The judges' problems: game, layout, words and limits."""

from __future__ import annotations

from types import SimpleNamespace

from misere._errors import InputError, quote
from misere._heaps import checked_heap
from misere._limits import Limits
from misere._rules.base import Rules, as_rules
from misere._theory.solver import Solver, is_misere

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


class Layout:
    """How cases follow one another in an input."""

    def __init__(
        self,
        name: str,
        description: str,
        *,
        counted: bool = False,
        bare: bool = False,
        ends_at_zero: bool = False,
        single: bool = False,
    ) -> None:
        self.name = name
        self.description = description
        self.counted = counted
        self.bare = bare
        self.ends_at_zero = ends_at_zero
        self.single = single

    def write(self, cases: Sequence[Sequence[int]]) -> str:
        lines = [str(len(cases))] if self.counted else []
        for heaps in cases:
            if not self.bare:
                lines.append(str(len(heaps)))
            lines.append(" ".join(map(str, heaps)))
        return "\n".join([*lines, "0\n" if self.ends_at_zero else ""])


LAYOUTS = {
    layout.name: layout
    for layout in (
        Layout("eof", "n and n heaps, to the end of the file"),
        Layout("counted", "the number of cases, then n and n heaps for each", counted=True),
        Layout("zero", "n and n heaps, until n is 0", ends_at_zero=True),
        Layout("single", "one case of n and n heaps", single=True),
        Layout("bare", "one heap a case, to the end of the file", bare=True),
        Layout("counted-bare", "the number of cases, then one heap each", counted=True, bare=True),
    )
}


def _problem(
    game: str,
    play: str,
    layout: str,
    words: str,
    limits: tuple[int | None, int | None, int],
    *,
    prefix: str = "",
    total: int | None = None,
) -> SimpleNamespace:
    """`limits` are on the cases, the heaps of a case and their size; `total`, on all the heaps."""
    return SimpleNamespace(
        game=game, play=play, layout=layout, words=tuple(words.split()), limits=limits,
        prefix=prefix, total=total,
    )  # fmt: skip


_CSES = 2 * 10**5
PROBLEMS = {
    "hdu2509": _problem("apples", "misere", "eof", "Yes No", (None, 100, 100)),
    "hdu1907": _problem("nim", "misere", "counted", "John Brother", (474, 47, 4747)),
    "luogu-p4279": _problem("nim", "misere", "counted", "John Brother", (500, 50, 5000)),
    "lightoj1253": _problem(
        "nim", "misere", "counted", "Alice Bob", (200, 100, 10**9), prefix="Case {k}: "
    ),
    "hackerrank-misere-nim": _problem(
        "nim", "misere", "counted", "First Second", (100, 100, 10**9)
    ),
    "boj11694": _problem("nim", "misere", "single", "koosaga cubelover", (1, 100, 10**9)),
    "boj9658": _problem("sub:1,3,4", "misere", "bare", "SK CY", (1, 1, 1000)),
    "uva10165": _problem("nim", "normal", "zero", "Yes No", (None, None, 2 * 10**9)),
    "hdu3032": _problem("lasker", "normal", "counted", "Alice Bob", (100, 10**6, 2**31 - 1)),
    "cses1730": _problem(
        "nim", "normal", "counted", "first second", (_CSES, _CSES, 10**9), total=_CSES
    ),
    "cses1098": _problem(
        "sub:1-3", "normal", "counted", "first second", (_CSES, _CSES, 10**9), total=_CSES
    ),
    "cses2207": _problem("grundy", "normal", "counted-bare", "first second", (10**5, 1, 10**6)),
}
ALIASES = {"bzoj1022": "luogu-p4279"}
DEFAULT_FORMAT = "hdu2509"


class Format:
    """A judge's problem by name, with any of its parts overridden. It cannot be changed.

    `words` are the answers when the player to move wins and loses. `{k}` in `prefix` is the case
    number. The limits, of which None means "not stated", steer all but `judge`.

    >>> Format("hdu1907", game="kayles").words
    ('John', 'Brother')
    """

    # A frozen dataclass would add half to the start-up of `misere judge`.
    __module__ = "misere.contest"

    name: str
    game: Rules
    play: str
    layout: str
    words: tuple[str, str]
    prefix: str
    max_cases: int | None
    max_count: int | None
    max_heap: int
    max_total: int | None

    def __init__(
        self,
        name: str = DEFAULT_FORMAT,
        *,
        game: str | Rules | None = None,
        play: str | None = None,
        layout: str | None = None,
        words: tuple[str, str] | None = None,
        prefix: str | None = None,
        max_heap: int | None = None,
        max_count: int | None = None,
    ) -> None:
        name = _known(name, [*PROBLEMS, *ALIASES], "format")
        problem = PROBLEMS[ALIASES.get(name, name)]
        shape = LAYOUTS[problem.layout if layout is None else _known(layout, LAYOUTS, "layout")]
        cases, count, size = problem.limits
        if shape.name != problem.layout:  # A limit of 1 came with the layout, and goes with it.
            cases, count = (None if limit == 1 else limit for limit in (cases, count))
        count = count if max_count is None else _positive(max_count, "the largest count")
        vars(self).update(
            name=name,
            game=as_rules(problem.game if game is None else game),
            play="misere" if is_misere(problem.play if play is None else play) else "normal",
            layout=shape.name,
            words=problem.words if words is None else _checked_words(words),
            prefix=problem.prefix if prefix is None else _one_line(prefix, "the prefix"),
            max_cases=1 if shape.single else cases,
            max_count=1 if shape.bare else count,
            max_heap=size if max_heap is None else _positive(max_heap, "the largest heap"),
            max_total=problem.total and max(problem.total, count or 0),
        )

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError(f"a Format cannot be changed; make another with the {name} you want")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Format) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        usual = vars(Format(self.name))
        options = ("game", "play", "layout", "words", "prefix", "max_heap", "max_count")
        changed = [f"{key}={vars(self)[key]!r}" for key in options if vars(self)[key] != usual[key]]
        return f"Format({', '.join([repr(self.name), *changed])})"


def prepared(format: str | Format, timeout: float | None, memory: float) -> tuple[Format, Solver]:
    """Turn the arguments that the public functions share into a format and its solver."""
    format = format if isinstance(format, Format) else Format(format)
    limits = Limits(timeout=timeout, memory=memory, cumulative=True)
    return format, Solver(format.game, misere=is_misere(format.play), limits=limits)


def answer_line(format: Format, case: int, lost: bool) -> str:
    return f"{format.prefix.replace('{k}', str(case))}{format.words[lost]}\n"


def _known(name: str, names: Iterable[str], kind: str) -> str:
    if isinstance(name, str) and name.lower() in names:
        return name.lower()
    raise InputError(f"unknown {kind} {quote(name)}; use {', '.join(names)}")


def _positive(number: int, name: str) -> int:
    if checked := checked_heap(number, name):
        return checked
    raise InputError(f"{name} must be at least 1")


def _checked_words(words: tuple[str, str]) -> tuple[str, str]:
    if not isinstance(words, tuple | list) or len(words) != 2:
        raise InputError(f"the words are two, WIN,LOSE, not {quote(words)}")
    win, lose = (_one_line(word, "a word") for word in words)
    if not win.strip() or not lose.strip() or win.strip() == lose.strip():
        raise InputError(f"the two words must differ and not be blank: {quote(f'{win},{lose}')}")
    return win, lose


def _one_line(text: str, name: str) -> str:
    if not isinstance(text, str) or any(
        char in "\0\r\n" or "\ud800" <= char <= "\udfff" for char in text
    ):
        raise InputError(f"{name} must be one line of Unicode text, not {quote(text)}")
    return text

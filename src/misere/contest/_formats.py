"""A format: one of the judges' problems, with what its user has overridden."""

from __future__ import annotations

from collections.abc import Iterable

from misere._core.errors import InputError, quote
from misere._core.numbers import checked_heap
from misere._core.play import is_misere, play_name
from misere._rules.base import Rules, as_rules, require_heaps
from misere.contest._layouts import LAYOUTS
from misere.contest._problems import ALIASES, PROBLEMS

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
        rules = as_rules(problem.game if game is None else game)
        require_heaps(rules, "a format")
        vars(self).update(
            name=name,
            game=rules,
            play=play_name(is_misere(problem.play if play is None else play)),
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


def as_format(format: str | Format) -> Format:
    return format if isinstance(format, Format) else Format(format)


def is_spaced(format: Format) -> bool:
    """Say whether a blank line parts the cases. That comes with a layout, and goes with it."""
    problem = PROBLEMS[ALIASES.get(format.name, format.name)]
    return bool(problem.spaced and format.layout == problem.layout)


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

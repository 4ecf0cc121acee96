"""The judges' problems: game, layout, words and limits."""

from __future__ import annotations

from types import SimpleNamespace


def _problem(
    game: str,
    play: str,
    layout: str,
    words: str,
    limits: tuple[int | None, int | None, int],
    *,
    prefix: str = "",
    total: int | None = None,
    spaced: bool = False,
) -> SimpleNamespace:
    """`limits` are on the cases, the heaps of a case and their size; `total`, on all the heaps.

    A problem is `spaced` if its statement puts a blank line between cases.
    """
    return SimpleNamespace(
        game=game, play=play, layout=layout, words=tuple(words.split()), limits=limits,
        prefix=prefix, total=total, spaced=spaced,
    )  # fmt: skip


_CSES = 2 * 10**5
PROBLEMS = {
    "hdu2509": _problem("apples", "misere", "eof", "Yes No", (None, 100, 100), spaced=True),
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
ALIASES = {"bzoj1022": "luogu-p4279", "poj3480": "hdu1907"}

"""The ways in which a judge's input lays out its cases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

_HEAPS_IN_A_PIECE = 128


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

    def pieces(self, cases: Sequence[Sequence[int]], *, spaced: bool) -> Iterator[str]:
        """Yield an input in short pieces. If `spaced`, a blank line parts its cases."""
        if self.counted:
            yield f"{len(cases)}\n"
        for place, heaps in enumerate(cases):
            if spaced and place:
                yield "\n"
            if not self.bare:
                yield f"{len(heaps)}\n"
            for start in range(0, len(heaps), _HEAPS_IN_A_PIECE):
                if start:
                    yield " "
                piece = tuple(heaps[start : start + _HEAPS_IN_A_PIECE])
                yield ("%d " * len(piece))[:-1] % piece  # Much faster than joining.
            yield "\n"
        if self.ends_at_zero:
            yield "0\n"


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

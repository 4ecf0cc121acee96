"""A superscript is written as short as it can be; its last two entries repeat for ever."""

Superscript = tuple[int, ...]


def shortest(entries: list[int]) -> Superscript:
    while len(entries) > 2 and entries[-1] == entries[-3]:
        entries.pop()
    return tuple(entries)


def tame_superscript(nim_sum: int, *, firm: bool) -> Superscript:
    """Return the superscript of a tame position, which is that of some position of Nim."""
    return shortest([nim_sum ^ (not firm), nim_sum ^ 2, nim_sum, nim_sum ^ 2])

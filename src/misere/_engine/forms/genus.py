"""The genus of a form, from those of its options."""

from __future__ import annotations

from misere._core.memory import MemoryAccount
from misere._core.records import Genus
from misere._core.work import Work
from misere._engine.forms.nodes import Node, leaves_first
from misere._engine.genus.superscripts import Superscript, shortest, tame_superscript
from misere._engine.mex import mex

_DOING = "finding the genus of a form"


def genus(root: Node, memory: MemoryAccount) -> Work[Genus]:
    values: dict[Node, int] = {}
    superscripts: dict[Node, Superscript] = {}
    size = 0
    for form in leaves_first(root):
        if form.heap is not None:
            values[form] = form.heap
            superscripts[form] = tame_superscript(form.heap, firm=form.heap > 1)
        else:
            values[form] = mex({values[option] for option in form.listed})
            superscripts[form] = _superscript({superscripts[option] for option in form.listed})
        size += 400 + 8 * len(superscripts[form])
        memory.require(size, _DOING)
        yield 5 + len(form.listed) + len(superscripts[form]), _DOING
    return Genus(values[root], superscripts[root])


def _superscript(of_options: set[Superscript]) -> Superscript:
    """Once the options only alternate and an entry recurs two places later, the rest repeats."""
    longest = max(map(len, of_options))
    entries: list[int] = []
    while len(entries) <= longest or entries[-1] != entries[-3]:
        reached = {_entry(superscript, len(entries)) for superscript in of_options}
        if entries:  # The last Nim heap of two may become one, or nothing.
            reached |= {entries[-1], entries[-1] ^ 1}
        entries.append(mex(reached))
    return shortest(entries)


def _entry(superscript: Superscript, place: int) -> int:
    beyond = place - len(superscript)
    return superscript[place] if beyond < 0 else superscript[beyond % 2 - 2]

"""The questions of the Explore view, one for each of its parts.

An answer has what was `found`. If a limit came first it is also `undecided`, and `found` is then
what was proved until then, or None.
"""

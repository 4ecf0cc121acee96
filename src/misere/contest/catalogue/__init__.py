"""Judges' problems that ship as formats. Each file is also a model to copy.

A file is named for its format, with `_` for `-`. It holds a `problem`, and in `ANSWERED` says how
far that is answered: "to its limits" or "as far as search goes".
"""

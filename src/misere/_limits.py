"""Pickles saved by version 0.1 look here for the error of a time limit."""

from misere._core.errors import LimitExceeded


class OutOfTime(LimitExceeded):
    limit = "time"

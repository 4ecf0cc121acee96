"""Pickles saved by version 0.1 look for the errors here."""

from misere._core.errors import IllegalMoveError, InputError, LimitExceeded, MisereError, RulesError

__all__ = ["IllegalMoveError", "InputError", "LimitExceeded", "MisereError", "RulesError"]

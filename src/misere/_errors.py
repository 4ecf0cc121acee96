"""The errors that the package raises on purpose."""


class MisereError(Exception):
    """The base of every error that this package raises on purpose."""


class RulesError(MisereError, ValueError):
    """The rules of a game cannot be understood, or a rules function misbehaved."""


class InputError(MisereError, ValueError):
    """Heaps, a file or an option are not valid."""


class IllegalMoveError(MisereError, ValueError):
    """The rules do not allow a move."""


class LimitExceeded(MisereError):
    """Nothing was proved within the limits. The message says what was, and what to raise."""


def abbreviate(text: str, width: int = 32) -> str:
    """Shorten text from the user, so that a 10 MB word makes a one-line message."""
    return text if len(text) <= width else f"{text[: width - 3]}..."


def quote(value: object) -> str:
    """Show something from the user in a message: short, and with control characters escaped."""
    if isinstance(value, str):
        return repr(abbreviate(value))
    try:
        return abbreviate(repr(value))
    except ValueError:  # Python refuses to print integers of over 4,300 digits.
        return "a huge value"

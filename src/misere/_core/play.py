"""The two ways to end a game."""

from misere._core.errors import InputError, quote


def is_misere(play: str) -> bool:
    if play not in ("misere", "misère", "normal"):
        raise InputError(f'play is "misere" or "normal", not {quote(play)}')
    return play != "normal"


def play_name(misere: bool) -> str:
    """Spell a play as JSON and the API do."""
    return "misere" if misere else "normal"

"""The fields that several requests share, with their limits."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

MOST_HEAPS = 10_000


def _as_text(value: Any) -> Any:
    if isinstance(value, int | float):
        raise ValueError('send a number as text, such as "5", since a browser rounds large ones')
    return value


GameName = Annotated[str, Field(max_length=2_000, examples=["kayles"])]
Play = Literal["misere", "normal"]
Text = Annotated[str, Field(max_length=100_000), BeforeValidator(_as_text)]
"""One heap or component, or any number that may be large."""

Heaps = Annotated[list[Text], Field(max_length=MOST_HEAPS, examples=[["1", "5"]])]


class Asked(BaseModel):
    """A misspelt field is an error, since ignoring it could answer another question."""

    model_config = ConfigDict(extra="forbid", strict=True)


class AboutGame(Asked):
    game: GameName = "apples"


class AboutPosition(AboutGame):
    play: Play = "misere"
    heaps: Heaps

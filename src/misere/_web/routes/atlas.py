"""The route of the Atlas view."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import AfterValidator, Field

from misere._web.answering import answer_at_length
from misere._web.questions import atlas as questions
from misere._web.routes.fields import Asked

router = APIRouter()


def _column(name: str) -> str:
    if name not in questions.SORT_KEYS:
        raise ValueError(f"the columns are {', '.join(questions.SORT_KEYS)}")
    return name


class Page(Asked):
    search: Annotated[str, Field(max_length=200)] = ""
    sort: Annotated[str, AfterValidator(_column)] = "game"
    descending: bool = False
    page: Annotated[int, Field(ge=1, le=10**6)] = 1


@router.post("/atlas")
async def atlas(request: Request, body: Page) -> Response:
    """Give one page of the rows that match a search, of the atlas given with `--atlas`."""
    return await answer_at_length(request, questions.page, body)

"""The list of games, and the one route that is promised to programs."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from misere._render.explanation import DEFAULT_MOVES
from misere._web.answering import answer
from misere._web.questions import solve as questions
from misere._web.routes.fields import AboutPosition

router = APIRouter()


class Solve(AboutPosition):
    moves: Annotated[int, Field(ge=0, le=1000)] = DEFAULT_MOVES


@router.get("/games")
async def games(request: Request) -> Response:
    """List the built-in games and those given at the start, each with its rule and an example."""
    return await answer(request, questions.games)


@router.post("/solve")
async def solve(request: Request, body: Solve) -> Response:
    """Give the JSON of `misere solve`, with heaps and leaves as text.

    When undecided, `outcome` is null and there is a `reason`.
    """
    return await answer(request, questions.solve, body)

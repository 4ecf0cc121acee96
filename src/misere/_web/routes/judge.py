"""The routes of the Judge view."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from misere._web.answering import answer, answer_at_length
from misere._web.questions import judge as questions
from misere._web.routes.fields import Asked
from misere.contest._formats import DEFAULT_FORMAT

router = APIRouter()

Name = Annotated[str, Field(max_length=100)]


class Input(Asked):
    input: Annotated[str, Field(examples=["2\n2 2\n1\n3\n"])]
    format: Name = DEFAULT_FORMAT
    layout: Name | None = None


class Judge(Input):
    strict: bool = False


class Case(Input):
    case: Annotated[int, Field(ge=1, le=10**9)]


@router.get("/formats")
async def formats(request: Request) -> Response:
    """List the judges' formats, and the layouts that a format of heaps may be given."""
    return await answer(request, questions.formats)


@router.post("/judge")
async def judge(request: Request, body: Judge) -> Response:
    """Give the answer to each case. If one is faulty or undecided, `stopped` says why and where."""
    return await answer_at_length(request, questions.judge, body)


@router.post("/case")
async def case(request: Request, body: Case) -> Response:
    """Give the positions on which the answer to one case rests."""
    return await answer_at_length(request, questions.case, body)

"""The routes of the Explore view. All but `about` answer with lines of JSON, progress first."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from misere._web.answering import answer, answer_at_length
from misere._web.questions.explore import about, analysis, quotient, table, values
from misere._web.routes.fields import AboutGame, Play, Text

router = APIRouter(prefix="/explore")

Line = Annotated[str, Field(max_length=1_000)]


class Look(AboutGame):
    """A first look stops within a second. A `patient` one has the server's whole time limit."""

    patient: bool = False


class Values(Look):
    start: Text = "0"
    to: Text


class LosingHeaps(Look):
    to: Text = "100"


class Table(Values):
    position: Line
    play: Play = "misere"
    cells: Literal["outcomes", "values"] = "outcomes"


class WhichQuotient(AboutGame):
    """`to` is the last heap, or empty for all. `of` has components, with spaces between them."""

    to: Text = ""
    of: Line = ""


class LookAtQuotient(Look, WhichQuotient):
    pass


@router.post("/about")
async def explore_about(request: Request, body: AboutGame) -> Response:
    """Give a game's rule, and a grid and a quotient to begin with."""
    return await answer(request, about.about, body)


@router.post("/values")
async def explore_values(request: Request, body: Values) -> Response:
    """Give the Grundy values of a range of heaps, or their density if there are many."""
    return await answer_at_length(request, values.values, body)


@router.post("/period")
async def explore_period(request: Request, body: Look) -> Response:
    """Give the proved period of the Grundy values, or else what is only observed."""
    return await answer_at_length(request, analysis.period, body)


@router.post("/anti-nim")
async def explore_anti_nim(request: Request, body: Look) -> Response:
    """Say for which heaps the anti-Nim rule is proved, or give a counterexample."""
    return await answer_at_length(request, analysis.anti_nim, body)


@router.post("/tame")
async def explore_tame(request: Request, body: Look) -> Response:
    """Say for which heaps the game is proved tame, or give its least wild heap."""
    return await answer_at_length(request, analysis.tame, body)


@router.post("/losing-heaps")
async def explore_losing_heaps(request: Request, body: LosingHeaps) -> Response:
    """List the single heaps that the player to move loses, in each play."""
    return await answer_at_length(request, analysis.losing_heaps, body)


@router.post("/table")
async def explore_table(request: Request, body: Table) -> Response:
    """Give the cells of `misere table`, each with its position."""
    return await answer_at_length(request, table.table, body)


@router.post("/quotient")
async def explore_quotient(request: Request, body: LookAtQuotient) -> Response:
    """Describe the misère quotient, or the partial one that the limits allow."""
    return await answer_at_length(request, quotient.quotient, body)


@router.post("/certificate")
async def explore_certificate(request: Request, body: WhichQuotient) -> Response:
    """Give the text of a quotient's certificate, for `misere verify`."""
    return await answer_at_length(request, quotient.certificate, body)

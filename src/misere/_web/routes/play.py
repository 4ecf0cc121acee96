"""The routes of the Play view."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from misere._web.answering import answer
from misere._web.questions.play import match, why
from misere._web.routes.fields import MOST_HEAPS, AboutGame, AboutPosition, Asked, Play, Text

MOST_MOVES = 2_000

router = APIRouter()


class Named(Asked):
    """A move in the heap or component at `index`, counted from 0.

    Among heaps its `name` is what it leaves, as in `1+3` or `0`. With no index, the name is read
    as `misere play` reads what is typed.
    """

    index: Annotated[int, Field(ge=0, le=2 * MOST_HEAPS)] | None = None
    name: Text


class Start(AboutGame):
    play: Play = "misere"
    mover_wins: bool = True
    seed: Annotated[int, Field(ge=0, lt=2**53)] | None = None


class History(AboutPosition):
    moves: Annotated[list[Named], Field(max_length=MOST_MOVES, default_factory=list)]


class Turn(AboutPosition):
    move: Named | None = None
    reply: Literal["perfect", "guess"] | None = None


@router.post("/start")
async def start(request: Request, body: Start) -> Response:
    """Suggest `heaps` to play from. In a game of heaps, a `seed` picks them at random."""
    return await answer(request, match.start, body)


@router.post("/match")
async def replay(request: Request, body: History) -> Response:
    """Describe a game, and replay `moves` from a position. Nothing is solved."""
    return await answer(request, match.replay, body)


@router.post("/move")
async def move(request: Request, body: Turn) -> Response:
    """Make a `move`, a `reply` or both, and give the `turns` made, each with the heaps after it.

    A move that the rules forbid is answered with `illegal`, which says why. A perfect reply that
    cannot be proved is not made, and the answer is `undecided`. A guess is just a legal move.
    """
    return await answer(request, match.move, body)


@router.post("/moves")
async def moves(request: Request, body: AboutPosition) -> Response:
    """List the first legal moves."""
    return await answer(request, match.moves, body)


@router.post("/hint")
async def hint(request: Request, body: AboutPosition) -> Response:
    """Give a winning `move`, or null if there is none."""
    return await answer(request, match.hint, body)


@router.post("/review")
async def review(request: Request, body: History) -> Response:
    """Find the move, counted from 0, at which the loser of a finished match last could have won."""
    return await answer(request, match.review, body)


@router.post("/why")
async def explain(request: Request, body: AboutPosition) -> Response:
    """Say who wins and why, as paragraphs and tables, with the first winning moves."""
    return await answer(request, why.why, body)

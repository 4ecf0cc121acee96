"""Learning which positions some code asks about, without changing its answers."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from misere._api.game import Game
from misere._api.meter import ABOUT_A_POSITION, Asked
from misere._api.position import Position
from misere._api.session import Session, go_between
from misere._core.play import play_name
from misere._core.work import Result, Work
from misere._engine.solver import Solver


class Listener:
    def __init__(self) -> None:
        self._asked: dict[Asked, None] = {}

    @contextmanager
    def listening(self) -> Iterator[None]:
        token = go_between.set(self)
        try:
            yield
        finally:
            go_between.reset(token)

    def positions(self) -> Iterator[Position]:
        """List each once, in the order of asking."""
        for session, heaps in self._asked:
            yield Game(session.rules, play=play_name(session.misere)).position(heaps)

    def twin_of(self, session: Session) -> Session:
        return session

    def ask(
        self, session: Session, question: Hashable, start: Callable[[Solver], Work[Result]]
    ) -> Result:
        if isinstance(question, tuple) and question[0] in ABOUT_A_POSITION:
            self._asked[Asked(session, question[1])] = None
        token = go_between.set(None)
        try:
            return session.ask(question, start)
        finally:
            go_between.reset(token)

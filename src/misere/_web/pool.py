"""The workers, in two lanes, so that a long question never stands in front of a move.

Every question first gets a moment from a quick worker, which is enough in a solved game. If that
runs out, a slow worker takes the question over, with the whole time limit and a low priority.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from misere._core.errors import LimitExceeded, MisereError
from misere._web import settings as limits
from misere._web.process import Report, Worker, WorkerDied
from misere._web.protocol import Kind, Reply, as_json, undecided
from misere._web.settings import Settings

Question = Callable[[Any, dict[str, Any]], dict[str, Any]]

TOO_BUSY = Reply.error(Kind.BUSY, "the server is busy with other questions; try again in a moment")

_SECONDS_BETWEEN_FAILED_STARTS = 2
_LONGEST_WAIT = 60


@dataclass(frozen=True)
class Job:
    question: Question
    asked: dict[str, Any]

    def line(self, seconds: float, *, quick: bool) -> bytes:
        name = f"{self.question.__module__}:{self.question.__name__}"
        return as_json({"question": name, "asked": self.asked, "seconds": seconds, "quick": quick})


class NoWorker(Exception):
    """None came free in time."""


class Lane:
    """A fixed number of workers, taken in the order of asking. One that dies is replaced."""

    def __init__(self, settings: Settings, *, slow: bool) -> None:
        self._settings, self._is_slow = settings, slow
        self._idle: list[Worker] = []
        self._available = asyncio.Semaphore(0)
        self._keepers: list[asyncio.Task[None]] = []
        self.questions = 0
        """Those being answered, and those waiting."""

    @property
    def is_full(self) -> bool:
        return self._available.locked()

    async def add_worker(self) -> None:
        worker = await Worker.start(self._settings, slow=self._is_slow)
        self._keepers.append(asyncio.create_task(self._keep(worker)))

    async def _keep(self, worker: Worker) -> None:
        try:
            while True:
                self._give_back(worker)
                await worker.ended()
                await worker.end()  # What its rules started may have outlived it.
                worker = await self._replacement()
        finally:
            await worker.end()

    async def _replacement(self) -> Worker:
        while True:
            try:
                return await Worker.start(self._settings, slow=self._is_slow)
            except (MisereError, WorkerDied, OSError) as error:
                logging.getLogger(__name__).error("a new worker could not start: %s", error)
                await asyncio.sleep(_SECONDS_BETWEEN_FAILED_STARTS)

    async def close(self) -> None:
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    async def ask(self, job: Job, seconds: float, report: Report | None = None) -> Reply:
        self.questions += 1
        try:
            worker = await self._take(job.asked.get("game"))
            try:
                return await worker.ask(job.line(seconds, quick=not self._is_slow), seconds, report)
            finally:
                if worker.is_alive:
                    self._give_back(worker)
        finally:
            self.questions -= 1

    async def _take(self, game: object) -> Worker:
        """Prefer the worker that last had this game, and else the one that has rested longest."""
        while True:
            try:
                async with asyncio.timeout(_LONGEST_WAIT):
                    await self._available.acquire()
            except TimeoutError:
                raise NoWorker from None
            warm = (worker for worker in reversed(self._idle) if worker.last_game == game)
            worker = next(warm, self._idle[0])
            self._idle.remove(worker)
            if worker.is_alive:
                worker.last_game = game
                return worker

    def _give_back(self, worker: Worker) -> None:
        self._idle.append(worker)
        self._available.release()


class Pool:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._quick, self._slow = Lane(settings, slow=False), Lane(settings, slow=True)

    async def start(self) -> None:
        await self._quick.add_worker()  # Alone, so that rules that do not load fail only once.
        lanes = [self._quick] * (limits.QUICK_WORKERS - 1) + [self._slow] * limits.SLOW_WORKERS
        await asyncio.gather(*(lane.add_worker() for lane in lanes))

    async def close(self) -> None:
        await asyncio.gather(self._quick.close(), self._slow.close())

    async def ask_quickly(self, job: Job) -> Reply | None:
        """Return None if the question is one for `ask_slowly`."""
        try:
            with suppress(WorkerDied, TimeoutError):
                reply = await self._quick.ask(job, limits.QUICK_SECONDS)
                if reply.kind != Kind.UNFINISHED:
                    return reply
        except NoWorker:
            return TOO_BUSY
        is_crowded = self._slow.questions >= limits.SLOW_WORKERS + limits.MOST_WAITING
        return TOO_BUSY if is_crowded else None

    async def ask_slowly(self, job: Job, seconds: float, report: Report | None = None) -> Reply:
        if report and self._slow.is_full:
            report(as_json({"progress": "waiting for a free worker"}))
        try:
            return await self._slow.ask(job, seconds, report)
        except NoWorker:
            return TOO_BUSY
        except TimeoutError:
            overrun = LimitExceeded(f"the time limit of {seconds:g} s ran out", limit="time")
            return Reply.of(Kind.ANSWER, undecided(overrun))
        except WorkerDied:
            return Reply.error(Kind.FAULT, "the worker that had this question died; try again")

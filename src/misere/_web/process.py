"""A worker process, as the server sees it."""

from __future__ import annotations

import asyncio
import json
import os
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from misere._core.errors import RulesError
from misere._web.protocol import CANCEL, Kind, Reply, as_json
from misere._web.settings import MOST_ANSWER_BYTES, Settings

GRACE = 2.0
"""The seconds that a worker has to notice its time limit or a cancellation, before it is killed."""

Report = Callable[[bytes], object]


class WorkerDied(Exception):
    pass


class Worker:
    def __init__(self, process: Process) -> None:
        assert process.stdin
        assert process.stdout
        self._process, self._to, self._from = process, process.stdin, process.stdout
        self._is_killed = False
        self.last_game: object = None

    @classmethod
    async def start(cls, settings: Settings, *, slow: bool) -> Worker:
        """Return a worker that is ready, or raise RulesError if the given rules do not load."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "misere._web.worker"),
            stdin=PIPE,
            stdout=PIPE,
            limit=2 * MOST_ANSWER_BYTES,
            process_group=0,  # Ctrl-C is for the server, which then ends its workers.
        )
        worker = cls(process)
        try:
            worker._to.write(as_json(asdict(settings) | {"slow": slow}) + b"\n")
            reply = await worker._final_reply(None)
            if reply.kind != Kind.READY:
                raise RulesError(json.loads(reply.body)["error"])
        except BaseException:
            await worker.end()
            raise
        return worker

    @property
    def is_alive(self) -> bool:
        return not self._is_killed and self._process.returncode is None

    async def ask(self, job: bytes, seconds: float, report: Report | None) -> Reply:
        """Raise WorkerDied, or TimeoutError if the worker overran and had to be killed."""
        self._to.write(job + b"\n")
        try:
            return await self._reply_within(seconds + GRACE if seconds else None, report)
        except asyncio.CancelledError:
            if self.is_alive:
                self._to.write(CANCEL)
                try:
                    await self._reply_within(GRACE, None)
                except (WorkerDied, TimeoutError, asyncio.CancelledError):
                    self._kill()  # Or its reply would go to the next question.
            raise

    async def _reply_within(self, seconds: float | None, report: Report | None) -> Reply:
        try:
            async with asyncio.timeout(seconds):
                return await self._final_reply(report)
        except (WorkerDied, TimeoutError):
            self._kill()
            raise

    async def _final_reply(self, report: Report | None) -> Reply:
        while True:
            try:
                reply = Reply.read(await self._from.readuntil())
            except (EOFError, asyncio.LimitOverrunError):
                raise WorkerDied from None
            if reply.kind != Kind.PROGRESS:
                return reply
            if report:
                report(reply.body)

    def _kill(self) -> None:
        if not self._is_killed:
            with suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)  # With what a user's rules ran.
        self._is_killed = True

    async def ended(self) -> None:
        await self._process.wait()

    async def end(self) -> None:
        self._kill()
        await self.ended()

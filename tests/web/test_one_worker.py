"""One worker process, asked directly, so that it is known who answers."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager

import psutil
import pytest

from misere._core.limits import SharedLimits
from misere._web import worker as inside
from misere._web.pool import Job
from misere._web.process import Worker
from misere._web.protocol import Kind
from misere._web.questions.judge import judge
from misere._web.questions.solve import solve
from misere._web.settings import MOST_ANSWER_BYTES, QUICK_SECONDS, Settings


def position(game, *heaps):
    return Job(solve, {"game": game, "play": "misere", "heaps": heaps, "moves": 1})


def judged(format, text):
    return Job(judge, {"format": format, "input": text, "layout": None, "strict": False})


@asynccontextmanager
async def a_worker():
    worker = await Worker.start(Settings(), slow=False)
    try:
        yield worker
    finally:
        await worker.end()


async def assert_answers_its_own_question(worker):
    reply = await worker.ask(position("kayles", "1", "5").line(0, quick=False), 0, None)
    assert json.loads(reply.body).items() >= {"heaps": ["1", "5"], "outcome": "P"}.items()


@pytest.mark.parametrize(
    "job",
    [
        position("nim", *["10^3999"] * 10_000),
        position("euclid", *["(10^3999,3^8000)"] * 10_000),
        position("staircase", *[f"({','.join(['10^3999'] * 5000)})"] * 4),
    ],
    ids=["heaps", "components", "steps"],
)
def test_a_quick_worker_hands_on_what_takes_seconds_to_read_or_write(job):
    async def check():
        async with a_worker() as worker:
            times = psutil.Process(worker._process.pid).cpu_times
            before = times().user
            reply = await worker.ask(job.line(QUICK_SECONDS, quick=True), 0, None)
            assert reply.kind == Kind.UNFINISHED
            assert (
                times().user - before < 1
            )  # Processor time, which a busy machine does not add to.
            await assert_answers_its_own_question(worker)

    asyncio.run(check())


@pytest.mark.parametrize("cancellations", [1, 2])
def test_the_reply_to_a_cancelled_question_goes_to_no_other(cancellations):
    async def check():
        async with a_worker() as worker:
            line = judged("hdu2147", "1999 2000\n0 0\n").line(0, quick=False)
            asking = asyncio.create_task(worker.ask(line, 0, None))
            for _ in range(cancellations):
                await asyncio.sleep(0)
                asking.cancel()
            await asyncio.wait([asking])
            assert asking.cancelled()
            if worker.is_alive:  # One that was slow to stop is killed.
                await assert_answers_its_own_question(worker)

    asyncio.run(check())


def test_a_vast_answer_is_refused(monkeypatch):
    monkeypatch.setattr(sys.modules[solve.__module__], "solve", lambda *_: "1" * MOST_ANSWER_BYTES)
    job = json.loads(position("nim").line(0, quick=False))
    reply = inside._reply(None, job, SharedLimits())
    assert reply.kind == Kind.BAD_INPUT
    assert b"over 32 MB" in reply.body

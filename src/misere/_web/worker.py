"""A worker process: it answers one question at a time, until its input closes."""

from __future__ import annotations

import gc
import json
import os
import pkgutil
import signal
import sys
import threading
import traceback
from contextlib import nullcontext, suppress
from contextvars import copy_context
from importlib import import_module
from itertools import starmap
from queue import SimpleQueue
from typing import Any, NoReturn

from misere._core.errors import LimitExceeded, MisereError
from misere._core.limits import SharedLimits
from misere._core.memory import too_little_memory
from misere._rules.watchdog import Watchdog
from misere._web import questions
from misere._web.cutoff import Cancelled, Cutoff
from misere._web.games import Games
from misere._web.given import Given
from misere._web.protocol import CANCEL, Kind, Reply, undecided
from misere._web.settings import MOST_ANSWER_BYTES


class Line:
    """The pipes to the server. A user's rules that print or read cannot touch them."""

    def __init__(self) -> None:
        self._from, self._to = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._jobs: SimpleQueue[bytes] = SimpleQueue()
        self._is_cancelled = False
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self._from:
            self._is_cancelled = line == CANCEL
            if line != CANCEL:
                self._jobs.put(line)
        _leave()

    def receive(self) -> Any:
        return json.loads(self._jobs.get())

    def send(self, reply: Reply) -> None:
        try:
            self._to.write(reply.line())
            self._to.flush()
        except OSError:
            _leave()

    def report(self, doing: str) -> None:
        if self._is_cancelled:
            raise Cancelled
        self.send(Reply.of(Kind.PROGRESS, {"progress": doing}))


def _leave() -> NoReturn:
    """The server has gone, however it ended. Take along whatever a user's rules started."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def main() -> None:
    line = Line()
    setup = line.receive()
    try:
        games = _prepare(setup)
    except MisereError as error:
        line.send(Reply.error(Kind.BAD_INPUT, error.cause))
        return
    line.send(Reply.of(Kind.READY))
    while True:
        job = line.receive()
        progress = None if job["quick"] else line.report
        limits = SharedLimits(job["seconds"], setup["memory"], progress)
        # A question that is broken off may leave its context half restored.
        line.send(copy_context().run(_reply, games, job, limits))
        games.note_memory()


def _prepare(setup: dict[str, Any]) -> Games:
    for module in pkgutil.walk_packages(questions.__path__, f"{questions.__name__}."):
        import_module(module.name)
    watchdog = Watchdog() if setup["games"] else None
    with SharedLimits(setup["timeout"], setup["memory"]) as limits, limits.deadline():
        games = Games(starmap(Given, setup["games"]), setup["atlas"], setup["memory"])
    if watchdog:
        watchdog.watch_memory()
    if sys.platform != "win32":
        _confine(setup["memory"], is_slow=setup["slow"])
    gc.freeze()
    return games


def _confine(megabytes: float, *, is_slow: bool) -> None:
    """Let moves go first, and stop whatever the games' own account of memory misses."""
    import resource

    if is_slow:
        os.nice(10)
    with suppress(OSError, ValueError, OverflowError), open("/proc/self/statm") as sizes:
        mapped = int(sizes.read().split()[0]) * resource.getpagesize()
        most = mapped + int((2 * megabytes + 256) * 2**20)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _reply(games: Games, job: dict[str, Any], limits: SharedLimits) -> Reply:
    module, _, name = job["question"].partition(":")
    clock = limits.deadline()
    try:
        with limits, clock, Cutoff(clock) if job["quick"] else nullcontext():
            reply = Reply.of(Kind.ANSWER, getattr(sys.modules[module], name)(games, job["asked"]))
    except Cancelled:
        return Reply.of(Kind.UNFINISHED)
    except LimitExceeded as error:
        reply = Reply.of(Kind.ANSWER, undecided(error))
    except MemoryError:
        games.forget()
        shortage = too_little_memory(limits.memory, 0, "this question")
        return Reply.of(Kind.ANSWER, undecided(shortage))
    except MisereError as error:
        return Reply.error(Kind.BAD_INPUT, str(error).replace("`", ""))
    except Exception:
        traceback.print_exc()
        return Reply.error(Kind.FAULT, "this is a fault in misere; the server's log has details")
    if len(reply.body) > MOST_ANSWER_BYTES:
        why = f"the answer would be over {MOST_ANSWER_BYTES >> 20} MB; ask for less"
        return Reply.error(Kind.BAD_INPUT, why)
    # A question may answer in part when time runs out, so only the clock can tell.
    return Reply.of(Kind.UNFINISHED) if job["quick"] and clock.left() < 0 else reply


if __name__ == "__main__":
    main()

"""Time, memory and progress, which travel together through every long computation."""

from __future__ import annotations

from time import monotonic

from misere._errors import InputError, LimitExceeded, quote

TYPE_CHECKING = False  # Importing typing would add a sixth to the start-up of `misere judge`.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

DEFAULT_TIMEOUT = 60.0
DEFAULT_MEMORY = 1024
_START_UP_BYTES = 24 << 20
_COUNTED_SHARE = 0.9  # The rest is for what no table accounts for.
_PLENTY = 10**12
_NEVER = float("inf")


class Interruption(Exception):
    """What `Limits.check` raises."""


class OutOfTime(LimitExceeded, Interruption):
    """The time limit has passed, so no other method need be tried."""


class _TurnOver(Interruption):
    """Unwinds to the `Limits.turn` whose time has run out."""


def checked_amount(value: float, least: float, rule: str) -> float:
    """Return any real number as a float, cut down to more than can ever be used."""
    try:
        if value >= least:
            return float(min(value, _PLENTY))
    except (TypeError, ValueError):
        pass
    raise InputError(f"{rule}, not {quote(value)}")


class Limits:
    """The allowance of one solver. Its clock runs only inside `with limits:`.

    Each outermost `with` has the whole timeout, unless `cumulative` makes them share it.
    """

    def __init__(
        self,
        *,
        timeout: float | None = DEFAULT_TIMEOUT,
        memory: float = DEFAULT_MEMORY,
        cumulative: bool = False,
        progress: Callable[[str], None] | None = None,
    ) -> None:
        if timeout is not None:
            timeout = checked_amount(timeout, 0, "the timeout must be 0 (none) or more seconds")
        self.timeout = timeout or _NEVER
        self.memory = checked_amount(memory, 32, "the memory limit must be at least 32 MB")
        self._cumulative = cumulative
        self._progress = progress
        self._reserved: dict[object, int] = {}
        self._remaining = self.timeout
        self._deadline = self._turn_end = _NEVER
        self._depth = 0

    def __enter__(self) -> None:
        if not self._depth:
            self._deadline = monotonic() + self._remaining
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            if self._cumulative:
                self._remaining = self._deadline - monotonic()
            self._deadline = _NEVER

    def check(self, doing: str) -> None:
        """Report progress, and raise if time is up. `doing` completes "while ..."."""
        now = monotonic()
        if now > self._deadline:
            raise OutOfTime(
                f"the time limit of {self.timeout:g} s ran out while {doing}; raise --timeout"
            )
        if now > self._turn_end:
            raise _TurnOver
        if self._progress:
            self._progress(doing)

    def slices(self, doing: str) -> Iterator[int]:
        """Yield, for ever, how many steps a kernel should take next."""
        for steps in _pace():
            self.check(doing)
            yield steps

    def ranges(self, start: int, stop: int, doing: str) -> Iterator[tuple[int, int]]:
        """Cut a range into slices for a kernel. `{}` in `doing` stands for the place reached."""
        pace = _pace()
        while start < stop:
            self.check(doing.format(start))
            end = min(start + next(pace), stop)
            yield start, end
            start = end

    def room(self, owner: object) -> int:
        """Return the bytes that `owner` may hold beside what all others have reserved."""
        others = sum(self._reserved.values()) - self._reserved.get(owner, 0)
        return int(_COUNTED_SHARE * self.memory * 2**20) - _START_UP_BYTES - others

    def reserve(self, owner: object, size: int, doing: str) -> None:
        """Record that `owner` is about to hold `size` bytes in all; raise if they do not fit."""
        if size > self.room(owner):
            raise LimitExceeded(
                f"the memory limit of {self.memory:g} MB is too small for {doing}; raise --memory"
            )
        self._reserved[owner] = size

    def release(self, owner: object) -> None:
        self._reserved.pop(owner, None)

    def release_all(self) -> None:
        self._reserved.clear()

    def turn(self, seconds: float) -> _Turn:
        """Return a context whose block is quietly abandoned after `seconds`."""
        return _Turn(self, seconds)


def _pace() -> Iterator[int]:
    """Keep slices near 10 ms on any machine, because a compiled loop is deaf to Ctrl-C."""
    steps = 32
    while True:
        started = monotonic()
        yield steps
        elapsed = monotonic() - started
        if elapsed < 0.0005:
            steps = min(4 * steps, 1 << 30)
        elif elapsed < 0.005:
            steps = min(2 * steps, 1 << 30)
        elif elapsed > 0.02:
            steps = max(steps // 2, 1)


class _Turn:
    def __init__(self, limits: Limits, seconds: float) -> None:
        self._limits = limits
        self._seconds = seconds

    def __enter__(self) -> None:
        self._outer_end = self._limits._turn_end
        self._limits._turn_end = min(self._outer_end, monotonic() + self._seconds)

    def __exit__(self, kind: object, *_: object) -> bool:
        self._limits._turn_end = self._outer_end
        return kind is _TurnOver and monotonic() <= self._outer_end

"""The time, inference and memory limits of a query, and the watchdog that enforces them."""

import time
from dataclasses import dataclass, replace
from typing import NamedTuple

from inference.errors import PrologError
from kb.errors import UsageError
from kb.terms import Term

POLL_INFERENCES = 4096  # between two looks at the clock
GRACE_SECONDS = 0.1  # that a program gets to deal with a limit that it has caught
WIND_UP_SECONDS = 0.5  # that clean-up handlers get after Ctrl-C
GRACE_INFERENCES = 100_000
LEAST_MEMORY = 1 << 20  # bytes


@dataclass(frozen=True)
class Limits:
    """What one query may use. Time counts only while it runs, and memory is in bytes."""

    seconds: float | None = None
    inferences: int | None = None
    memory: int = 1 << 30

    def __post_init__(self) -> None:
        for name in ("seconds", "inferences", "memory"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and 0 <= value < 1 << 63):
                raise UsageError(f"a limit on {name} is a number from 0 up, not {value!r:.60}")
        object.__setattr__(self, "memory", int(self.memory or 0))
        if self.memory < LEAST_MEMORY:
            raise UsageError(f"the memory limit must be at least {LEAST_MEMORY} bytes")

    def words_for(self, resource: str) -> str:
        """Return the phrase for going over a limit, such as "went over the memory limit of…"."""
        if resource == "time":
            return f"was still running at the time limit of {self.seconds:g} s"
        if resource == "inferences":
            return f"was still running at the limit of {self.inferences:,} inferences"
        unit, size = ("GiB", 1 << 30) if self.memory >= 1 << 30 else ("MiB", 1 << 20)
        return f"went over the memory limit of {self.memory / size:.4g} {unit}"


class LimitExceeded(Exception):
    """Raised when a query goes over a limit.

    The program can catch it, unless it is `final` because the grace period has been used up too.
    """

    def __init__(self, resource: str, limits: Limits, final: bool) -> None:
        self.resource = resource
        self.limits = limits
        self.final = final


class Alarm(NamedTuple):
    """A limit that the program set itself, with the ball to throw."""

    timed: bool
    due: float
    ball: Term


class Watchdog:
    """Enforces the limits of one search, and throws the alarms that its program has set."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.alarms: dict[int, Alarm] = {}
        self.deadline = limits.seconds  # while the query waits, the seconds that it has left
        self._allowed = limits.inferences
        self._breaches = 0
        self.exceeded = ""  # the resource whose limit was met

    def resume(self) -> None:
        if self.deadline is not None:
            self.deadline += time.monotonic()

    def pause(self) -> None:
        if self.deadline is not None:
            self.deadline -= time.monotonic()

    def wind_up(self) -> None:
        """Allow an interrupted query only a moment more."""
        self.limits = replace(self.limits, seconds=WIND_UP_SECONDS)
        self.deadline = time.monotonic() + WIND_UP_SECONDS
        self._breaches = 2

    def check_time(self) -> None:
        if self.deadline is None and not self.alarms:
            return
        now = time.monotonic()
        if self.deadline is not None and now > self.deadline:
            self._exceed("time")
        self._ring(True, now)

    def check_inferences(self, inferences: int) -> int:
        """Check the inference limit and alarms, and return the inferences until the next check."""
        if self._allowed is None and not self.alarms:
            return POLL_INFERENCES
        if self._allowed is not None and inferences > self._allowed:
            self._exceed("inferences", inferences)
        self._ring(False, inferences)
        dues = [alarm.due for alarm in self.alarms.values() if not alarm.timed]
        if self._allowed is not None:
            dues.append(self._allowed)
        return int(min([POLL_INFERENCES, *(due - inferences for due in dues)]))

    def _ring(self, timed: bool, now: float) -> None:
        for number, alarm in self.alarms.items():
            if alarm.timed == timed and now > alarm.due:
                del self.alarms[number]
                raise PrologError(alarm.ball)

    def _exceed(self, resource: str, inferences: int = 0) -> None:
        """Raise LimitExceeded.

        The first time, whatever catches it gets a grace period to run in. The second time, only
        clean-up handlers get one.
        """
        self._breaches += 1
        self.exceeded = resource
        if self._breaches <= 2:
            if resource == "time":
                self.deadline = time.monotonic() + GRACE_SECONDS
            else:
                self._allowed = inferences + GRACE_INFERENCES
        raise LimitExceeded(resource, self.limits, self._breaches > 1)

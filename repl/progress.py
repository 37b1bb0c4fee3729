"""How far a long job has got, and how long the rest will take."""

import os
import sys
from contextlib import suppress
from time import monotonic

LOGGED_EVERY = 10  # seconds between lines, where they cannot overwrite each other
TICK = 0.2  # seconds
QUIET_SECONDS = 0.3  # of loading, before a terminal shows progress
LOGGED_AFTER = 5  # seconds of loading, before anything else does


class Progress:
    """One line on standard error. `total` is None if it is not known."""

    def __init__(self, unit: str, total: int | None) -> None:
        self._unit, self._total = unit, total
        self._done = self._timed = 0
        self._start, self._logged = monotonic(), -float(LOGGED_EVERY)
        self._is_shown = False

    def skip(self) -> None:
        """Count a unit that took no work."""
        self._done += 1
        if self._timed:
            self._estimate()

    def advance(self) -> None:
        self._done += 1
        self._timed += 1
        self._estimate()

    def finish(self) -> None:
        self.show(f"in {duration(monotonic() - self._start)}", always=True)

    def _estimate(self) -> None:
        seconds = monotonic() - self._start
        if self._total is None:
            self.show(f"{duration(seconds)} so far")
        elif self._done < self._total:
            self.show(f"about {duration(seconds / self._timed * (self._total - self._done))} left")

    def show(self, remark: str, *, always: bool = False) -> None:
        count = f"{self._done:,}" + ("" if self._total is None else f" of {self._total:,}")
        unit = self._unit + "s" * ((self._total or self._done) != 1)
        self.say(f"{count} {unit}, {remark}", always=always)

    @property
    def seconds(self) -> float:
        return monotonic() - self._start

    def say(self, text: str, *, always: bool = False) -> None:
        if _is_live():
            self._write(f"\r{text}\x1b[K")
            self._is_shown = True
        elif always or monotonic() - self._start >= self._logged + LOGGED_EVERY:
            self._write(f"{text}\n")
            is_under_way = self._timed or self.seconds >= LOGGED_AFTER
            self._logged = self.seconds if is_under_way else self._logged

    def clear(self) -> None:
        """Make way for other output."""
        if self._is_shown:
            self._write("\r\x1b[K")
            self._is_shown = False

    def _write(self, text: str) -> None:
        with suppress(OSError):
            print(text, end="", file=sys.stderr, flush=True)


class Ticker(Progress):
    """Progress in many small steps, of which a terminal hears a few times a second.

    Anything else hears only of a long run, and only if it `is_logged`.
    """

    def __init__(self, unit: str, total: int | None, *, is_logged: bool = False) -> None:
        super().__init__(unit, total)
        wait = TICK if sys.stderr.isatty() else LOGGED_AFTER if is_logged else float("inf")
        self._due = monotonic() + wait

    def _estimate(self) -> None:
        if monotonic() >= self._due:
            self._due = monotonic() + TICK
            super()._estimate()


class Loading:
    """Shows how far a source has got, once it has taken long enough for someone to wonder."""

    def __init__(self) -> None:
        self._line: Progress | None = None

    def __call__(self, label: str, done: int, total: int) -> None:
        line = self._line = self._line or Progress("byte", total)
        if done >= total:
            line.clear()
            self._line = None
        elif done and (seconds := line.seconds) >= (QUIET_SECONDS if _is_live() else LOGGED_AFTER):
            left = duration(seconds * (total - done) / done)
            line.say(f"Loading {label}: {100 * done // total}%, about {left} left")


def _is_live() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(round(seconds), 1)} s"
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 100 else f"{minutes // 60} h {minutes % 60} min"

"""Show on standard error how far a long job has got, and how long the rest will take.

On a terminal rich draws one line, with a bar. A log gets a whole line now and then, without rich.
"""

import os
import sys
from contextlib import suppress
from functools import cached_property
from time import monotonic

from repl import deferred
from repl.console import wants_colour

REFRESH_SECONDS = 0.2
QUIET_SECONDS = 0.3  # of loading, before a terminal shows progress
LOGGED_AFTER = 5  # seconds of work, before a log does
LOGGED_EVERY = 10  # seconds between the lines of a log
BAR_COLUMNS = 20


class Progress:
    """Counts the units of a job that are done, and shows that on standard error.

    `total` is None if it is not known.
    """

    def __init__(self, unit: str, total: int | None) -> None:
        self._unit, self._total = unit, total
        self._done = self._timed = 0
        self._start, self._logged = monotonic(), -float(LOGGED_EVERY)
        self._is_shown = False

    @property
    def seconds(self) -> float:
        """The time since the job began."""
        return monotonic() - self._start

    @property
    def count(self) -> str:
        """How many units are done, as in `12 of 300 games`."""
        total = "" if self._total is None else f" of {self._total:,}"
        plural = "s" * ((self._total or self._done) != 1)
        return f"{self._done:,}{total} {self._unit}{plural}"

    def advance(self) -> None:
        """Count a unit of work."""
        self._done += 1
        self._timed += 1
        self._estimate()

    def skip(self) -> None:
        """Count a unit that took no work, and so says nothing of the time that is left."""
        self._done += 1
        if self._timed:
            self._estimate()

    def finish(self) -> None:
        self.show(f"in {duration(self.seconds)}", always=True)

    def show(self, remark: str, *, always: bool = False) -> None:
        """Show the count, with a remark after it."""
        fraction = self._done / self._total if self._total else None
        self.say(f"{self.count}, {remark}", fraction, always=always)

    def say(self, text: str, fraction: float | None = None, *, always: bool = False) -> None:
        """Show a text in place of the last. A log gets only one now and then, unless `always`."""
        with suppress(OSError):
            if _can_draw():
                self._is_shown = True
                self._draw(text, fraction)
            elif always or self.seconds >= self._logged + LOGGED_EVERY:
                if self._timed or self.seconds >= LOGGED_AFTER:
                    self._logged = self.seconds
                print(text, file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Erase the progress line, to make way for other output."""
        if self._is_shown:
            self._is_shown = False
            with suppress(OSError):
                self._draw("", None)

    def _estimate(self) -> None:
        if self._total is None:
            self.show(f"{duration(self.seconds)} so far")
        elif self._done < self._total:
            left = self.seconds / self._timed * (self._total - self._done)
            self.show(f"about {duration(left)} left")

    @cached_property
    def _terminal(self) -> "deferred.Console":
        colours = wants_colour(sys.stderr)
        return deferred.Console(stderr=True, force_terminal=True, no_color=not colours)

    def _draw(self, text: str, fraction: float | None) -> None:
        """Draw over the line. rich's Live would hide the cursor, and a kill would leave it so."""
        terminal, codes = self._terminal, deferred.ControlType
        line = deferred.Text(text, end="")
        room = terminal.width - 1  # a line that wraps could not be drawn over
        line.truncate(room)
        with terminal:  # which writes it all at once
            terminal.control(deferred.Control(codes.CARRIAGE_RETURN))
            terminal.print(line, end="", soft_wrap=True)
            if fraction is not None and line.cell_len + 2 + BAR_COLUMNS <= room:
                terminal.out("  ", end="")
                terminal.print(deferred.ProgressBar(1, fraction, BAR_COLUMNS), end="")
            terminal.control(deferred.Control((codes.ERASE_IN_LINE, 0)))


class ThrottledProgress(Progress):
    """Progress in many small steps, which a terminal shows a few times a second.

    A log shows only a long job, and only if it `is_logged`.
    """

    def __init__(self, unit: str, total: int | None, *, is_logged: bool = False) -> None:
        super().__init__(unit, total)
        wait_in_log = LOGGED_AFTER if is_logged else float("inf")
        self._due = monotonic() + (REFRESH_SECONDS if sys.stderr.isatty() else wait_in_log)

    def _estimate(self) -> None:
        if monotonic() >= self._due:
            super()._estimate()
            self._due = monotonic() + REFRESH_SECONDS


class LoadingProgress:
    """Shows how far a source has got, once it has taken long enough for someone to wonder."""

    def __init__(self) -> None:
        self._line: Progress | None = None
        self._due = 0.0  # in seconds since the source was begun

    def __call__(self, label: str, done: int, total: int) -> None:
        if self._line is None:
            self._line = Progress("byte", total)
            self._due = QUIET_SECONDS if _can_draw() else LOGGED_AFTER
        line = self._line
        if done >= total:
            line.clear()
            self._line = None
        elif done and (seconds := line.seconds) >= self._due:
            self._due = seconds + REFRESH_SECONDS
            left = duration(seconds * (total - done) / done)
            line.say(f"Loading {label}: {100 * done // total}%, about {left} left", done / total)


def _can_draw() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def duration(seconds: float) -> str:
    """Return a length of time, roughly, as `40 s`, `12 min` or `2 h 5 min`."""
    if seconds < 100:
        return f"{max(round(seconds), 1)} s"
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 100 else f"{minutes // 60} h {minutes % 60} min"

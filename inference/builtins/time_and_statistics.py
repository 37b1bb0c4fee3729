"""Builtins for the clock and for resource use: `get_time/1`, `sleep/1` and `statistics/2`."""

import os
import time

from inference.builtins.numbers import need_float
from inference.errors import domain_error
from inference.program.builtin_registry import Effect, Result, builtin
from inference.program.extensions import Extension
from inference.runtime.argument_checks import need_atom, need_integer
from inference.runtime.runtime import Runtime
from kb.terms import Term

NAP_SECONDS = 0.02  # between two looks at the limits


class Readings(Extension):
    """What statistics/2 last gave for each key."""

    def __init__(self, runtime: Runtime) -> None:
        self.by_key: dict[str, int] = {}


@builtin("get_time(-Stamp)", also=Effect.READS_OUTSIDE)
def get_time(_: Term) -> Result:
    """It is now Stamp seconds since the start of 1970."""
    return (time.time(),)


@builtin("sleep(+Seconds)")
def sleep(runtime: Runtime, seconds: Term) -> Result:
    """Nothing happens for Seconds, which count towards a time limit."""
    end = time.monotonic() + need_float(seconds)
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, NAP_SECONDS))
        for search in runtime.running:
            search.check_time()
    return True


def _inferences(runtime: Runtime) -> int:
    return runtime.pool.inferences + sum(search.inferences for search in runtime.running)


def _milliseconds(runtime: Runtime, key: str) -> int:
    if key == "runtime":
        return time.process_time_ns() // 1_000_000
    if key == "system_time":
        return int(os.times().system * 1000)
    return int((time.time() - runtime.started) * 1000)


@builtin("statistics(+Key, -Value)")
def statistics(runtime: Runtime, key: Term, _: Term) -> Result:
    """The measure Key stands at Value.

    `cputime` is in seconds, and `inferences` a count. `runtime` and `walltime` give milliseconds
    as `[Total, SinceLast]`, and `real_time` likewise gives seconds.
    """
    match name := need_atom(key):
        case "cputime" | "process_cputime":
            return None, time.process_time()
        case "inferences":
            return None, _inferences(runtime)
        case "epoch" | "process_epoch":
            return None, runtime.started
        case "stack_limit":
            return None, runtime.running[-1].watchdog.limits.memory
        case "runtime" | "system_time" | "walltime":
            now, first = _milliseconds(runtime, name), 0
        case "real_time":
            now, first = int(time.time()), int(runtime.started)
        case _:
            raise domain_error("statistics_key", key)
    readings = Readings.of(runtime).by_key
    last, readings[name] = readings.get(name, first), now
    return None, [now, now - last]


def _report(runtime: Runtime, inferences: int, processor: float, wall: float) -> bool:
    line = f"% {inferences:,} inferences, {processor:.3f} CPU in {wall:.3f} seconds"
    print(line, file=runtime.console.error)
    return True


@builtin("statistics")
def report_all(runtime: Runtime) -> Result:
    """The inferences and the time used so far are written to standard error."""
    wall = time.time() - runtime.started
    return _report(runtime, _inferences(runtime), time.process_time(), wall)


@builtin("'$report_use'(+Inferences, +Processor, +Wall)")
def report_use(runtime: Runtime, inferences: Term, processor: Term, wall: Term) -> Result:
    return _report(runtime, need_integer(inferences), need_float(processor), need_float(wall))

"""Driving one goal on a machine, from answer to answer."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from inference.errors import LimitError, PrologError, indicator, permission_error, resource_error
from inference.kernel import queries
from inference.kernel.codes.layout import Boot, Clause, Pred, Status
from inference.kernel.codes.ops import Op
from inference.kernel.loop import run
from inference.kernel.machine import Machine, poll_soon
from inference.limits import Alarm, Exceeded, Limits, Watchdog
from inference.messages import LIMITS
from kb.terms import Compound, Term, Var

if TYPE_CHECKING:
    from inference.runtime import Runtime

Tracer = Callable[[str, int, Term], None]  # gets a port, the depth of the call and its goal
BYTES_PER_PART = 256  # what Python may need to spell out one part of a term
SAMPLED_FRAMES = 200  # in which to look for the rule that loops
MAX_NESTING = 100  # queries that run inside each other


class Search:
    """It holds a machine from the pool until it ends or is closed."""

    def __init__(self, runtime: "Runtime", machine: Machine, limits: Limits) -> None:
        self._runtime = runtime
        self.watchdog = Watchdog(limits)
        self.lemmas: list[Term] = []  # the steps that proofs of tabled answers refer to
        self.shown = 0  # how many of the wanted values are for a person, who may print them
        self.tracer: Tracer | None = None
        self.broken_assertions: list[Term] | None = None  # a test collects the first
        self.waiting: Term = []  # for each variable of the latest answer, the goals that wait on it
        self._started = self._stepping = self._had_effects = False
        self._inferences = self._alarms = 0
        self._raised: PrologError | None = None
        self._places: list[int] = []  # of the latest error
        self._library_seconds = 0.0
        self._machine: Machine | None = machine

    def __del__(self) -> None:
        if self._machine is not None:
            self._runtime.abandon(self._machine)

    @property
    def inferences(self) -> int:
        return queries.inferences(self._machine) if self._machine else self._inferences

    @property
    def had_effects(self) -> bool:
        return self._machine.effects > 0 if self._machine else self._had_effects

    def forbid_effects(self) -> None:
        """Have any builtin with an effect throw `error(has_effect, _)` instead."""
        assert self._machine is not None
        self._machine.effects = -1

    @property
    def exhausted(self) -> bool:
        return self._machine is None

    def next(self) -> list[Term] | None:
        """Return the values of the wanted variables in the next answer, or None."""
        runtime = self._runtime
        with runtime.lock:
            machine = self._machine
            if machine is None:
                return None
            if self._stepping:
                raise permission_error("resume", "running_query", "itself")
            if len(runtime.running) >= MAX_NESTING:
                raise resource_error("nested_queries")
            if not runtime.running and not self._started:
                runtime.begin_query()
            self._stepping = True
            self._library_seconds = runtime.loader.library_seconds
            runtime.running.append(self)
            self.watchdog.resume()
            try:
                status = self._run(machine, Boot.BACKTRACK if self._started else 0)
                if status == Status.THREW:
                    raise self._uncaught(machine)
                values = self._answer(machine) if status == Status.ANSWERED else None
            except BaseException as stop:
                if isinstance(stop, KeyboardInterrupt):
                    self.watchdog.wind_up()
                self._clean_up(machine)
                raise
            finally:
                self.watchdog.pause()
                runtime.running.pop()
                self._stepping = False
            self._started = True
            if values is None or not queries.has_choices(machine):
                self._release(machine)
            return values

    def _answer(self, machine: Machine) -> list[Term]:
        limits = self.watchdog.limits
        if queries.answer_unfolds(machine, self.shown, limits.memory // BYTES_PER_PART):
            words = f"{limits.words_for('memory')}, with an answer too large to spell out"
            formal = Compound("resource_error", ("memory",))
            raise LimitError(Compound("error", (formal, Compound("context", (Var(), words)))))
        try:
            values = queries.answer(machine, True)
        except PrologError:
            values = queries.answer(machine, False)
            if len(self._runtime.running) == 1:
                self._runtime.notify("note: an answer contains itself, so it is cut off at ...")
        self.waiting = values.pop()
        return values

    def close(self) -> None:
        """Give up the remaining answers, running any clean-up handlers."""
        with self._runtime.lock:
            if self._machine is not None and not self._stepping:
                self._runtime.running.append(self)
                self.watchdog.resume()
                try:
                    self._clean_up(self._machine)
                finally:
                    self._runtime.running.pop()

    def _clean_up(self, machine: Machine) -> None:
        try:
            with suppress(PrologError):
                while (address := queries.give_up(machine)) != Boot.STOP:
                    self._run(machine, address)
            while queries.give_up(machine) != Boot.STOP:
                pass  # a handler met a limit and could arm others for ever, so the rest are skipped
        finally:
            self._release(machine)

    def _release(self, machine: Machine) -> None:
        self._inferences = queries.inferences(machine)
        self._had_effects = machine.effects > 0
        self._machine = None
        self._runtime.return_machine(machine)

    def check_time(self) -> None:
        """Look at the clock. Loading the library is not the query's doing, so it is not charged."""
        loading = self._runtime.loader.library_seconds
        if self.watchdog.deadline is not None:
            self.watchdog.deadline += loading - self._library_seconds
        self._library_seconds = loading
        self.watchdog.check_time()

    def set_alarm(self, timed: bool, amount: float, ball: Term) -> int:
        """Have a ball thrown after so many seconds or inferences, and return the alarm's number."""
        assert self._machine is not None
        self._alarms += 1
        now = time.monotonic() if timed else self.inferences
        self.watchdog.alarms[self._alarms] = Alarm(timed, now + amount, ball)
        poll_soon(self._machine)
        return self._alarms

    def _run(self, machine: Machine, address: int) -> int:
        while True:
            try:
                return run(machine, address or queries.first_call(machine))
            except Exceeded as exceeded:
                error: PrologError = self._limit_error(machine, exceeded.resource, exceeded.limits)
                if exceeded.final:
                    raise self._located(error) from None
            except MemoryError:
                error = self._limit_error(machine, "memory", self.watchdog.limits)
            except RecursionError:
                error = self._in_context(machine, resource_error("stack_for_a_term_so_deep"))
            except PrologError as raised:
                error = self._in_context(machine, raised.with_traceback(None))
            self._raised = error
            address = queries.throw_term(machine, error.term)

    def _in_context(self, machine: Machine, error: PrologError) -> PrologError:
        """Note where an error arose, and name the running builtin if its context is open."""
        store = self._runtime.store
        self._places = [machine.fault, machine.site]
        match error.term:
            case Compound("error", (formal, Var())) if machine.fault:
                key = "is", 2
                if not Op.ADD <= store.get(machine.fault, 0) <= Op.COMPARE_CONSTANT:
                    key = store.key(machine.predicate)
                if key[0].startswith("$"):  # the library's own, so name what the program called
                    called = self._runtime.clause_at(machine.site)
                    key = store.key(store.get(machine.site, 1)) if called else ("call", 1)
                culprit = Compound(":", ("system", indicator(*key)))
                error.term = Compound("error", (formal, Compound("context", (culprit, Var()))))
        return error

    def _limit_error(self, machine: Machine, resource: str, limits: Limits) -> LimitError:
        from inference.blame import busiest_call

        runtime, store = self._runtime, self._runtime.store
        returns = queries.return_addresses(machine, SAMPLED_FRAMES)
        looping = busiest_call(runtime, returns) if len(returns) == SAMPLED_FRAMES else 0
        self._places = [looping, machine.site, busiest_call(runtime, returns)]
        if (
            not looping
            and not store.is_library(machine.predicate)
            and store.get(machine.predicate, Pred.LIVE)
        ):
            self._places.insert(0, machine.fault)
        owners = [store.get(at, Clause.OWNER) for at in map(runtime.clause_at, self._places) if at]
        if machine.explaining:  # a recursion that was compiled is surer than the latest goal
            owners.insert(1 if looping else 0, machine.explaining)
        named = (store.indicator(pred) for pred in owners if not store.is_library(pred))
        culprit = next(named, Var())
        context = Compound("context", (culprit, limits.words_for(resource)))
        error = LimitError(Compound("error", (Compound("resource_error", (resource,)), context)))
        if looping and resource == "memory":
            error.remedy = "this recursion may never end"
        return error

    def _uncaught(self, machine: Machine) -> PrologError:
        ball = queries.thrown(machine)
        match ball:
            case Compound("error", (Compound("resource_error", (resource,)), _)) if (
                resource in LIMITS
            ):
                error: PrologError = LimitError(ball)
            case _:
                error = PrologError(ball)
        if self._raised is not None and self._raised.message == error.message:
            error.diagnostic, error.remedy = self._raised.diagnostic, self._raised.remedy
        else:
            self._places = [machine.site]
        return self._located(error)

    def _located(self, error: PrologError) -> PrologError:
        from inference.blame import locate, remedy_for

        explaining = self._machine.explaining if self._machine else 0
        error.remedy = error.remedy or remedy_for(self._runtime, error.term)
        error.diagnostic = error.diagnostic or locate(
            self._runtime, error, self._places, explaining
        )
        return error

"""Run one goal on a machine from the engine's pool, from answer to answer.

This module is compiled, since most questions from Python are shorter than their setting up.
"""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import cython

from inference.errors import PassThrough, PrologError, permission_error, resource_error
from inference.program.program import Program
from inference.program.unknowns import TooManyCases
from inference.runtime.error_locations import ErrorTracker, too_large
from inference.runtime.limits import POLL_INFERENCES, Alarm, LimitExceeded, Limits, Watchdog
from inference.runtime.undecided import OpenAnswers, UndecidedAnswer, skipped_effects_note
from kb.diagnostics import SourceError
from kb.errors import UsageError
from kb.numerals import with_decimals
from kb.sources import MissingSource
from kb.support.time_checks import CHECK
from kb.terms import Term, Var

if not cython.compiled:
    from inference.kernel.clauses.exact_decimals import has_floats, set_exact
    from inference.kernel.constants.cells import Tag
    from inference.kernel.constants.layout import Boot, Status
    from inference.kernel.database import Database
    from inference.kernel.garbage_collection import reclaim
    from inference.kernel.instruction_loop import run
    from inference.kernel.machine import Machine, poll_soon
    from inference.kernel.proof_log import begin_log, is_recording, set_log
    from inference.kernel.proof_reader import take_log
    from inference.kernel.queries import (
        answer,
        answer_key,
        answer_unfolds,
        answer_with_symbols,
        first_call,
        give_up,
        give_up_doubtful,
        inferences_made,
        is_small,
        start,
    )

Tracer = Callable[[str, int, Term], None]  # gets a port, the depth of the call and its goal
CATCHABLE = (LimitExceeded, MemoryError, RecursionError, PrologError, SourceError, MissingSource)
WORDS_PER_PART = 32  # what Python may need to spell out one part of a term
MAX_NESTING = 100  # queries that run inside each other
POOLED_MACHINES = 4
POOLED_CELLS = 1 << 20  # a machine that has grown larger is dropped, to give its memory back


class Pool:
    """An engine's machines, and the searches that are running on them."""

    def __init__(self, program: Program, limits: Limits) -> None:
        self.program: Any = program
        self.limits: Any = limits  # of the clean-up of an abandoned search
        self.db: Database = program.db
        self.lock: Any = program.lock
        self.condition: Any = threading.Condition(program.lock)
        self.on_poll: Any = self.poll  # bound once, since every search needs both
        self.on_safepoint: Any = self.check_time
        self.scratch_machine: Machine = Machine(
            self.db
        )  # on whose heap clauses are built to be stored
        self.running: list[Search] = []  # the innermost is last
        self.inferences = 0  # of the searches that have ended
        self.collect_every = 0  # cells; tests of the garbage collector set it
        self.refuses_effects = (
            False  # any effect but the loading of the library raises `EffectRefused`
        )
        self.has_met_unknowns = False  # since they were last tidied
        self.idle: list[Machine] = []
        self.abandoned: list[Machine] = []
        program.decimals.running = self.running

    def search(
        self,
        goal: Term,
        module: str,
        wanted: Sequence[Var],
        limits: Limits,
        given: dict[Var, Term],
        is_exact: bool | None = None,
    ) -> "Search":
        """Return the search for a goal, some of whose variables are `given` values.

        `is_exact` says whether it uses exact decimals, or is None if that has yet to be worked out.
        """
        if not isinstance(limits, Limits):
            raise UsageError(f"limits are given as Limits(...), not {limits!r:.60}")
        with self.lock:
            if self.program.is_unchecked and not self.running:
                self.program.check_program()
            if is_exact is None and not self.db.is_exact and not self.running:
                is_exact = bool(self.db.exact_names) and self.program.decimals.is_about(goal)
                goal = with_decimals(goal) if is_exact else goal
            m: Machine = self.idle.pop() if self.idle else Machine(self.db)
            m.collect_every = self.collect_every
            # The machine has no reference to the search, so that an abandoned one is freed.
            start(m, self.db.atom(module), goal, wanted, given, limits.memory // 8, self.on_poll)
            if self.refuses_effects and not self.program.linker.unlocked:
                m.effects = -2
            self.db.machines.append(m)
            search: Search = Search(self, m, limits)
            search.is_exact = self.db.is_exact or bool(is_exact)
            return search

    def poll(self, inferences: int) -> int:
        """Check the limits of the running queries, and return the inferences until next time."""
        self.check_time()
        return self.running[len(self.running) - 1].watchdog.check_inferences(inferences)

    def check_time(self) -> None:
        if not self.program.linker.unlocked:
            for search in self.running:
                search.check_time()

    def take_back(self, m: Machine) -> None:
        self.inferences += inferences_made(m)
        self.has_met_unknowns = self.has_met_unknowns or m.has_unknowns
        self.db.machines.remove(m)
        m.reset()
        if len(self.idle) < POOLED_MACHINES and is_small(m, POOLED_CELLS):
            self.idle.append(m)

    def abandon(self, m: Machine) -> None:
        """Close a dropped query now if the engine is at rest, and otherwise before the next."""
        self.abandoned.append(m)
        if not self.is_in_use() and self.lock.acquire(False):
            try:
                self.close_abandoned()
            finally:
                self.lock.release()

    def is_in_use(self) -> bool:
        """Tell whether this thread holds the lock, by trying to notify a condition on it."""
        try:
            self.condition.notify()
        except RuntimeError:
            return False
        return True

    def close_abandoned(self) -> None:
        while self.abandoned:
            Search(self, self.abandoned.pop(), self.limits).close()

    def begin_query(self) -> None:
        """Before an outermost query, close abandoned ones, drop old tables and free memory."""
        self.close_abandoned()
        if self.db.spaces:
            self.program.tables.begin_query()
        if self.db.may_be_unknown and (self.has_met_unknowns or len(self.db.machines) > 1):
            self.has_met_unknowns = len(self.db.machines) > 1
            self.program.unknowns = self.program.unknowns.for_query(len(self.db.machines) == 1)
        reclaim(self.db)


class Search:
    """One run of a goal, which gives its answers one at a time.

    It holds a machine from the pool until it ends or is closed.
    """

    def __init__(self, pool: Pool, m: Machine, limits: Limits) -> None:
        self._pool: Pool = pool
        self._machine: Machine = m
        self._limits: Any = limits
        self._watchdog: Any = None
        self._failures: Any = None
        self.exhausted = self._started = self._stepping = self._had_effects = False
        self._had_pruned = False
        self.is_exact = self._was_exact = False
        self._inferences = self._alarms = 0
        self._library_seconds = 0.0
        self.generation = -1  # the program's own, when the first answer was asked for
        self.shown = 0  # how many of the wanted values are for a person, who may print them
        self.convert: Callable[[Term], Any] | None = None  # for answers' dates and rationals
        self.tracer: Tracer | None = None
        self.log: Any = None  # the `Log` of the latest answer, if the search is recorded
        self.cases: UndecidedAnswer | None = None  # if it is firm only as these cover all values
        self.keeps_unknowns = False  # an answer is firm even if its values are not known
        self.wants_repeats = True  # or else an answer that was given before may be left out
        self._derivations: Any = None
        self._open: Any = None  # the `OpenAnswers`, once an answer has been in doubt
        self._firm: set[int] | None = None  # the keys of the answers given, if one could be
        self.broken_assertions: list[Term] | None = None  # a test collects the first
        self.waiting: Term = []  # for each variable of the latest answer, the goals that wait on it
        is_tight = limits.inferences is not None and limits.inferences <= POLL_INFERENCES
        if limits.seconds is not None or is_tight:
            self._watchdog = Watchdog(limits)
        else:  # the first poll makes one
            self._machine.fuel = self._machine.fuelled = POLL_INFERENCES

    def __del__(self) -> None:
        if not self.exhausted:
            self.exhausted = True
            self._pool.abandon(self._machine)

    @property
    def watchdog(self) -> Watchdog:
        if self._watchdog is None:
            self._watchdog = Watchdog(self._limits)
        found: Watchdog = self._watchdog
        return found

    @property
    def inferences(self) -> int:
        return self._inferences if self.exhausted else inferences_made(self._machine)

    @property
    def had_effects(self) -> bool:
        return self._had_effects if self.exhausted else self._machine.effects > 0

    @property
    def has_pruned(self) -> bool:
        """Whether repeated answers may have been left out."""
        return self._had_pruned if self.exhausted else self._machine.has_pruned

    @property
    def has_met_floats(self) -> bool:
        return has_floats(self._machine)

    def forbid_effects(self) -> None:
        """Have any builtin with an effect throw `error(has_effect, _)` instead."""
        self._machine.effects = -1

    def record(self) -> None:
        """Have each answer leave its proof in `log`, whose first step is the goal itself."""
        begin_log(self._machine)

    def trace(self, tracer: Tracer) -> None:
        self.tracer = tracer
        set_log(self._machine, Tag.INT)

    def keep_proofs_in(self, stores: dict[int, Any]) -> None:
        """Have a dict, which searches may share, get the stores of what `'$record'/2` gives."""
        self._machine.proof_stores = stores

    @property
    def derivations(self) -> dict[Any, Term]:
        """The proofs of forward rules' conclusions that have been recorded, by their ranks."""
        if self._derivations is None:
            self._derivations = {}
        found: dict[Any, Term] = self._derivations
        return found

    @property
    def undecided(self) -> list[UndecidedAnswer]:
        """The answers so far that hold for only some values of the unknown cells, or have one."""
        found: list[UndecidedAnswer] = self._open.answers if self._open else []
        return found

    def next(self) -> list[Term] | None:
        """Return the values of the wanted variables in the next firm answer, or None."""
        if self.exhausted:
            return None
        with self._pool.lock:
            return None if self.exhausted else self._step()

    def _step(self) -> list[Term] | None:
        pool, m = self._pool, self._machine
        if self._stepping:
            raise permission_error("resume", "running_query", "itself")
        if len(pool.running) >= MAX_NESTING:
            raise resource_error("nested_queries")
        if not self._started:
            if not pool.running:
                pool.begin_query()
            self.generation = pool.db.generation - pool.db.library_changes
        m.observed += self.wants_repeats
        self._enter()
        try:
            status = self._run(Boot.BACKTRACK if self._started else 0)
            while status == Status.ANSWERED and pool.db.may_be_unknown and not self._is_firm():
                status = self._run(Boot.BACKTRACK)
            if status == Status.THREW:
                raise self._failed().uncaught()
            values = self._answer() if status == Status.ANSWERED else None
        except BaseException as stop:
            if isinstance(stop, KeyboardInterrupt):
                self.watchdog.wind_up()
            self._clean_up()
            if not isinstance(stop, PassThrough):
                raise
            passing = stop.error
        else:
            self._started = True
            if values is None or m.choice == 0:
                self._release()
            return values
        finally:
            self._leave()
        raise passing

    def _enter(self) -> None:
        self._stepping = True
        self._pool.running.append(self)
        self._was_exact = self._pool.db.is_exact
        set_exact(self._pool.db, self.is_exact)
        if self._watchdog is not None and self._watchdog.deadline is not None:
            self._library_seconds = self._pool.program.linker.library_seconds
            self._watchdog.resume()

    def _leave(self) -> None:
        if self._watchdog is not None and self._watchdog.deadline is not None:
            self._watchdog.pause()
        self._pool.running.pop()
        self._stepping = False
        if self._pool.db.is_exact != self._was_exact:
            self._pool.program.decimals.resume(self._was_exact)

    def _is_firm(self) -> bool:
        """Tell whether the answer that the machine has come to is firm, and note it if not."""
        m, key = self._machine, answer_key(self._machine)
        if self._firm is None:
            self._firm = set()
        symbols = answer_with_symbols(m) if m.has_unknowns and not self.keeps_unknowns else None
        if symbols is not None:
            key = -key
        elif m.condition and key in self._firm:
            return False
        if m.condition or symbols is not None:
            self._open = self._open or OpenAnswers(self._pool.program.unknowns)
            *values, _ = answer(m, False, self.convert)
            log = take_log(m, False) if is_recording(m) else None
            self.cases = self._open.add(key, values, symbols, m.condition, log)
            if self.cases is None:
                return False
        elif self._open:
            self.cases = None
            self._open.discard(key)
        self._firm.add(key)
        return True

    def _answer(self) -> list[Term]:
        m = self._machine
        if answer_unfolds(m, self.shown, m.budget // WORDS_PER_PART):
            raise too_large(self._limits)
        try:
            values = answer(m, True, self.convert)
        except PrologError:
            values = answer(m, False, self.convert)
            if len(self._pool.running) == 1:
                self._pool.program.notify(
                    "note: an answer contains itself, so it is cut off at ..."
                )
        self.waiting = values.pop()
        if is_recording(m):
            self.log = take_log(m, m.choice == 0)
        return values

    def close(self) -> None:
        """Give up the remaining answers, running any clean-up handlers."""
        with self._pool.lock:
            if not self.exhausted and not self._stepping:
                self._enter()
                try:
                    self._clean_up()
                finally:
                    self._leave()

    def _clean_up(self) -> None:
        try:
            address = give_up(self._machine)
            if address != Boot.STOP:
                self._run_handlers(address)
        finally:
            self._release()

    def _run_handlers(self, address: int) -> None:
        with suppress(PrologError, PassThrough):
            while address != Boot.STOP:
                self._run(address)
                address = give_up(self._machine)
        while give_up(self._machine) != Boot.STOP:
            pass  # a handler met a limit and could arm others for ever, so the rest are skipped

    def _release(self) -> None:
        self._inferences = inferences_made(self._machine)
        self._had_effects = self._machine.effects > 0
        self._had_pruned = self._machine.has_pruned
        self.exhausted = True
        self._failures = self._firm = None
        if self._machine.has_unknowns:
            self._end_doubt()
        machine, self._machine = self._machine, self._pool.scratch_machine
        self._pool.take_back(machine)

    def _end_doubt(self) -> None:
        program = self._pool.program
        if self._machine.has_given_up:
            self._pool.db.spaces.clear()  # they may lack answers
        if program.unknowns.skipped_effects:
            program.notify(skipped_effects_note(program.unknowns))

    def check_time(self) -> None:
        """Enforce the time limit. Time spent on loading the library does not count."""
        if self._watchdog is None:
            return
        loading = self._pool.program.linker.library_seconds
        if self._watchdog.deadline is not None:
            self._watchdog.deadline += loading - self._library_seconds
        self._library_seconds = loading
        self._watchdog.check_time()

    def set_alarm(self, timed: bool, amount: float, ball: Term) -> int:
        """Have a ball thrown after so many seconds or inferences, and return the alarm's number."""
        self._alarms += 1
        now = time.monotonic() if timed else self.inferences
        self.watchdog.alarms[self._alarms] = Alarm(timed, now + amount, ball)
        poll_soon(self._machine)
        return self._alarms

    def _failed(self) -> ErrorTracker:
        if self._failures is None:
            self._failures = ErrorTracker(self._pool.program, self._machine)
        found: ErrorTracker = self._failures
        return found

    def _run(self, address: int) -> int:
        while True:
            try:
                outer = CHECK.set(self._pool.on_safepoint)
                try:
                    return run(self._machine, address or first_call(self._machine))
                finally:
                    CHECK.reset(outer)
                    self._pool.db.pass_on_printed()
            except TooManyCases:
                address = give_up_doubtful(self._machine)
            except CATCHABLE as stop:
                address = self._failed().throw(stop, self._limits)

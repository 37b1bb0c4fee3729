"""Turning what stopped a search into an error that names its place and its cause."""

from typing import TYPE_CHECKING

from inference.compiler.guards import ANY_ORDER, COMPARISONS
from inference.error_messages import LIMITS
from inference.errors import (
    LimitError,
    PrologError,
    indicator,
    memory_error,
    resource_error,
    standard_error,
)
from inference.kernel import queries
from inference.kernel.constants.instructions import Op
from inference.kernel.constants.layout import Clause, Pred, Route
from inference.kernel.machine import Machine
from inference.runtime.blame import busiest_call, locate, remedy_for
from inference.runtime.limits import Exceeded, Limits
from kb.errors import HornbookError
from kb.terms import Compound, Var

if TYPE_CHECKING:
    from inference.program.program import Program

SAMPLED_FRAMES = 200  # in which to look for the rule that loops


def too_large(limits: Limits) -> LimitError:
    return memory_error(f"{limits.words_for('memory')}, with an answer too large to spell out")


class Failures:
    """The errors of one search. It remembers the latest, in case nothing catches that."""

    def __init__(self, program: "Program", machine: Machine) -> None:
        self._program, self._machine = program, machine
        self._raised: PrologError | None = None
        self._bad_source: HornbookError | None = None
        self._places: list[int] = []
        self._call = 0, 0  # the latest slow call and the running predicate, at the error

    def throw(self, stop: Exception, limits: Limits) -> int:
        """Throw the error for what the kernel raised, and return the address to go on at."""
        if isinstance(stop, Exceeded):
            self._raised = self._limit_error(stop.resource, stop.limits)
            if stop.final:
                raise self._located(self._raised) from None
        elif isinstance(stop, MemoryError):
            self._raised = self._limit_error("memory", limits)
        elif isinstance(stop, PrologError):
            self._raised = self._in_context(stop.with_traceback(None))
        elif isinstance(stop, HornbookError):  # of a file that the goal was loading
            self._raised = self._in_context(standard_error(Compound("source_error", (str(stop),))))
            self._bad_source = stop
        else:
            self._raised = self._in_context(resource_error("stack_for_a_term_so_deep"))
        return queries.throw_term(self._machine, self._raised.term)

    def _in_context(self, error: PrologError) -> PrologError:
        """Note where an error arose, and name the running builtin if its context is open."""
        store, machine = self._program.store, self._machine
        self._places, self._call = [machine.fault], (machine.site, machine.predicate)
        match error.term:
            case Compound("error", (formal, Var())) if machine.fault:
                key = self._in_place() or store.key(machine.predicate)
                if key[0].startswith("$"):  # the library's own, so name what the program called
                    called = self._program.clause_at(machine.site)
                    key = store.key(store.get(machine.site, 1)) if called else ("call", 1)
                culprit = Compound(":", ("system", indicator(*key)))
                error.term = Compound("error", (formal, Compound("context", (culprit, Var()))))
        return error

    def _is_over(self, site: int, running: int) -> bool:
        """Tell whether the program's latest slow call had ended before `running` raised an error.

        The query's own goals have no instructions, so they leave that call in place. A rule of the
        program would have made a later one, and a builtin runs no goal unless it takes one.
        """
        program, store = self._program, self._program.store
        if not program.clause_at(site):
            return False
        callee = store.get(site, 1)
        while store.routed(callee, Route.UNDEFINED) and store.get(callee, Pred.TARGET):
            callee = store.get(callee, Pred.TARGET)
        if callee == running or store.routed(callee, Route.UNDEFINED):
            return False
        is_plain = store.routed(callee, Route.BUILTIN) and callee not in program.linker.metas
        return is_plain or not store.is_library(callee)

    def _in_place(self) -> tuple[str, int] | None:
        """Return the arithmetic predicate that the faulty instruction stands for, if it does."""
        op, orders = (self._program.store.get(self._machine.fault, offset) for offset in (0, 3))
        if op not in (Op.COMPARE, Op.COMPARE_CONSTANT):
            return ("is", 2) if Op.ADD <= op <= Op.EVALUATE else None
        names = {accepted: name for name, accepted in COMPARISONS.items()}
        return names.get(orders) or names[ANY_ORDER & ~orders], 2

    def _limit_error(self, resource: str, limits: Limits) -> LimitError:
        program, store, machine = self._program, self._program.store, self._machine
        returns = queries.return_addresses(machine, SAMPLED_FRAMES)
        looping = busiest_call(program, returns) if len(returns) == SAMPLED_FRAMES else 0
        self._places, self._call = [looping, machine.site, busiest_call(program, returns)], (0, 0)
        if (
            not looping
            and not store.is_library(machine.predicate)
            and store.get(machine.predicate, Pred.LIVE)
        ):
            self._places.insert(0, machine.fault)
        owners = [store.get(at, Clause.OWNER) for at in map(program.clause_at, self._places) if at]
        if machine.explaining:  # a recursion that was compiled is surer than the latest goal
            owners.insert(1 if looping else 0, machine.explaining)
        named = (store.indicator(pred) for pred in owners if not store.is_library(pred))
        culprit = next(named, Var())
        context = Compound("context", (culprit, limits.words_for(resource)))
        error = LimitError(Compound("error", (Compound("resource_error", (resource,)), context)))
        if looping and resource == "memory":
            error.remedy = "this recursion may never end"
        return error

    def uncaught(self) -> HornbookError:
        ball = queries.thrown(self._machine)
        match ball:
            case Compound("error", (Compound("source_error", (words,)), _)) if (
                self._bad_source and words == str(self._bad_source)
            ):
                return self._bad_source
            case Compound("error", (Compound("resource_error", (resource,)), _)) if (
                resource in LIMITS
            ):
                error: PrologError = LimitError(ball)
            case _:
                error = PrologError(ball)
        if self._raised is not None and self._raised.message == error.message:
            error.diagnostic, error.remedy = self._raised.diagnostic, self._raised.remedy
        else:
            self._places, self._call = [], (self._machine.site, self._machine.predicate)
        return self._located(error)

    def _located(self, error: PrologError) -> PrologError:
        error.remedy = error.remedy or remedy_for(self._program, error.term)
        places = self._places if self._is_over(*self._call) else [*self._places, self._call[0]]
        error.diagnostic = error.diagnostic or locate(
            self._program, error, places, self._machine.explaining
        )
        return error

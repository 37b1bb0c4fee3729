"""Turn what stopped a search into a Prolog error, and find its place in the source."""

from collections import Counter
from collections.abc import Iterator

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
from inference.kernel.constants.layout import Clause, Pred, Route, Shape
from inference.kernel.machine import Machine
from inference.program.program import Program
from inference.program.termination import may_never_end
from inference.runtime.limits import LimitExceeded, Limits
from inference.runtime.unknown_predicates import missing_predicate, remedy_for
from kb.clauses import Key, key_of
from kb.diagnostics import Diagnostic
from kb.errors import HornbookError
from kb.operators import Operators
from kb.reader import Sentence, Syntax, diagnose, read_sentences
from kb.sources import Source
from kb.terms import Compound, Term, Var, subterms

ARITHMETIC = {(name, 2) for name in ("is", "<", ">", "=<", ">=", "=:=", "=\\=")}
CALLS = (Op.CALL, Op.LAST_CALL, Op.EXECUTE)
SAMPLED_FRAMES = 200  # in which to look for the rule that loops


def point_at(
    error: PrologError, source: Source, sentence: Sentence, keys: set[Key] | None
) -> Diagnostic:
    """Return an error with its caret on the first goal of a sentence that has one of `keys`."""
    missing = missing_predicate(error.term)
    wanted = {missing[1]} if missing else keys or set()
    term = sentence.term
    head = term.args[0] if isinstance(term, Compound) and len(term.args) == 2 else None

    def is_culprit(part: Term) -> bool:
        return part is not head and part is not term and key_of(part) in wanted

    return diagnose(source, sentence, is_culprit, error.message, remedy=error.remedy)


def locate(
    program: Program, error: PrologError, addresses: list[int], explaining: int
) -> Diagnostic | None:
    """Return an error's diagnostic, at the first of `addresses` that lies in a source's clause.

    A goal that runs under `why` has no instruction. If it calls an unknown predicate, the call is
    looked for in the rules, first in those of `explaining`, the predicate that was begun last.
    """
    store = program.store
    for address in addresses:
        if written := reread(program, program.clause_at(address)):
            calls = store.get(address, 0) in CALLS
            keys = {store.key(store.get(address, 1))} if calls else ARITHMETIC
            return point_at(error, *written, keys)
    missing = missing_predicate(error.term)
    if missing and explaining:
        for clause in _rules_calling(program, *missing, explaining):
            if written := reread(program, clause):
                return point_at(error, *written, None)
    return None


def reread(program: Program, clause: int) -> tuple[Source, Sentence] | None:
    """Read a rule again from its source."""
    store, origins = program.store, program.origins
    note = origins.notes.get(store.get(clause, Clause.RANK)) if clause else None
    source = origins.source(store.get(clause, Clause.ORIGIN)) if note else None
    if note and source:
        sentence = next(read_sentences(source, Syntax(Operators(note.uses)), note.start), None)
        if isinstance(sentence, Sentence):
            return source, sentence
    return None


def _rules_calling(program: Program, module: str, key: Key, first: int) -> Iterator[int]:
    store = program.store
    for pred in (first, *store.defined(module).values()):
        for clause in store.clauses(pred, Shape.RULE):
            if any(key_of(part) == key for part in subterms(store.contents(clause)[1])):
                yield clause


def busiest_call(program: Program, returns: list[int]) -> int:
    """Return the program's own call that occurs most among some return addresses, or 0."""
    for address, _ in Counter(returns).most_common():
        clause = program.clause_at(address)
        if clause and not program.store.is_library(program.store.get(clause, Clause.OWNER)):
            return address - 3 if program.store.get(address, -3) == Op.CALL else 0
    return 0


def too_large(limits: Limits) -> LimitError:
    return memory_error(f"{limits.words_for('memory')}, with an answer too large to spell out")


class ErrorTracker:
    """Turns what stops one search into Prolog errors.

    It remembers the latest, so that it can be reported if nothing catches it.
    """

    def __init__(self, program: Program, machine: Machine) -> None:
        self._program, self._machine = program, machine
        self._raised: PrologError | None = None
        self._bad_source: HornbookError | None = None
        self._places: list[int] = []
        self._call = 0, 0  # the latest slow call and the running predicate, at the error

    def throw(self, stop: Exception, limits: Limits) -> int:
        """Throw the error for what the kernel raised, and return the address to go on at."""
        if isinstance(stop, LimitExceeded):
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
        is_limit = isinstance(stop, LimitExceeded | MemoryError)
        return queries.throw_term(self._machine, self._raised.term, is_limit)

    def _in_context(self, error: PrologError) -> PrologError:
        """Note where an error arose, and name the running builtin if its context is unbound."""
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
        if store.routed(machine.predicate, Route.TABLED | Route.MODED | Route.WATCHED):
            owners.append(machine.predicate)  # its relations run no clause
        named = (store.indicator(pred) for pred in owners if not store.is_library(pred))
        culprit = next(named, Var())
        context = Compound("context", (culprit, limits.words_for(resource)))
        error = LimitError(Compound("error", (Compound("resource_error", (resource,)), context)))
        if looping and resource == "memory" and may_never_end(program, program.clause_at(looping)):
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

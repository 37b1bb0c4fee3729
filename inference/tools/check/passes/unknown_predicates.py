"""Find calls to predicates that nothing defines."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from inference.error_messages import indicator_text
from inference.program.library import bundled_marks
from inference.runtime.loading.directives import LISTING, LOADING
from inference.runtime.unknown_predicates import likely_cause, near_own_names
from inference.tools.check.parsed_program import Mistake, ParsedProgram
from kb.clauses import Key, key_of, operands, unqualified
from kb.terms import Compound, Term, Var, subterms

ASSERTING = {"assert", "asserta", "assertz", "retractall", "askable"}
# Naming a predicate in one of these defines it, or shows that it may be absent on purpose.
DECLARING = {"dynamic", "thread_local", "current_predicate", "predicate_property"}
READ_BY_LOADER = (("module", 2), ("module", 3), ("include", 1))
EXPANDING = (("term_expansion", 2), ("goal_expansion", 2))


def unknown_predicates(program: ParsedProgram) -> Iterator[Mistake]:
    runtime, at_runtime = program.runtime, _DefinedByRunning(program)
    for key, sites in program.sites.items():
        if (key in READ_BY_LOADER or key[0] in LISTING) and not any(
            clause.pred for clause, _ in sites
        ):
            continue
        for module in dict.fromkeys([call.module for _, call in sites]):
            if runtime.modules.unknown(module) == "fail":
                continue
            if program.own(module, key) or bundled_marks(key) is not None or at_runtime.cover(key):
                continue
            if at_runtime.are_open and not near_own_names(runtime, module, key):
                continue
            message = f"unknown predicate {indicator_text(key)}"
            remedy = likely_cause(runtime, module, key) or (
                f"define it, or write :- dynamic {indicator_text(key)}. if its facts come later"
            )
            first = {clause: call for clause, call in reversed(sites) if call.module == module}
            for clause, call in reversed(first.items()):
                yield Mistake("unknown_predicate", clause, call.term, message, remedy)


class _DefinedByRunning:
    """What the program would define if it ran. It is worked out only once something is missing."""

    def __init__(self, program: ParsedProgram) -> None:
        self._program = program

    @cached_property
    def are_open(self) -> bool:
        """Whether clauses can come from unseen places, so that only misspellings are reported."""
        program = self._program
        return (
            not program.complete
            or any(program.own("user", key) for key in EXPANDING)
            or any(
                (clause.pred or call.enclosed) and not program.own(call.module, call.key)
                for clause, call in program.calls_of(*LOADING)
            )
        )

    def cover(self, key: Key) -> bool:
        keys, names = self._made
        return key in keys or key[0] in names or key[0] in self._unread

    @cached_property
    def _unread(self) -> set[str]:
        """The names that start lines which could not be read."""
        inspection = self._program.runtime.origins.inspection
        found = set()
        for source, error in inspection.errors if inspection else ():
            lines = source.text.split("\n", error.place.line + 1)[: error.place.line + 1]
            starts = (re.match(r"\w+", line) for line in reversed(lines[: error.place.line]))
            found.add(next((start[0] for start in starts if start), ""))
            found.update(re.findall(r"(?:^|\.\s+)(\w+)", f"{error.source_line}. {lines[-1]}"))
        return found

    @cached_property
    def _made(self) -> tuple[set[Key | None], set[str]]:
        """The keys that are asserted or declared, and the names that could be."""
        program = self._program
        keys: set[Key | None] = set()
        names: Counter[str] = Counter()
        is_indirect = False
        for part in subterms(list(self._terms())):
            if not isinstance(part, Compound | str):
                continue
            name, arguments = (part, ()) if isinstance(part, str) else (part.functor, part.args)
            names[name] += 1
            if name in ASSERTING:
                head = _head(arguments[0]) if arguments else Var()  # as in maplist(assertz, Facts)
                keys.add(key_of(head))
                is_indirect |= isinstance(head, Var) and name != "retractall"
            elif name in DECLARING:
                keys.update(_indicated(arguments))
            elif name == "catch" and len(arguments) == 3 and _expects_absence(*arguments[1:]):
                keys.add(key_of(arguments[0]))
        # What is asserted through a variable has its name written somewhere as data.
        names -= Counter(call.key[0] for clause in program.clauses for call in clause.calls)
        names -= Counter(key[0] for clause in program.clauses if (key := key_of(clause.head)))
        return keys, set(names) if is_indirect else set()

    def _terms(self) -> Iterator[Term]:
        """Yield the sentences being checked, and the rules that were loaded before them."""
        program, store = self._program, self._program.runtime.store
        yield from (clause.sentence.term for clause in program.clauses)
        for module in store.modules():
            for pred in store.defined(module).values():
                if pred not in program.definitions and not store.is_library(pred):
                    yield from (body for _, body in store.rules(pred))


def _head(clause: Term) -> Term:
    head = operands(unqualified(clause, "")[1], ":-")[0]
    return operands(head, ":")[-1]


def _expects_absence(catcher: Term, recovery: Term) -> bool:
    if any(key_of(part) == ("existence_error", 2) for part in subterms(catcher)):
        return True
    return isinstance(catcher, Var) and recovery in ("fail", "false", "true")


def _indicated(arguments: tuple[Term, ...]) -> Iterator[Key | None]:
    for part in subterms(list(arguments)):
        match part:
            case Compound("/" | "//" as slash, (named, int(arity))):
                yield str(_head(named)), arity + (2 if slash == "//" else 0)
            case _:
                yield key_of(part)

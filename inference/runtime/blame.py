"""Finding the place and the likely cause of an error that no program caught."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from inference.error_messages import shown
from inference.errors import PrologError
from inference.kernel.constants.instructions import Op
from inference.kernel.constants.layout import Clause, Shape
from inference.program import library
from inference.program.builtins import all_builtins
from inference.runtime.loading.directives import LISTING, LOOKALIKES, NEEDS_NECK
from kb.clauses import Key, key_of, unqualified
from kb.diagnostics import Diagnostic
from kb.operators import Operators
from kb.reader import Sentence, Syntax, diagnose, read_sentences
from kb.sources import Source
from kb.terms import Compound, Term, subterms
from kb.writer import show

if TYPE_CHECKING:
    from inference.program.program import Program

ARITHMETIC = {(name, 2) for name in ("is", "<", ">", "=<", ">=", "=:=", "=\\=")}
CALLS = (Op.CALL, Op.LAST_CALL, Op.EXECUTE)
NEARNESS = 0.75  # how alike two names must be for one to be suggested


def missing_predicate(ball: Term) -> tuple[str, Key] | None:
    match ball:
        case Compound("error", (Compound("existence_error", ("procedure", culprit)), _)):
            match unqualified(culprit, "user"):
                case module, Compound("/", (str(name), int(arity))):
                    return module, (name, arity)
    return None


def _nearest(key: Key, known: set[Key]) -> list[Key]:
    from difflib import get_close_matches

    if same := sorted(each for each in known if each[0] == key[0] and each != key):
        return same[:3]
    lowered: dict[str, list[Key]] = {}
    for each in sorted(known - {key}, key=lambda each: (abs(each[1] - key[1]), each)):
        lowered.setdefault(each[0].lower(), []).append(each)
    found = [lowered[name][0] for name in get_close_matches(key[0].lower(), lowered, 3, NEARNESS)]
    return [each for each in found if each[1] == key[1]] or found


def near_own_names(program: "Program", module: str, key: Key) -> list[Key]:
    """Return the program's predicates that someone who wrote `key` may have meant."""
    own = {*program.store.defined(module), *program.store.defined("user")}
    return _nearest(key, own | {program.store.key(pred) for pred in program.linker.imported})


def near_names(program: "Program", module: str, key: Key) -> list[Key]:
    """Return those, or else the bundled ones that differ from `key` in name or arity alone."""
    return near_own_names(program, module, key) or _nearest(
        key,
        {
            (name, arity)
            for name, arity in (*library.exports(), *all_builtins())
            if (name == key[0] or arity == key[1]) and not name.startswith("$")
        },
    )


def advice_on(program: "Program", module: str, key: Key) -> str:
    """Return the likely cause of a predicate's being unknown, if there is one."""
    for other in program.modules.values():
        if other.declared and not other.closed and key in program.store.defined(other.name):
            if key in other.exports:
                return f"the module {shown(other.name)} has one: import it with use_module/1"
            return f"the module {shown(other.name)} has one, but does not export it"
    for advise in program.hooks.unknown_predicate:
        if cause := advise(key):
            return cause
    near = [f"{shown(name)}/{arity}" for name, arity in near_names(program, module, key)]
    return f"did you mean {' or '.join(near)}?" if near else ""


def remedy_for(program: "Program", ball: Term) -> str:
    missing = missing_predicate(ball)
    return advice_on(program, *missing) if missing else ""


def loading_error(error: PrologError, source: Source, sentence: Sentence) -> Diagnostic:
    """Return the error of a clause that cannot be added, or of a directive."""
    found = error.diagnostic or point_at(error, source, sentence, None)
    match sentence.term, error.term:
        case Compound(":-", (Compound(name, (_, _, *_) as listed),)), _ if name in LISTING:
            remedy = f"write :- {name} {', '.join(map(show, listed))}."
            message = f"{name} takes its predicates without brackets"
            return replace(found, message=message, remedy=remedy, code="bracketed_declaration")
        case term, _ if key_of(term) in LOOKALIKES:
            return replace(found, remedy=NEEDS_NECK, code="directive_as_fact")
        case Compound(",", _), _:
            message = "commas join these facts"
            remedy = "end each with a full stop, or put :- after the head of a rule"
            return replace(found, message=message, remedy=remedy, code="joined_facts")
        case _, Compound("error", (Compound("existence_error", ("source_sink", _)), _)):
            return replace(found, code="missing_source")
        case _, Compound("error", (Compound("permission_error", ("modify", *_)), _)) if key_of(
            sentence.term
        ) != (":-", 1):
            return replace(found, remedy=found.remedy or "choose another name", code="built_in")
    return replace(found, code=found.code or "load_error")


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
    program: "Program", error: PrologError, addresses: list[int], explaining: int
) -> Diagnostic | None:
    """Return an error at the first of these instructions that lies in a source's clause.

    A goal under `why` has no instruction, so an unknown one is looked for in the rules, first in
    those of the predicate that was last begun, which is `explaining`.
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


def reread(program: "Program", clause: int) -> tuple[Source, Sentence] | None:
    """Read a rule again from its source."""
    store, origins = program.store, program.origins
    note = origins.notes.get(store.get(clause, Clause.RANK)) if clause else None
    source = origins.source(store.get(clause, Clause.ORIGIN)) if note else None
    if note and source:
        sentence = next(read_sentences(source, Syntax(Operators(note.uses)), note.start), None)
        if isinstance(sentence, Sentence):
            return source, sentence
    return None


def _rules_calling(program: "Program", module: str, key: Key, first: int) -> Iterator[int]:
    store = program.store
    for pred in (first, *store.defined(module).values()):
        for clause in store.clauses(pred, Shape.RULE):
            if any(key_of(part) == key for part in subterms(store.contents(clause)[1])):
                yield clause


def busiest_call(program: "Program", returns: list[int]) -> int:
    """Return the call in a program's own clauses that most of these addresses return from, or 0."""
    for address, _ in Counter(returns).most_common():
        clause = program.clause_at(address)
        if clause and not program.store.is_library(program.store.get(clause, Clause.OWNER)):
            return address - 3 if program.store.get(address, -3) == Op.CALL else 0
    return 0

"""Finding the place and the likely cause of an error that no program caught."""

from collections import Counter
from difflib import get_close_matches
from typing import TYPE_CHECKING

from inference import library
from inference.bodies import Key, key_of, unqualified
from inference.builtins.table import all_builtins
from inference.errors import PrologError
from inference.kernel.codes.layout import Clause
from inference.kernel.codes.ops import Op
from inference.messages import shown
from kb.diagnostics import Diagnostic
from kb.operators import Operators
from kb.reader import Sentence, Syntax, diagnose, read_sentences
from kb.sources import Source
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.runtime import Runtime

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


def near_names(runtime: "Runtime", module: str, key: Key) -> list[Key]:
    """Return the predicates that someone who wrote `key` may have meant, the program's first."""
    own = {*runtime.store.defined(module), *runtime.store.defined("user")}
    own |= {runtime.store.key(pred) for pred in runtime.linker.imported}
    bundled = {*library.exports(), *all_builtins()}
    for known in (own, {each for each in bundled if not each[0].startswith("$")}):
        if same := sorted(each for each in known if each[0] == key[0] and each != key):
            return same[:3]
        lowered: dict[str, list[Key]] = {}
        for each in sorted(known - {key}, key=lambda each: abs(each[1] - key[1])):
            lowered.setdefault(each[0].lower(), []).append(each)
        if close := get_close_matches(key[0].lower(), lowered, 3, NEARNESS):
            found = [lowered[name][0] for name in close]
            return [each for each in found if each[1] == key[1]] or found
    return []


def remedy_for(runtime: "Runtime", ball: Term) -> str:
    missing = missing_predicate(ball)
    if missing is None:
        return ""
    module, key = missing
    for other in runtime.modules.values():
        if other.declared and not other.closed and key in runtime.store.defined(other.name):
            return f"the module {shown(other.name)} has one, but does not export it"
    near = [f"{shown(name)}/{arity}" for name, arity in near_names(runtime, module, key)]
    return f"did you mean {' or '.join(near)}?" if near else ""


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


def locate(runtime: "Runtime", error: PrologError, addresses: list[int]) -> Diagnostic | None:
    """Return an error at the first of these instructions that lies in a source's clause."""
    store, origins = runtime.store, runtime.origins
    for address in addresses:
        clause = runtime.clause_at(address)
        note = origins.notes.get(store.get(clause, Clause.RANK)) if clause else None
        source = origins.source(store.get(clause, Clause.ORIGIN)) if note else None
        if note and source:
            sentence = next(read_sentences(source, Syntax(Operators(note.uses)), note.start), None)
            if isinstance(sentence, Sentence):
                calls = store.get(address, 0) in CALLS
                keys = {store.key(store.get(address, 1))} if calls else ARITHMETIC
                return point_at(error, source, sentence, keys)
    return None


def busiest_call(runtime: "Runtime", returns: list[int]) -> int:
    """Return the call in a program's own clauses that most of these addresses return from, or 0."""
    for address, _ in Counter(returns).most_common():
        clause = runtime.clause_at(address)
        if clause and not runtime.store.is_library(runtime.store.get(clause, Clause.OWNER)):
            return address - 3 if runtime.store.get(address, -3) == Op.CALL else 0
    return 0

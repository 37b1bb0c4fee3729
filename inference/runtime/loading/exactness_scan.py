"""Look through sources before they load, to decide whether their decimals are exact."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from inference.program.extensions import Hooks
from inference.runtime.loading.directives import LOADING
from inference.runtime.loading.source_lookup import find_source, identity
from kb import formats
from kb.clauses import goals, head_and_body, key_of, parts
from kb.errors import HornbookError
from kb.reader import Sentence, Syntax, read_sentences
from kb.sources import DataSource, Source
from kb.terms import Compound, Term, subterms

LOAD_FACTS = {("load_facts", 2), ("load_facts", 3)}
INCLUDING = (LOADING - LOAD_FACTS) | {("include", 1)}
SIGNS_OF_LOADING = [":- [", ":-[", *(f"{name}(" for name, _ in INCLUDING)]
READING_COST = 1000  # characters that can be searched in the time that it takes to read one


class Decision(NamedTuple):
    """Whether a program's decimals are to be `exact` or `float`, and why."""

    value: str  # of the flag `decimals`
    cause: str


def preview(
    sources: Sequence[Source], names: set[str], hooks: Hooks, may_follow: bool
) -> Decision | None:
    """Return whether some sources make decimals exact or floats, or None if they leave it open.

    `names` are the predicates that have exact decimals. With `may_follow`, the files that their
    directives load count too.
    """
    files = list(_with_loaded(sources) if may_follow else sources)
    rule_files = [file for file in files if not isinstance(file, DataSource)]
    for file in rule_files:
        for term in _directives(file, ["decimals"]):
            for goal in _directive_goals(term):
                match goal:
                    case Compound("set_prolog_flag", ("decimals", "exact" | "float" as value)):
                        return Decision(str(value), f"{file.label} sets the flag")
    if rule_files and (tables := [file for file in files if isinstance(file, DataSource)]):
        names = names.union(*map(formats.predicate_names, tables))
    for file in rule_files:
        if name := _table_used(file, names):
            return Decision("exact", f"{file.label} uses {name}")
        for name, is_exact in () if file.bundled else hooks.exact_directives.items():
            directives = map(_directive_goals, _directives(file, [name]))
            if any(map(is_exact, chain.from_iterable(directives))):
                return Decision("exact", f"{file.label} declares a numeric {name}")
    return None


def _directives(file: Source, signs: Sequence[str]) -> Iterator[Term]:
    """Yield a file's terms, at least as far as the last directive that has one of some signs."""
    text = file.text
    # Each search starts from a single character, which is found many times faster.
    last = max(text.rfind(neck, 0, text.rfind(neck[0]) + len(neck)) for neck in (":-", "?-"))
    if last * READING_COST > len(text) * len(signs):
        last = max(map(text.rfind, signs))
    return _terms(file, last)


def _terms(file: Source, last: int) -> Iterator[Term]:
    """Yield a file's terms as far as an offset. Those that need its own operators are missed."""
    for item in read_sentences(file, Syntax()) if last >= 0 else ():
        if isinstance(item, Sentence):
            yield item.term
            if item.end > last:
                return


def _with_loaded(sources: Sequence[Source]) -> Iterator[Source]:
    seen: set[str] = set()
    pending = list(reversed(sources))
    while pending:
        file = pending.pop()
        if identity(file) not in seen:
            seen.add(identity(file))
            yield file
            pending += [] if file.bundled else reversed(list(_loaded_by(file)))


def _loaded_by(file: Source) -> Iterator[Source]:
    for term in _directives(file, SIGNS_OF_LOADING):
        for goal in _directive_goals(term):
            if key_of(goal) in INCLUDING:
                named = goal.args[0] if isinstance(goal, Compound) else goal
                for spec in named if isinstance(named, list) else [named]:
                    with suppress(HornbookError):  # loading it will say what is wrong
                        yield find_source(spec, file, "", None, is_data=False)


def _directive_goals(term: Term) -> list[Term]:
    """Return the goals of a directive, and none for a clause."""
    match term:
        case Compound(":-" | "?-", (directive,)):
            return [goal.term for goal in goals(directive, "user")]
    return []


def _table_used(file: Source, names: set[str]) -> str | None:
    """Return how a file reaches a table: by one of these names, or by `load_facts`."""
    used, is_own = None, False
    for term in _terms(file, max(map(file.text.rfind, {"load_facts", *names}))):
        head, body = head_and_body(term)
        is_own |= key_of(head) in LOAD_FACTS
        for part in subterms([*(parts(head) or ("", ()))[1], body]):
            key = key_of(part) if isinstance(part, str | Compound) else None
            if key and key[0] in names:
                return key[0]
            if key in LOAD_FACTS:
                used = "load_facts"
    return None if is_own else used

"""Clauses that say the same as an earlier one."""

from collections.abc import Hashable, Iterator

from inference.tools.check.program import Clause, Finding, Program
from kb.terms import Compound, Term, Var, subterms


def duplicate_clauses(program: Program) -> Iterator[Finding]:
    for pred, clauses in program.definitions.items():
        if pred in program.runtime.linker.dynamic:
            continue  # a stock that is used up by retract/1 may hold a thing twice
        seen: dict[Hashable, Clause] = {}
        for clause in clauses:
            first = seen.setdefault(_form(clause.sentence.term), clause)
            if first is not clause:
                is_here = first.source is clause.source
                where = f"line {first.line}" if is_here else f"{first.source.label}:{first.line}"
                message = f"this clause repeats the one at {where}"
                yield Finding("duplicate", clause, None, message, "remove it, or correct it")


def _form(term: Term) -> Hashable:
    """Return what two terms have in common exactly when only their variables' names differ."""
    numbers: dict[Var, int] = {}
    form: list[tuple[object, object]] = []
    for part in subterms(term):
        if isinstance(part, Var):
            form.append((Var, numbers.setdefault(part, len(numbers))))
        elif isinstance(part, Compound):
            form.append((part.functor, len(part.args)))
        else:
            form.append((list, len(part)) if isinstance(part, list) else (type(part), part))
    return tuple(form)

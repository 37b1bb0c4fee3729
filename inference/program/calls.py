"""The goals that a body calls, through control constructs, grammars and meta-predicates."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from inference.program import library
from inference.program.builtins import find_builtin
from kb.clauses import Key, key_of, operands
from kb.reader import Syntax, read_term
from kb.sources import bundled_source
from kb.terms import LIST_CELL, Compound, Term, subterms

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

GRAMMAR = -1  # in place of a count of extra arguments
Branch = tuple[tuple[int, int], ...]  # each disjunction around a goal, with the side that it is on
Marks = Callable[[str, Key], Sequence[Term]]


class Call(NamedTuple):
    """A goal as written. Its key counts the arguments that a grammar or a caller adds."""

    term: Compound | str
    key: Key
    args: tuple[Term, ...]
    module: str
    branch: Branch
    enclosed: int  # tells which argument of another goal it is in, such as a negation; else 0

    def encloses(self, other: "Call") -> bool:
        return bool(other.enclosed) and any(part is other.term for part in subterms(self.term))

    def excludes(self, other: "Call") -> bool:
        """Tell whether the two are alternatives, so that no run meets both."""
        return any((fork, 1 - side) in other.branch for fork, side in self.branch)


@cache
def _declared_in(file: str) -> dict[Key, Sequence[Term]]:
    """Read only a library file's meta_predicate declarations, since loading it costs far more."""
    text = bundled_source(f"library/{file}.pl").text
    return {
        (head.functor, len(head.args)): head.args
        for heads in re.findall(r"(?ms)^:- meta_predicate\b(.*?)\.$", text)
        for head in operands(read_term(heads, Syntax()).term, ",")
        if isinstance(head, Compound)
    }


def bundled_marks(key: Key) -> Sequence[Term] | None:
    """Return which arguments of a bundled predicate are goals, or None if there is no such one."""
    if key[0] == "call" and key[1]:
        return (key[1] - 1,)
    if key == ("\\+", 1):
        return (0,)
    if file := library.file_of(key):
        return _declared_in(file).get(key, ())
    entry = find_builtin(key)
    return entry.meta if entry else None


def marks_in(runtime: "Runtime", module: str, key: Key) -> Sequence[Term]:
    """Return which arguments of a predicate are goals. Nothing is loaded to find that out."""
    if pred := runtime.linker.own(runtime.store.record(module, *key)):
        return runtime.linker.metas.get(pred, ())
    marks = bundled_marks(key) or ()
    return marks if set(marks) - {"?", ":"} else ()


def calls_in(body: Term, module: str, extra: int, marks: Marks) -> list[Call]:
    """Return the calls of a body from left to right, each before those in its arguments."""
    found: list[Call] = []
    pending: list[tuple[Term, str, int, Branch, int]] = [(body, module, extra, (), 0)]
    while pending:
        term, module, extra, branch, enclosed = pending.pop()
        if extra == GRAMMAR and (isinstance(term, list) or key_of(term) == (LIST_CELL, 2)):
            found.append(_opaque(term, module, branch, enclosed))
            continue
        if isinstance(term, Compound):
            name, args = term.functor, term.args
        elif isinstance(term, str):
            name, args = term, ()
        else:
            continue
        if len(args) == 2:
            left, right = args
            if name in (",", "->", "*->") and extra <= 0:
                pending.append((right, module, extra, branch, enclosed))
                pending.append((left, module, extra, branch, enclosed))
                continue
            if name in (";", "|") and extra <= 0:
                pending.append((right, module, extra, (*branch, (id(term), 1)), enclosed))
                pending.append((left, module, extra, (*branch, (id(term), 0)), enclosed))
                continue
            if name == ":":
                if isinstance(left, str):
                    pending.append((right, left, extra, branch, enclosed))
                else:
                    found.append(_opaque(term, module, branch, enclosed))
                continue
            if enclosed and extra >= 0 and name in (">>", "^", "/"):
                found.append(_opaque(left, module, branch, enclosed))
                pending.append((right, module, _left_over(name, left, extra), branch, enclosed))
                continue
        added = extra
        if extra == GRAMMAR:
            if name == "{}":
                pending += [(goal, module, 0, branch, enclosed) for goal in args]
                continue
            added = 0 if name in ("!", "\\+") else 2
        key = name, len(args) + added
        found.append(Call(term, key, args, module, branch, enclosed))
        if wanted := marks(module, key):
            for argument, mark in reversed(list(zip(args, wanted, strict=False))):
                if mark == "//" and name == "apply":
                    if (count := applied(args)) is not None:
                        pending.append((argument, module, count, branch, id(argument)))
                elif mark == "//" or (name == "\\+" and extra == GRAMMAR):
                    pending.append((argument, module, GRAMMAR, branch, id(argument)))
                elif mark == "^" or isinstance(mark, int):
                    more = mark if isinstance(mark, int) else 0
                    pending.append((argument, module, more, branch, id(argument)))
    return found


def applied(arguments: Sequence[Term]) -> int | None:
    """Return how many arguments apply/2 adds, if that shows. Its mark `//` means any number."""
    return len(arguments[1]) if arguments[1:] and isinstance(arguments[1], list) else None


def _opaque(term: Term, module: str, branch: Branch, enclosed: int) -> Call:
    """Stand in for what names no predicate but may bind variables, such as a grammar's words."""
    return Call(Compound("true", (term,)), ("true", 0), (), module, branch, enclosed)


def _left_over(operator: str, parameters: Term, extra: int) -> int:
    """Return how many of a lambda's arguments its parameters leave for its body."""
    if operator != ">>":
        return max(0, extra - (operator == "^"))
    listed = operands(parameters, "/")[-1]
    return max(0, extra - len(listed)) if isinstance(listed, list) else 0

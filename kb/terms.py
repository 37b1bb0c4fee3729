"""Prolog terms as Python values.

| term                         | Python                                   |
| ---------------------------- | ---------------------------------------- |
| atom                         | `str`                                    |
| integer, rational, float     | `int`, `Fraction` (never whole), `float` |
| string                       | `String`                                 |
| proper list, `[]` included   | `list`                                   |
| any other compound term      | `Compound`                               |
| variable                     | `Var`                                    |

Each term has one form: a `Compound` named `[|]` is a list cell whose tail never reaches `[]`.
As in SWI-Prolog, `[]` differs from the atom `'[]'`, and `{a}` is `'{}'(a)`.
Terms can be a million deep, so code that walks one keeps its own stack.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from kb.errors import NotATerm
from kb.support.time_checks import STRIDE, safepoint

LIST_CELL = "[|]"


@dataclass(frozen=True, slots=True, eq=False)
class Var:
    """A variable. It equals only itself: the name is for display."""

    name: str = "_"


@dataclass(frozen=True, slots=True)
class String:
    """Text in double quotes, which Prolog tells apart from an atom."""

    text: str


@dataclass(frozen=True, slots=True)
class Compound:
    """A name applied to arguments, such as `date(2026, 12, 25)`."""

    functor: str
    args: tuple["Term", ...]


Number: TypeAlias = int | Fraction | float
Term: TypeAlias = str | Number | String | Var | Compound | list["Term"]


def compound(functor: str, *args: Term) -> Compound:
    """Return `functor(args...)`."""
    return Compound(functor, args)


def list_with_tail(items: Sequence[Term], tail: Term) -> Term:
    """Return `[items... | tail]` in its one form."""
    if isinstance(tail, list):
        return [*items, *tail]
    for item in reversed(items):
        tail = Compound(LIST_CELL, (item, tail))
    return tail


def split_list(term: Term) -> tuple[list[Term], Term]:
    """Return the leading elements of `term` and what follows them: `[]` for a proper list."""
    if isinstance(term, list):
        return term, []
    items = []
    while isinstance(term, Compound) and term.functor == LIST_CELL and len(term.args) == 2:
        items.append(term.args[0])
        term = term.args[1]
    return items, term


def subterms(term: Term) -> Iterator[Term]:
    """Yield `term` and everything in it, depth first from the left."""
    pending, turns = [term], 0
    while pending:
        if not (turns := turns + 1) % STRIDE:
            safepoint()
        term = pending.pop()
        yield term
        if isinstance(term, Compound):
            pending.extend(reversed(term.args))
        elif isinstance(term, list):
            pending.extend(reversed(term))


def variables(term: Term) -> list[Var]:
    """Return the distinct variables of `term` in order of first appearance."""
    found: dict[Var, None] = {}
    entered: set[int] = set()  # a part that is shared is searched once
    pending, turns = [term], 0
    while pending:
        if not (turns := turns + 1) % STRIDE:
            safepoint()
        term = pending.pop()
        if isinstance(term, Var):
            found[term] = None
        elif isinstance(term, (Compound, list)) and id(term) not in entered:
            entered.add(id(term))
            pending.extend(reversed(term.args if isinstance(term, Compound) else term))
    return list(found)


def map_leaves(term: Any, change: Callable[[Any], Term]) -> Term:
    """Return a term with `change` applied to each part that is not compound. A tuple is a list."""
    if not isinstance(term, Compound | list | tuple):
        return change(term)
    built: dict[int, Term] = {}  # by identity, so that a part which is shared stays so
    entered: set[int] = set()
    pending = [term]
    while pending:
        whole = pending[-1]
        parts = whole.args if isinstance(whole, Compound) else whole
        if id(whole) not in entered:
            entered.add(id(whole))
            pending += (part for part in parts if isinstance(part, Compound | list | tuple))
        elif id(pending.pop()) not in built:
            if any(id(part) in entered and id(part) not in built for part in parts):
                raise NotATerm("a list that contains itself is not a term")
            new = [built[id(part)] if id(part) in entered else change(part) for part in parts]
            built[id(whole)] = (
                Compound(whole.functor, tuple(new)) if isinstance(whole, Compound) else new
            )
    return built[id(term)]


def substituted(term: Term, values: Mapping[Var, Term]) -> Term:
    """Return a term with values in place of some variables."""
    return map_leaves(term, lambda part: values.get(part, part) if type(part) is Var else part)

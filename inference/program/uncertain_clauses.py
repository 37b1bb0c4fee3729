"""Clauses that rest on unknown values: those asserted, retracted or concluded in doubt.

The kernel stores such a fact from `'$uncertain'(Head, Parts)`, and such a rule with the first goal
`system:'$uncertain'(Parts)` (see `kernel.unknown_values`). Each gets blanks of its own, which
name the cells behind them. A file has both as rules, with those names in place of the numbers.

A *plural* fact stands for any number of facts, each with its own values. Where facts could go on
giving rise to others, one of these takes the place of them all.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from inference.kernel.constants.layout import Clause
from inference.program.decision_diagrams import TRUE
from inference.program.linker import Linker
from inference.program.unknowns import Unknowns, with_unknowns_as
from kb.clauses import Key, conjunction, head_and_body, key_of, operands, unqualified
from kb.data_values import UNCERTAIN, UnknownCell, cells_in_words
from kb.terms import Compound, Term, Var, compound, variables
from kb.writer import write_canonical

MOST_CELLS = 100  # that such a clause is said to rest on
NEIGHBOURS = 16  # clauses, among which a plural fact is looked for before it is added again


class UncertainClauses:
    """Makes the terms to store for an engine's uncertain clauses."""

    def __init__(self, linker: Linker, unknowns: Callable[[], Unknowns]) -> None:
        self._linker, self._store, self._unknowns = linker, linker.store, unknowns
        self._conclusions: dict[str, int] = {}  # the blank of each, by its text
        self._writers: dict[int, frozenset[Key | None]] = {}  # whose changes led to each blank

    def as_written(self, body: Term, is_fact: bool) -> Term:
        """Return a stored body as a file has it."""
        blanks = self._unknowns().blanks
        body = _goal(body) if is_fact else body
        return _with_blanks(body, lambda blank: cells_in_words(blanks.get(blank, ())) or blank)

    def as_stored(self, clause: Term) -> Term:
        """Return what to store for a rule, which may be one that `as_written` gave."""
        head, body = head_and_body(clause)
        if not _parts_of(body):
            return clause
        new_blank = self._unknowns().new_blank
        body = _with_blanks(body, cache(lambda name: new_blank([UnknownCell(str(name))])))
        self._store.db.may_be_unknown = True
        parts = _parts_of(body)
        is_fact = parts and key_of(body) != (",", 2)
        return compound(UNCERTAIN, head, parts) if is_fact else compound(":-", head, body)

    def are_parts(self, parts: Term) -> bool:
        """Tell whether a term is the parts of a stored clause, and not those of a written one."""
        if not isinstance(parts, list):
            return False
        blanks = (x.args[0] if isinstance(x, Compound) and _is_pair(x) else x for x in parts)
        return all(type(blank) is int and blank in self._unknowns().blanks for blank in blanks)

    def asserted(self, clause: Term, module: str, condition: int, in_front: bool) -> Term | None:
        """Return what to store for a clause that has unknown values, or is added in doubt.

        It is None if a plural fact stands for it already.
        """
        unknowns, values = self._unknowns(), dict[Term, Var]()
        module, clause = unqualified(clause, module)
        key, behind = key_of(clause), unknowns.blanks_of([condition])
        if key and key != (":-", 2) and key in self._writers_of(behind):
            behind |= unknowns.blanks_of([], clause)
            return self._plural(clause, module, behind, in_front)
        clause = with_unknowns_as(clause, lambda unknown: values.setdefault(unknown, Var()))
        parts: list[Term] = [self._new_blank(behind, key)] if condition != TRUE else []
        for unknown, variable in values.items():
            blank = self._new_blank(unknowns.blanks_of([], unknown), key)
            parts.append(compound("-", blank, variable))
        if unknowns.is_plural(condition):
            unknowns.plural_blanks.update(blanks_in(parts))
        return compound(":", module, _uncertain(clause, parts))

    def left_in_doubt(self, clause: int, condition: int) -> Term:
        """Return the clause to store in place of one that is retracted under a condition."""
        store = self._store
        key = store.key(store.get(clause, Clause.OWNER))
        arguments, body = store.stored_terms(clause)
        head = Compound(key[0], tuple(arguments)) if arguments else key[0]
        parts: Any = body if store.is_uncertain(clause) else []
        if not any(isinstance(part, int) for part in parts):
            behind = self._unknowns().blanks_of([condition]) | blanks_in(parts).keys()
            parts = [*parts, self._new_blank(behind, key)]
        is_fact = store.is_uncertain(clause) or body == "true"
        return _uncertain(head if is_fact else compound(":-", head, body), parts)

    def concluded(self, fact: Term, condition: int) -> Term | None:
        """Return what to store for a forward rule's conclusion, or None if that is there."""
        unknowns, head = self._unknowns(), with_unknowns_as(fact, lambda _: Var())
        behind, text = unknowns.blanks_of([condition], fact), write_canonical(head)
        if blank := self._conclusions.get(text):
            unknowns.blanks[blank] = unknowns.cells_behind({blank, *behind})[:MOST_CELLS]
            return None
        blank = self._conclusions[text] = self._new_blank(behind, None)
        if variables(head):
            unknowns.plural_blanks.add(blank)
        return _uncertain(head, [blank, *(compound("-", blank, x) for x in variables(head))])

    def forget_conclusions(self) -> None:
        self._conclusions.clear()

    def _plural(self, fact: Term, module: str, behind: set[int], in_front: bool) -> Term | None:
        """Return a plural fact that has only the atoms of a fact, unless its place has one."""
        store, unknowns, key = self._store, self._unknowns(), key_of(fact)
        assert key is not None
        given = fact.args if isinstance(fact, Compound) else ()
        arguments: list[Term] = [each if isinstance(each, str) else Var() for each in given]
        clauses = store.clauses(self._linker.last_link(store.record(module, *key)))
        for clause in clauses[:NEIGHBOURS] if in_front else clauses[: -NEIGHBOURS - 1 : -1]:
            if not store.is_uncertain(clause):
                break
            others, parts = store.stored_terms(clause)
            blank = min(blanks_in(parts))
            if blank in unknowns.plural_blanks and _are_alike(others, arguments):
                unknowns.blanks[blank] = unknowns.cells_behind({blank, *behind})[:MOST_CELLS]
                return None
        blank = self._new_blank(behind, key)
        unknowns.plural_blanks.add(blank)
        head = Compound(key[0], tuple(arguments)) if arguments else key[0]
        parts = [blank, *(compound("-", blank, each) for each in variables(head))]
        return compound(":", module, _uncertain(head, parts))

    def _new_blank(self, behind: set[int], writer: Key | None) -> int:
        unknowns = self._unknowns()
        blank = unknowns.new_blank(unknowns.cells_behind(behind)[:MOST_CELLS])
        self._writers[blank] = self._writers_of(behind) | {writer}
        return blank

    def _writers_of(self, blanks: Iterable[int]) -> frozenset[Key | None]:
        return frozenset(key for blank in blanks for key in self._writers.get(blank, ()))


def blanks_in(parts: Any) -> dict[int, Var | None]:
    """Return the blanks of an uncertain fact's parts, each with the variable for its value."""
    blanks = dict.fromkeys(part for part in parts if isinstance(part, int))
    return blanks | dict(part.args for part in parts if not isinstance(part, int))


def _uncertain(clause: Term, parts: list[Term]) -> Term:
    if key_of(clause) != (":-", 2):
        return compound(UNCERTAIN, clause, parts)
    head, body = head_and_body(clause)
    return compound(":-", head, compound(",", _goal(parts), body))


def _goal(parts: Term) -> Term:
    return compound(":", "system", compound(UNCERTAIN, parts))


def _parts_of(body: Term) -> list[Term]:
    """Return the parts with which an uncertain clause's body begins."""
    match body.args[0] if isinstance(body, Compound) and body.functor == "," else body:
        case Compound(":", ("system", Compound(name, (list(parts),)))) if name == UNCERTAIN:
            return parts
    return []


def _with_blanks(body: Term, change: Callable[[Any], Term]) -> Term:
    """Return a body with other terms for its blanks, if it has any."""
    if not _parts_of(body):
        return body
    parts: list[Term] = []
    for part in _parts_of(body):
        match part:
            case Compound("-", (int() | str() as blank, Var() as value)):
                parts.append(compound("-", change(blank), value))
            case int() | str():
                parts.append(change(part))
    return conjunction([_goal(parts), *operands(body, ",")[1:]])


def _is_pair(term: Term) -> bool:
    return key_of(term) == ("-", 2)


def _are_alike(some: list[Term], others: list[Term]) -> bool:
    return write_canonical(some) == write_canonical(others)

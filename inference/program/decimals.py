"""Decide whether a decimal such as `0.35` is a float or an exact number.

A program is exact if it sets the flag `decimals` to `exact`, or if one of its rules uses a
predicate that has exact decimals: a table, facts that were told a `Decimal`, or an askable that
asks for a number. That is decided before its sources load (see `exactness_scan`). In any other
program a decimal is a float, as in SWI-Prolog, except during a question that is itself about such a
predicate or is given a `Decimal`. So a table that nothing uses changes nothing, and neither does a
question.

An exact query sees the floats of older clauses as the decimals that were typed
(see `kernel/clauses/exact_decimals.py`).
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol, cast

from inference.errors import PrologError, standard_error
from inference.kernel.clauses.exact_decimals import names_exact, set_exact
from inference.kernel.constants.layout import Clause, Pred, Route, Shape
from inference.kernel.store_access import Store
from inference.program.extensions import Hooks
from inference.program.modules import Modules
from inference.program.transactions import Transactions
from kb.clauses import key_of
from kb.numerals import DecimalFraction, as_decimal
from kb.reader import Sentence, read_term
from kb.terms import Compound, Term, compound, subterms

WHOLE_BOUNDS = r"random\(\s*(-?\d{1,9})\.0+\s*,\s*(-?\d{1,9})\.0+(?=\s*,)"
REMEDY = 'put :- set_prolog_flag(decimals, exact). in a source, or use Engine(decimals="exact")'


class RunningQuery(Protocol):
    """What `Decimals` needs of a running search."""

    is_exact: bool

    @property
    def has_met_floats(self) -> bool: ...


class Decimals:
    """Tracks whether a program's decimals are exact or floats, and switches between the two.

    `decision` is `exact` or `float` once that is fixed for the whole program, and `cause` says why.
    Until then, the predicates that have exact decimals are "held", and using one makes a query
    exact.
    """

    def __init__(
        self, store: Store, modules: Modules, transactions: Transactions, hooks: Hooks
    ) -> None:
        self._store, self._db, self._modules = store, store.db, modules
        self._transactions, self._hooks = transactions, hooks
        self.running: Sequence[RunningQuery] = ()  # the pool of machines sets this
        self.decision: str | None = None
        self.cause = ""
        self.is_from_goal = False  # so no source would bring the decision back
        self._held: set[int] = set()  # the predicates with exact decimals
        self.names: set[str] = set()  # of those, while nothing is decided

    @property
    def are_exact(self) -> bool:
        """Whether decimals are exact just now, for the program or for the running question."""
        return self._db.is_exact

    def decide(self, decision: str, cause: str) -> None:
        """Make the whole program `exact`, or keep it to `float`, unless that has been decided."""
        if self.decision is not None:
            return
        db = self._db
        self.decision, self.cause = decision, cause
        self._mark()
        if decision == "exact":
            set_exact(db, True)
            db.exact_since = db.floats_until
            for search in self.running:
                search.is_exact = True
            self._derive_again()
        self._transactions.if_undone(self.undecide)

    def undecide(self) -> None:
        """Undo `decide`. Nothing may have been stored under that decision."""
        self.decision, self.cause, self.is_from_goal = None, "", False
        self._mark()
        if self._db.exact_since >= 0:
            self._db.exact_since = -1
            set_exact(self._db, False)
            for search in self.running:
                search.is_exact = False
            self._derive_again()

    def _derive_again(self) -> None:
        if self._hooks.settle:
            self._db.is_unsettled = self._db.is_reshaped = True

    def set_flag(self, value: str, source: str | None) -> None:
        """Obey `set_prolog_flag(decimals, Value)`, unless the program is of the other kind.

        `source` is the label of the file that sets it, or None for a goal.
        """
        if self.decision is None and not (value == "float" and self._held):
            self.decide(value, f"{source or 'a goal'} sets the flag")
            self.is_from_goal = source is None
        if self.decision != value:
            cause = self.cause or f"{min(self.names)} has been loaded with exact decimals"
            remark = f"it holds for the whole program, and {cause}; set it once, in a source"
            raise standard_error(compound("permission_error", "modify", "flag", "decimals"), remark)

    def mark_exact(self, pred: int) -> None:
        """Note a predicate that has exact decimals. If a clause names it, the program is exact."""
        if self.decision is not None or self._store.routed(pred, Route.EXACT):
            return
        if pred not in self._held:
            self._transactions.if_undone(lambda: self._release(pred))
        self._held.add(pred)
        self._mark()
        for other in self._store.own_preds():
            least = Shape.RULE if other in self._held else Shape.FLAT
            for clause in self._store.clauses(other, least):
                if names_exact(self._db, clause):
                    self.note_rule(clause)
                    return

    def _release(self, pred: int) -> None:
        self._store.reroute(pred, remove=Route.EXACT)
        self._held.discard(pred)
        self._mark()

    def _mark(self) -> None:
        """Have the kernel watch for the use of held predicates, as long as nothing is decided."""
        store, is_watched = self._store, self.decision is None
        self.names = {store.key(pred)[0] for pred in self._held if is_watched}
        self._db.exact_names.clear()
        self._db.exact_names.update(map(self._db.atom, self.names))
        for pred in self._held:
            if not store.routed(pred, Route.UNDEFINED):
                store.reroute(pred, add=Route.EXACT * is_watched, remove=Route.EXACT)

    def note_told_clause(self, clause: int, term: Term) -> None:
        """Hold the predicate of a clause from no source, if the clause has an exact decimal."""
        if self.decision is None and DecimalFraction in map(type, subterms(term)):
            self.mark_exact(self._store.get(clause, Clause.OWNER))

    def note_rule(self, clause: int) -> None:
        """Make the program exact, because a clause names a predicate that has exact decimals."""
        name, arity = self._store.key(self._store.get(clause, Clause.OWNER))
        self.decide("exact", f"{name}/{arity} uses exact decimals")

    def is_about(self, term: Term) -> bool:
        """Tell whether a goal names a data table or `load_facts`, or has an exact decimal."""
        names, entered = self.names | {"load_facts"}, set[int]()
        pending = [term] if self.decision is None else []
        while pending:
            part = pending.pop()
            if isinstance(part, Compound | list):
                if id(part) not in entered:
                    entered.add(id(part))
                    pending += (part.functor, *part.args) if isinstance(part, Compound) else part
            elif type(part) is DecimalFraction or (type(part) is str and part in names):
                return True
        return False

    def as_typed(self, number: float) -> Term:
        """Return a float as an exact decimal if decimals are exact, and otherwise as it is."""
        return as_decimal(number) if self._db.is_exact else number

    def check_text(self, text: str, term: Term) -> None:
        """Refuse `random(0.0, 1.0, X)` if exact decimals have made integers of its bounds."""
        if self._db.is_exact and "random(" in text and (found := re.search(WHOLE_BOUNDS, text)):
            bounds = [int(bound) for bound in found.groups()]
            for part in subterms(term):
                if key_of(part) == ("random", 3) and [*cast(Compound, part).args[:2]] == bounds:
                    words = f"with exact decimals, {found[0]}, X) would give only whole numbers"
                    error = standard_error(compound("mixed_decimals", words))
                    error.remedy = "write random({}.0e0, {}.0e0, X)".format(*bounds)
                    raise error

    def read(self, text: str, module: str, is_exact: bool = False) -> Sentence:
        """Return the term in a text, with exact decimals if it names a data table."""
        syntax = self._modules[module].syntax
        sentence = read_term(text, syntax)
        if not (self._db.is_exact or self.decision) and (is_exact or self.is_about(sentence.term)):
            with self.exactly():
                return self.read(text, module)
        self.check_text(text, sentence.term)
        return sentence

    @contextmanager
    def exactly(self, is_wanted: bool = True) -> Iterator[None]:
        """Have decimals be exact in a block, if that is wanted and the program allows it."""
        with self._transactions.lock:
            was_exact = self._db.is_exact
            set_exact(self._db, was_exact or (is_wanted and self.decision != "float"))
            try:
                yield
            finally:
                self.resume(was_exact)

    def resume(self, was_exact: bool) -> None:
        """Restore the earlier kind of decimals, unless the program has since become exact."""
        db = self._db
        if db.is_exact and not was_exact and db.exact_since < 0 and db.generation > db.floats_until:
            self._keep_changes()
        is_kept = self.running[-1].is_exact if self.running else db.exact_since >= 0
        set_exact(db, was_exact or is_kept)

    def _keep_changes(self) -> None:
        """Hold the predicates that an exact question has changed."""
        for pred in self._store.own_preds():
            if self._store.get(pred, Pred.CHANGED) > self._db.floats_until:
                self.mark_exact(pred)

    def switch_to_exact(self, pred: int = 0) -> None:
        """Switch the running query to exact decimals, which it has reached unforeseen.

        They come from `pred`, or else from a Python function. If the query has already used a float
        it would be only half exact, so this raises an error instead.
        """
        searches = self.running
        if searches[-1].has_met_floats:
            raise self._too_late(pred)
        searches[-1].is_exact = True
        set_exact(self._db, True)

    def _too_late(self, pred: int) -> PrologError:
        giver = "{}/{}".format(*self._store.key(pred)) if pred else "a Python predicate"
        words = f"{giver} gives exact decimals, but this question began with floats"
        error = standard_error(compound("mixed_decimals", words))
        error.remedy = REMEDY
        return error

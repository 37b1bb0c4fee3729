"""The interface through which ordinary Python reads and marks the kernel's records."""

from typing import Any

from inference.kernel.area import functor_name, make_functor
from inference.kernel.clauses.exact_decimals import generation_of
from inference.kernel.clauses.updates import clauses_of, is_uncertain
from inference.kernel.constants.layout import Clause, Pred, Route, Shape
from inference.kernel.database import Database
from inference.kernel.terms.conversion import decode
from kb.data_values import BLANK
from kb.numerals import with_decimals
from kb.terms import Compound, Term, Var, substituted, subterms


class Store:
    """A view of a database in names and terms. Predicates and clauses are their addresses."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self._records: dict[str, dict[tuple[str, int], int]] = {}

    def get(self, address: int, field: int) -> int:
        return self.db.view[address + field]

    def set(self, address: int, field: int, value: int) -> None:
        self.db.view[address + field] = value

    def reroute(self, pred: int, add: int = 0, remove: int = 0) -> None:
        """Add and remove `Route` flags."""
        self.set(pred, Pred.ROUTE, self.get(pred, Pred.ROUTE) & ~remove | add)

    def routed(self, pred: int, routes: int) -> bool:
        """Tell whether a predicate has any of these `Route` flags."""
        return self.get(pred, Pred.ROUTE) & routes != 0

    def touch(self, pred: int) -> None:
        """Note that a predicate means something else, though its clauses are the same."""
        self.db.generation += 1
        self.set(pred, Pred.CHANGED, self.db.generation)

    def functor(self, name: str, arity: int) -> int:
        return make_functor(self.db.atom(name), arity)

    def record(self, module: str, name: str, arity: int) -> int:
        return self.db.record(self.db.atom(module), self.functor(name, arity))

    def key(self, pred: int) -> tuple[str, int]:
        functor = self.get(pred, Pred.FUNCTOR)
        return self.db.name(functor_name(functor)), functor >> 32

    def module(self, pred: int) -> str:
        return self.db.name(self.get(pred, Pred.MODULE))

    def indicator(self, pred: int) -> Term:
        """Return `Name/Arity`, with the module unless that is `user` or the library."""
        plain = Compound("/", self.key(pred))
        module = self.module(pred)
        return (
            plain if module == "user" or self.is_library(pred) else Compound(":", (module, plain))
        )

    def is_library(self, pred: int) -> bool:
        module = self.module(pred)
        return module == "system" or module.startswith("$")

    def define(self, pred: int) -> None:
        """Make a record a predicate of its own, which may yet have no clauses."""
        self.reroute(pred, remove=Route.UNDEFINED)
        self.set(pred, Pred.TARGET, 0)
        self._records.setdefault(self.module(pred), {})[self.key(pred)] = pred

    def undefine(self, pred: int) -> None:
        self.set(pred, Pred.ROUTE, Route.UNDEFINED)
        self.set(pred, Pred.TARGET, 0)
        self._records.get(self.module(pred), {}).pop(self.key(pred), None)
        self.touch(pred)

    def modules(self) -> list[str]:
        """Return the modules in which something has been defined."""
        return list(self._records)

    def own_preds(self) -> list[int]:
        """Return the program's predicates, in all its modules."""
        modules = (name for name in self._records if name != "system" and name[:1] != "$")
        return [pred for module in modules for pred in self._records[module].values()]

    def defined(self, module: str) -> dict[tuple[str, int], int]:
        """Return the predicates of a module, in the order in which they were defined."""
        return self._records.get(module, {})

    def clauses(self, pred: int, least: int = Shape.FLAT) -> list[int]:
        """Return a predicate's clauses. The addresses hold only until a query runs."""
        return clauses_of(self.db, pred, least)

    def shape(self, clause: int) -> int:
        return self.get(clause, Clause.EXTENT) & 3

    def contents(self, clause: int, *, as_read: bool = False) -> tuple[list[Term], Term]:
        """Return the arguments of a clause's head, and its body.

        Floats that now stand for decimals are given as those, unless they are wanted `as_read`. An
        unknown value is given as `blank(Number)`.
        """
        arguments, body = self.stored_terms(clause, as_read=as_read)
        if not is_uncertain(self.db, clause):
            return arguments, body
        pairs: Any = (part.args for part in subterms(body) if isinstance(part, Compound))
        blanks: dict[Var, Term] = {value: Compound(BLANK, (number,)) for number, value in pairs}
        return [substituted(argument, blanks) for argument in arguments], "true"

    def is_uncertain(self, clause: int) -> bool:
        """Tell whether a clause is a fact that has unknown values or may not hold at all."""
        return is_uncertain(self.db, clause)

    def stored_terms(self, clause: int, *, as_read: bool = False) -> tuple[list[Term], Term]:
        """Return what `contents` does, but for an uncertain fact its variables and its parts."""
        db = self.db
        arity = self.get(self.get(clause, Clause.OWNER), Pred.FUNCTOR) >> 32
        variables: dict[int, Var] = {}
        cells = db.view[clause + Clause.BODY : clause + Clause.ARGUMENTS + arity].tolist()
        parts = [decode(db, db, cell, variables, True) for cell in cells]
        if db.floats_until and not as_read and generation_of(db, clause) <= db.floats_until:
            parts = [*map(with_decimals, parts)]
        body, *arguments = parts
        return arguments, body

    def term(self, clause: int) -> Term:
        """Return a clause as `Head :- Body`, or as its head if it is a fact that is certain."""
        arguments, body = self.stored_terms(clause)
        if self.db.may_be_unknown and body != "true":
            body = self.db.host.uncertain.as_written(body, is_uncertain(self.db, clause))
        name = self.key(self.get(clause, Clause.OWNER))[0]
        head = Compound(name, tuple(arguments)) if arguments else name
        return head if body == "true" else Compound(":-", (head, body))

    def rules(self, pred: int) -> list[tuple[list[Term], Term]]:
        """Return the contents of each clause that has a body or a variable."""
        return [self.contents(clause) for clause in self.clauses(pred, Shape.OPEN)]

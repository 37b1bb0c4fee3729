"""Which predicates are tabled, and whether their tables still hold."""

from typing import TYPE_CHECKING

from inference.analysis import PURE
from inference.bodies import Goal, goals, parts, unqualified
from inference.errors import PrologError, standard_error
from inference.kernel.codes.layout import Pred, Route
from inference.kernel.spaces import Space
from inference.labels import READ
from inference.linker import PROTECTED
from kb.terms import Compound, Term, Var

if TYPE_CHECKING:
    from inference.runtime import Runtime

CALENDAR = {("today", 1), ("date", 1)}  # their answers change overnight
MODE_ARITIES = {"lattice": 3, "po": 2}  # of the predicate that such a mode names
FIXED = PURE & PROTECTED  # tests that nothing can change, so looking them up would be wasted


class Reach:
    """The records that a predicate's answers depend on, as of a revision of the rules."""

    def __init__(self, revision: int) -> None:
        self.revision = revision
        self.records: set[int] = set()
        self.anything = False  # it calls a goal that is not known until it runs
        self.outside = False  # it calls Python, whose answers may differ in the next query


class Tables:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._store = runtime.store
        self.modes: dict[int, list[Term]] = {}  # of each declared predicate; empty for all answers
        self.announced: set[int] = set()  # tabled for looping, and the user told so
        self._reaches: dict[int, Reach] = {}
        self._fleeting: set[int] = set()
        self._pure: set[int] = set()  # Python predicates whose answers never change

    def declare(self, pred: int, modes: list[Term]) -> None:
        self.modes[pred] = modes
        ways = Route.TABLED | Route.MODED | Route.WATCHED
        self._store.reroute(pred, add=Route.MODED if modes else Route.TABLED, remove=ways)
        self._store.touch(pred)
        self._runtime.analysis.redefined(pred)

    def undeclare(self, pred: int) -> None:
        if self.modes.pop(pred, None) is not None:
            self._store.reroute(pred, remove=Route.TABLED | Route.MODED)
            self._store.touch(pred)
            self._runtime.analysis.redefined(pred)

    def set_pure(self, pred: int, pure: bool) -> None:
        (self._pure.add if pure else self._pure.discard)(pred)

    def begin_query(self) -> None:
        while self._fleeting:
            self._runtime.db.spaces.pop(self._fleeting.pop(), None)

    def space(self, pred: int) -> Space:
        """Return a predicate's tables, or empty ones if what they depend on has changed."""
        db = self._runtime.db
        space: Space | None = db.spaces.get(pred)
        reach = self._reaches.get(pred)
        if space is None or reach is None or self._is_stale(space, reach):
            space = Space(pred)
        if reach is None or reach.revision != self._runtime.analysis.revision:
            reach = self._reaches[pred] = self.reach_of(pred)
        if reach.outside:
            self._fleeting.add(pred)
        space.checked = db.generation
        db.spaces[pred] = space
        return space

    def _is_stale(self, space: Space, reach: Reach) -> bool:
        changed = (self._store.get(record, Pred.CHANGED) for record in reach.records)
        return reach.anything or max(changed) > space.checked

    def reached(self, pred: int) -> set[int]:
        """Return the records that a predicate's rules can be seen to lead to, and its own."""
        return self.reach_of(pred).records

    def reach_of(self, pred: int) -> Reach:
        store, linker = self._store, self._runtime.linker
        reach = Reach(self._runtime.analysis.revision)
        name, arity = store.key(pred)
        pending = [Goal(store.module(pred), Compound(name, (Var(),) * arity), False)]
        expanded = set()
        while pending:
            module, term, _ = pending.pop()
            name, arguments = parts(term) or (":", (term, term))
            if (name, len(arguments)) == (":", 2):
                reach.anything = True
                continue
            if (name, len(arguments)) in FIXED:
                continue
            record = store.record(module, name, len(arguments))
            callee = linker.find(record)
            reach.records |= {record, store.record("user", name, len(arguments)), callee or record}
            if (name, len(arguments)) == ("named", 2) and callee and store.is_library(callee):
                reach.records |= {store.record("user", *key) for key in READ}
            if (name, len(arguments)) in CALENDAR and callee and store.is_library(callee):
                reach.outside = True
            for mark, argument in zip(linker.metas.get(callee, ()), arguments, strict=False):
                reads = mark == ":" and name == "clause"
                pending += called(0 if reads else mark, argument, module)
            if callee and callee not in expanded and not store.is_library(callee):
                expanded.add(callee)
                reach.outside |= store.routed(callee, Route.BUILTIN) and callee not in self._pure
                for _, body in store.rules(callee):
                    pending += goals(body, store.module(callee))
                for mode in self.modes.get(callee, ()):
                    if isinstance(mode, Compound):
                        pending += called(MODE_ARITIES[mode.functor], mode.args[0], module)
                if (expertise := self._runtime.expertise) and callee in expertise.weighed:
                    reach.records.add(expertise.weighed[callee])
                    pending += expertise.premises(callee)
        return reach

    def unstratified(self, preds: list[int]) -> PrologError:
        cycle = [self._store.indicator(pred) for pred in dict.fromkeys(preds) if pred]
        return standard_error(Compound("unstratified", (cycle,)))


def called(mark: Term, argument: Term, module: str) -> list[Goal]:
    """Return the goals in an argument of a meta-predicate, given the mark of that argument."""
    if not isinstance(mark, int) and mark not in ("^", "//"):
        return []
    module, argument = unqualified(argument, module)
    while isinstance(argument, Compound) and argument.functor in ("^", ">>") and argument.args[1:]:
        if argument.functor == ">>":
            mark = (
                0 if isinstance(argument.args[0], list) and len(argument.args[0]) == mark else "//"
            )
        elif isinstance(mark, int):  # the parameter of a lambda, as in \X^Goal, takes an argument
            mark = max(0, mark - 1)
        module, argument = unqualified(argument.args[1], module)
    found = parts(argument)
    if mark == "//" or found is None:
        return [Goal(module, Var(), False)]
    if isinstance(mark, int) and mark > 0:
        return [Goal(module, Compound(found[0], (*found[1], *(Var(),) * mark)), False)]
    return list(goals(argument, module))

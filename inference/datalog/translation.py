"""Translate the predicates that a call reaches into relations, each of them once.

Most predicates become one relation, whatever their calls give. One whose clauses need values from
the caller, such as `reaches(X, X).` or `small(N) :- N < 10.`, becomes a relation for each set of
arguments that its calls give. Those are its *inputs*.
"""

from collections import deque
from collections.abc import Sequence

from inference.datalog.clauses import ClauseTranslation
from inference.datalog.datalog_program import (
    GOAL,
    Columns,
    DatalogProgram,
    DatalogRule,
    Refusal,
    Site,
    Source,
    Subgoal,
)
from inference.datalog.strata import UnstratifiedError, add_stratum
from inference.error_messages import predicate_name
from inference.kernel.constants.layout import Clause, IndexLimit, Pred, Route, Shape
from inference.program.call_graph import components
from inference.program.library import PROTECTED
from inference.program.program import Program
from kb.clauses import head_and_body, key_of
from kb.support.time_checks import safepoint
from kb.terms import Term, Var

Callers = dict[int, int]  # of each relation, the one through which it was first reached


class UnknownPredicate(Refusal):
    def __init__(self, site: Site, record: int) -> None:
        super().__init__(site, "it calls an unknown predicate")
        self.record = record


def route(callers: Callers, start: int, end: int) -> list[int]:
    found = [end]
    while found[-1] != start:
        found.append(callers[found[-1]])
    return found[::-1]


class Translation:
    """A `DatalogProgram` that grows as more of a Prolog program is asked about.

    `records` has every name that was looked up, with what it meant then (see `meaning`).
    """

    def __init__(self, source: Program, is_extended: bool) -> None:
        self._source, self._store, self._linker = source, source.store, source.linker
        self.is_extended = is_extended
        self.program = DatalogProgram()
        self.records: dict[int, object] = {}
        self.culprits: list[int] = []  # the relations from the latest call to its refusal
        self._relations: dict[tuple[int, Columns], int] = {}
        self._with_inputs: set[int] = set()  # predicates
        self._refusals: dict[int, Refusal] = {}
        self._unfinished: set[int] = set()  # relations that have rules, but no stratum

    def meaning(self, record: int) -> object:
        """Return all that the translation of a name rests on. Its ground facts are not part."""
        store, linker = self._store, self._linker
        pred = linker.own(record)
        if pred != record:
            return pred
        rules = store.clauses(pred, Shape.OPEN)
        return (
            store.get(pred, Pred.ROUTE) & (Route.BUILTIN | Route.MODED | Route.QUALIFIES),
            linker.table_modes.get(pred),
            bool(self._source.hooks.indirect_rules(pred)),
            [store.get(clause, Clause.RANK) for clause in rules],
            bool(rules) and store.get(pred, Pred.LIVE) > len(rules),
        )

    def relation_for_call(self, pred: int, given: Columns) -> int:
        """Return the relation that answers a call, with all that it needs, or else 0."""
        while True:
            self.culprits = []
            try:
                relation = self._relation(pred, Site(GOAL, "true"), given)
                self.complete(relation)
            except Refusal as refusal:
                preds = [self.program.preds[each] for each in self.culprits]
                untried = [each for each in preds if each not in self._with_inputs]
                if not (refusal.lacks_input and untried):
                    self._refusals |= dict.fromkeys(self.culprits, refusal)
                    return 0
                self._with_inputs.update(untried[-1:] if preds[-1] in untried else untried)
                while self._unfinished:
                    del self.program.rules[self._unfinished.pop()]
            else:
                return relation

    def add_goal(self, head: Term, body: Term, module: str) -> None:
        """Add the relation GOAL, with all that it needs. Raises a Refusal."""
        ways = ClauseTranslation(GOAL, self).ways(GOAL, head, body, module)
        self.program.rules[GOAL] = [DatalogRule(first, tuple(way.steps)) for first, way in ways]
        self.complete(GOAL)

    def complete(self, root: int) -> None:
        """Translate and stratify all that a relation reaches. Raises a Refusal."""
        program, callers, pending = self.program, {root: root}, deque([root])
        if root in program.strata:
            return

        def open_callees(relation: int) -> list[int]:
            return [each for each in program.callees(relation) if each not in program.strata]

        try:
            while pending:
                self._read(current := pending.popleft())
                reached = [each for each in open_callees(current) if each not in callers]
                callers |= dict.fromkeys(reached, current)
                pending += reached
            for members in components([root], open_callees):
                current = members[0]
                add_stratum(program, members, self.is_extended)
                self._unfinished.difference_update(members)
        except Refusal as refusal:
            last = refusal.relation if isinstance(refusal, UnstratifiedError) else current
            self.culprits = route(callers, root, last)
            raise

    def _read(self, relation: int) -> None:
        program, store = self.program, self._store
        if refusal := self._refusals.get(relation):
            raise refusal.with_traceback(None)
        if relation in program.rules or relation in program.stored:
            return
        pred, rules = program.preds[relation], list[DatalogRule]()
        clauses = store.clauses(pred, Shape.OPEN)
        if not clauses and pred not in self._linker.table_modes:
            program.stored.add(relation)
            return
        if not clauses or store.get(pred, Pred.LIVE) > len(clauses):
            rules.append(self._facts_rule(relation))
        for clause in clauses:
            safepoint()
            head, body = self.clause_terms(clause)
            cited = pred, store.get(clause, Clause.RANK), store.get(clause, Clause.ORIGIN)
            translation = ClauseTranslation(clause, self)
            for first, way in translation.ways(relation, head, body, store.module(pred)):
                source = Source(*cited, head, body, way.written([head, body]))
                rules.append(DatalogRule(first, tuple(way.steps), source))
        program.rules[relation] = rules
        self._unfinished.add(relation)

    def clause_terms(self, clause: int) -> tuple[Term, Term]:
        return head_and_body(self._store.term(clause))

    def _facts_rule(self, relation: int) -> DatalogRule:
        """Return the rule by which a predicate with rules or a table gets its ground facts."""
        program, facts = self.program, self.program.new_relation()
        program.stored.add(facts)
        program.preds[facts] = program.preds[relation]
        columns = tuple(Var() for _ in range(self._store.key(program.preds[facts])[1]))
        places = program.places.get(relation, range(len(columns)))
        head = Subgoal(relation, tuple(columns[place] for place in places))
        return DatalogRule(head, (Subgoal(facts, columns),))

    def is_countable(self, relation: int) -> bool:
        pred = self.program.preds[relation]
        return pred in self._linker.table_modes or not self._store.get(pred, Pred.OPEN_CLAUSES)

    def resolve(self, module: str, site: Site, given: Columns) -> int:
        key = key_of(site.goal)
        assert key is not None
        if key in PROTECTED:
            return 0
        record = self._store.record(module, *key)
        self._note(record)
        if pred := self._linker.own(record):
            return self._relation(pred, site, given)
        if self._linker.find(record):
            return 0
        raise UnknownPredicate(site, record)

    def _note(self, record: int) -> None:
        if record not in self.records:
            self.records[record] = self.meaning(record)

    def _relation(self, pred: int, site: Site, given: Columns) -> int:
        program, modes = self.program, self._linker.table_modes.get(pred, ())
        places = sorted(range(len(modes)), key=lambda n: modes[n] != "index")
        if modes:
            given = tuple(column for column, place in enumerate(places[:-1]) if place in given)
        inputs = given if pred in self._with_inputs else ()
        if (pred, inputs) not in self._relations:
            self._note(pred)
            if fault := self._fault(pred, modes):
                raise Refusal(site, f"{predicate_name(self._store.indicator(pred))} {fault}")
            relation = self._relations[pred, inputs] = program.new_relation() if inputs else pred
            program.preds[relation], program.inputs[relation] = pred, inputs
            if modes:
                program.places[relation] = tuple(places)
                program.best[relation] = str(modes[places[-1]])
        return self._relations[pred, inputs]

    def _fault(self, pred: int, modes: Sequence[Term]) -> str:
        """Return what keeps a predicate from being a relation, or nothing."""
        store, hooks = self._store, self._source.hooks
        kept = [mode for mode in modes if mode != "index"]
        if store.routed(pred, Route.BUILTIN):
            return "is a Python function"
        if hooks.factor_rules(pred):
            return "has certainty factors"
        if modes and not (self.is_extended and kept in (["min"], ["max"])):
            return "is tabled with a mode, so it keeps only some of its answers"
        if self.is_extended and store.key(pred)[1] > IndexLimit.MASK_BITS:
            return "has too many arguments"
        if pred in self._linker.metas:
            return "is a meta-predicate"
        is_asked = store.routed(pred, Route.MODED) and not modes
        if self.is_extended and (is_asked or hooks.forward_rules(pred)):
            return "is asked for, or concluded by forward rules"
        return ""

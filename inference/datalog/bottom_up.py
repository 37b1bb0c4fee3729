"""An engine's relations: which calls the kernel can answer, and what a change has made stale.

A change of facts empties the relations that depend on them, and keeps their rules and plans. A
change to any rule that was translated starts everything afresh.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from inference.datalog.datalog_program import Columns, DatalogProgram
from inference.datalog.derivations import Derivations
from inference.datalog.magic_sets import GuardedRule, MagicSets, Mode
from inference.datalog.plans import BEST_ORDERS, Planner, registers_of
from inference.datalog.translation import Translation
from inference.errors import LimitError, PrologError
from inference.kernel.constants.layout import Pred, Route
from inference.kernel.constants.relations import Asking
from inference.kernel.machine import Machine
from inference.kernel.proof_log import ProofStore
from inference.kernel.relations.calls import Question
from inference.kernel.relations.fixpoint import Plan, Task
from inference.kernel.relations.model import Model
from inference.kernel.relations.storage import Index, Relation
from inference.kernel.relations.values import Values
from inference.program.program import Program
from kb.clauses import key_of

# The kinds of evaluation. The last is for a best value that only worse ones lead to, as when a
# cycle adds to it up to a ceiling.
PLAIN, RECORDED, LENIENT = "plain", "recorded", "lenient"
SPARE_VALUES = 100_000  # that may be kept though no row has them
SPARE_FACTS = 64  # that a predicate may gain, beyond four times its size, before plans are remade


class Evaluation:
    """The kernel's relations, indexes and tasks for a program, with proofs if it `records`.

    Its proofs then rest only on the least or greatest values that `final` has, if that is given.
    """

    def __init__(
        self,
        source: Program,
        program: DatalogProgram,
        values: Values,
        records: bool,
        final: "Evaluation | None",
    ) -> None:
        self.program, self.store, self._final = program, source.store, final
        proofs = ProofStore(source.db, 256) if records else None
        self.model = Model(source.db, values, proofs)
        self._derivations = Derivations(
            source, self.model.derivations, values, program.constants.terms
        )
        if proofs is not None:
            proofs.spell_out = self._derivations.spell_out
        self._magic = MagicSets(program, has_proofs=records)
        self._relations: dict[int, Relation] = {}
        self._indexes: dict[tuple[int, Columns, int], Index] = {}
        self._questions: dict[tuple[int, Columns, bool], Question] = {}
        self._parts: defaultdict[int, list[Relation | Index | Task]] = defaultdict(list)  # by owner
        self.owners: dict[Task, int] = {}

    def clear(self, relations: Iterable[int]) -> None:
        for relation in relations:
            for part in self._parts.get(relation, ()):
                part.clear()
        self.model.agenda.clear()
        self.model.measure()

    def relation(self, number: int, arity: int) -> Relation:
        if number not in self._relations:
            self._relations[number] = self._new_relation(number, arity)
        return self._relations[number]

    def final_values(self, number: int, arity: int) -> Relation | None:
        if self._final is None or number not in self.program.best:
            return None
        return self._final.relation(number, arity)

    def _new_relation(self, number: int, arity: int) -> Relation:
        best = BEST_ORDERS.get(self.program.best.get(number, ""), 0)
        is_proved = self.model.proofs is not None and number not in self._magic.owners
        is_set = not (best or is_proved)
        relation = Relation(arity, arity + (not is_set), best, is_set)
        self.model.relations.append(relation)
        self._parts[self._magic.owners.get(number, number)].append(relation)
        return relation

    def index(self, number: int, arity: int, columns: Columns, used: int = 0) -> Index:
        """Return an index. Stored facts have one for each set of `used` columns, as bits."""
        if (number, columns, used) not in self._indexes:
            if number in self.program.stored:
                pred = self.program.preds[number]
                index = Index(self._new_relation(number, arity), [*columns], pred, used)
            else:
                index = Index(self.relation(number, arity), [*columns], 0, 0)
            self._indexes[number, columns, used] = self._held(number, index)
        return self._indexes[number, columns, used]

    def _held(self, number: int, index: Index) -> Index:
        self.model.indexes.append(index)
        self._parts[self._magic.owners.get(number, number)].append(index)
        return index

    def question(self, number: int, arguments: Columns, may_factor: bool) -> Question:
        """Return the question for a relation's calls that give some arguments."""
        if (number, arguments, may_factor) not in self._questions:
            self._questions[number, arguments, may_factor] = self._ask(
                number, arguments, may_factor
            )
        return self._questions[number, arguments, may_factor]

    def _ask(self, number: int, arguments: Columns, may_factor: bool) -> Question:
        program, magic = self.program, self._magic
        arity = self.store.key(program.preds[number])[1]
        places = program.places.get(number, range(arity))
        key = range(arity - (number in program.best))
        given = tuple(column for column in key if places[column] in arguments)
        mode = magic.mode(number, given, may_factor)
        for guarded in magic.new_rules(mode):
            self._add_task(guarded)
        others = sorted(set(range(arity)).difference(given), key=lambda column: -places[column])
        question = Question(
            self.model,
            self._held(number, Index(self.relation(number, arity), [*given], 0, 0)),
            [*places],
            others,
            self.relation(magic.demand(mode), len(given)),
            self.relation(magic.demand(Mode(number, ())), 0),
            self.relation(magic.contexts[mode], 2 * len(given)) if mode.is_factored else None,
        )
        if 0 < len(given) < len(key):
            question.index = self.index(number, arity, given)
        return question

    def _add_task(self, guarded: GuardedRule) -> None:
        rule, tasks, source = guarded.rule, self.model.tasks, -1
        if rule.source and self.model.proofs is not None:
            source = len(self._derivations.rules)
            self._derivations.rules.append((rule, registers_of(guarded)))
        growing = self._magic.growing_calls(guarded)
        head, *reads = (
            self.relation(number, len(arguments))
            for number, arguments in (rule.head, *growing.values())
        )
        unless = None if guarded.unless is None else self.relation(guarded.unless, 0)
        priority = self.program.strata[guarded.owner] << 32 | len(tasks)
        planner = partial(self._plan, guarded, source, [*growing])
        task = tasks[priority] = Task(priority, head, reads, unless, planner)
        self._parts[guarded.owner].append(task)
        self.owners[task] = guarded.owner

    def _plan(
        self,
        guarded: GuardedRule,
        source: int,
        growing: list[int],
        m: Machine,
        driver: int,
        leads: bool,
    ) -> Plan:
        return Planner(self, guarded, source, m).plan(growing, driver, leads)


class BottomUp:
    """Decides which calls are answered bottom up, and keeps their relations up to date."""

    def __init__(self, source: Program) -> None:
        self._source, self._store, self._db = source, source.store, source.db
        self._start()

    def _start(self) -> None:
        source = self._source
        self._translation = Translation(source, is_extended=True)
        self._program = self._translation.program
        self.left_to_tables: set[int] = set()  # predicates that are Datalog, but were blocked
        self._refused: set[tuple[int, int]] = set()  # the calls that are not Datalog
        self._values = Values()
        self._evaluations: dict[str, Evaluation] = {}  # see `_evaluation`
        self._generation, self._revision = source.db.generation, source.graph.revision
        self._is_exact = source.db.is_exact
        self._sizes: dict[int, int] = {}  # of the predicates, when plans were first made
        self._failed: set[int] = set()  # relations whose evaluation has met an error
        self._blocked: tuple[int, set[int]] | None = None  # with the count of strata then
        source.db.relation_words = 0

    def has_answers(self) -> bool:
        return bool(self._evaluations)

    def question(self, pred: int, bound: int, variety: int) -> Question | None:
        """Return the kernel's question for a call, or None to leave the call to SLG."""
        try:
            return self._question(pred, bound, variety)
        except BaseException:  # such as Ctrl-C, which may have left anything half made
            self._db.drop_relations()
            raise

    def _question(self, pred: int, bound: int, variety: int) -> Question | None:
        self._refresh()
        if (pred, bound) in self._refused:
            return None
        arguments = range(self._store.key(pred)[1])
        given = tuple(number for number in arguments if bound >> number & 1)
        relation = self._translation.relation_for_call(pred, given)
        if not relation:
            self._refused.add((pred, bound))
        if relation not in self._program.joining:
            return None
        if self._is_blocked(relation) or self._source.hooks.reports_its_end:  # for coverage
            self.left_to_tables.add(pred)
            return None
        is_lenient, variety = divmod(variety, Asking.LENIENT)
        if is_lenient and not self._program.best:
            return None
        if len(self._sizes) < len(self._program.stored):
            self._sizes = {each: self._size(each) for each in self._program.stored} | self._sizes
        kind = PLAIN if variety < Asking.RECORDED else LENIENT if is_lenient else RECORDED
        given = tuple(arguments) if variety == Asking.RECORDED_ALONE else given
        return self._evaluation(kind).question(relation, given, variety == Asking.FACTORED)

    def _evaluation(self, kind: str) -> Evaluation:
        if kind not in self._evaluations:
            final = self._evaluation(PLAIN) if kind == RECORDED else None
            self._evaluations[kind] = Evaluation(
                self._source, self._program, self._values, kind != PLAIN, final
            )
        return self._evaluations[kind]

    def _size(self, relation: int) -> int:
        return self._store.get(self._program.preds[relation], Pred.LIVE)

    def _is_blocked(self, relation: int) -> bool:
        """Tell whether a relation rests on what only the machine can deal with.

        That is a decimal that would make the query exact, or what has stopped an evaluation.
        """
        db, store, program = self._db, self._store, self._program
        if not (db.exact_names or self._failed):
            return False
        if self._blocked is None or self._blocked[0] != len(program.strata):
            preds = () if db.is_exact else program.preds.items()
            exact = [each for each, pred in preds if store.routed(pred, Route.EXACT)]
            self._blocked = len(program.strata), program.dependents([*exact, *self._failed])
        return relation in self._blocked[1]

    def _refresh(self) -> None:
        db, store, translation = self._db, self._store, self._translation
        if db.is_exact != self._is_exact:
            self._start()
        if db.generation == self._generation:
            return
        records = translation.records
        changed = {each for each in records if store.get(each, Pred.CHANGED) > self._generation}
        suspects = changed if self._source.graph.revision == self._revision else records
        self._generation, self._revision = db.generation, self._source.graph.revision
        if any(translation.meaning(each) != records[each] for each in suspects):
            self._start()
        elif changed:
            self._drop([each for each, pred in self._program.preds.items() if pred in changed])

    def _drop(self, changed: list[int]) -> None:
        """Empty the relations that depend on some whose facts have changed."""
        plain = self._evaluations.get(PLAIN)
        rows = sum(each.count for each in plain.model.relations) if plain else 0
        sized = (each for each in changed if each in self._sizes)
        if len(self._values) > 4 * rows + SPARE_VALUES or any(
            self._size(each) > 4 * self._sizes[each] + SPARE_FACTS for each in sized
        ):
            self._start()
            return
        stale = self._program.dependents(changed)
        self._failed -= stale
        self._blocked = None
        self._drop_proofs()
        if plain:
            plain.clear(stale)

    def _drop_proofs(self) -> None:
        """Start a new model for proofs. Those that were given keep the records of the old one."""
        for kind in self._evaluations.keys() - {PLAIN}:
            self._db.relation_words -= self._evaluations.pop(kind).model.words

    def stopped(self, m: Machine, model: Model, cause: BaseException) -> bool:
        """Drop what was being derived, and tell whether SLG should try instead.

        It should after an error in arithmetic, since Prolog's own order may never come to that. The
        kernel raises one too for what it cannot answer for, such as a blank cell.
        """
        is_error = isinstance(cause, PrologError) and key_of(cause.term) == ("error", 2)
        goes_on = is_error and not isinstance(cause, LimitError)
        evaluation = next(each for each in self._evaluations.values() if each.model is model)
        relation, preds = evaluation.owners.get(model.running), self._program.preds
        if relation and not goes_on:
            m.explaining = preds[relation]  # which a limit's message names
        elif relation and model.proofs is None:
            self._failed.add(relation)
            self._blocked = None
            failed = self._program.dependents([relation]) & self._program.joining
            self.left_to_tables.update(preds[each] for each in failed)
        if model.proofs is None:
            evaluation.clear(preds)
        self._drop_proofs()
        self._db.questions.clear()
        return goes_on

"""What a program declares for interviews: its askables, its goals and its certainty factors.

A predicate that is askable or has factors takes the route of one with a moded table, on which the
machine hands each call to the library. `DependencyAnalysis` finds the predicates that lead to one.
"""

from collections.abc import Iterator
from functools import partial
from typing import NoReturn

from inference.expert.askables import Askable, BadDeclaration, read_askable
from inference.expert.certainty import THRESHOLD, THRESHOLD_FLAG, is_factor
from inference.expert.dependency_analysis import DependencyAnalysis
from inference.expert.questions import BadAnswer, Question, write_goal
from inference.kernel.constants.layout import Clause, Pred, Route
from inference.program.catalogue import named_term
from inference.program.extensions import Extension, IndirectRule
from inference.program.library import PROTECTED
from inference.program.origins import LoadedSource
from inference.runtime.distinct_answers import PLAIN
from inference.runtime.runtime import Runtime
from kb.clauses import Key, head_and_body, head_of, key_of, unqualified
from kb.data_values import UnknownCell
from kb.diagnostics import SourceError
from kb.errors import HornbookError
from kb.operators import Operators
from kb.reader import diagnose
from kb.support.did_you_mean import did_you_mean
from kb.terms import Compound, Number, Term, Var, variables
from kb.writer import show, write_canonical

FACTORS = "cf", 2
MOST_KEPT = 20_000  # goals whose questions are remembered
# A question, or None where its subject is not known yet, and the goal that it is about.
Topic = tuple[Question | None, Term]


class ExpertSystem(Extension):
    """One engine's declarations for interviews: its askables, goals and certainty factors.

    Each lasts for as long as its source does. This is also the `RuleForm` of rules with certainty
    factors.
    """

    library, is_forward = "certainty", False

    def __init__(self, runtime: Runtime) -> None:
        self.runtime, self._store = runtime, runtime.store
        self._askables: list[tuple[Askable, LoadedSource | None]] = []
        self._goals: list[tuple[Term, LoadedSource | None]] = []
        self.askables: dict[int, list[Askable]] = {}  # by predicate
        self.factor_holders: dict[int, int] = {}  # the cf/2 that has the rules of each predicate
        self.analysis = DependencyAnalysis(runtime, self)
        self.has_certainty_library = False
        self.has_warned = False  # that a plain query asks nothing
        self.circles = 0  # that the running goal has gone round
        self.budget = 0  # of goals that it may still run under a condition
        self._blanks: dict[Question, int] = {}
        self._seen: object = None
        self._state: object = None
        self._topics: dict[tuple[str, object], list[Topic]] = {}
        self.named: dict[str, Question] = {}  # by a goal's text, which every row repeats
        runtime.hooks.rule_forms.append(self)
        runtime.hooks.before_clause.append(self._check_factor)
        runtime.hooks.after_change.append(self.refresh)

    @property
    def goals(self) -> list[Term]:
        return [goal for goal, loaded in self._goals if not loaded or loaded.is_current]

    @property
    def typed(self) -> list[Askable]:
        """The askables that no source declares."""
        return [askable for askable, loaded in self._askables if not loaded]

    @property
    def threshold(self) -> float:
        value = self.runtime.flags.get(THRESHOLD_FLAG, THRESHOLD)
        if not isinstance(value, Number) or not 0 <= value < 1:
            wanted = "a number from 0 up to, but not including, 1"
            raise HornbookError(f"the flag {THRESHOLD_FLAG} must be {wanted}, not {show(value)}")
        if isinstance(value, int):  # or the flag would take only integers from now on
            self.runtime.flags[THRESHOLD_FLAG] = float(value)
        return float(value)

    @property
    def _operators(self) -> Operators:
        return self.runtime.modules["user"].syntax.operators

    def write(self, goal: Term) -> str:
        """Return a goal as text that reads back, with `_` for each variable."""
        return write_goal(goal, self._operators)

    def may_ask(self, module: str, goal: Term) -> bool:
        """Tell whether a goal can be seen to lead to an askable."""
        return not self.runtime.graph.reach_of_goal(goal, module).records.isdisjoint(self.askables)

    def blank_for(self, question: Question) -> int:
        """Return the blank that stands for the answer to a question, while there is none."""
        if question not in self._blanks:
            cell = UnknownCell(f"answer to “{question.text}”")
            self._blanks[question] = self.runtime.unknowns.new_blank([cell])
        return self._blanks[question]

    def _source_being_read(self) -> LoadedSource | None:
        return self.runtime.loader.open[-1].loaded if self.runtime.loader.open else None

    def refuse(self, fault: BadDeclaration, culprit: Term | None = None) -> NoReturn:
        """Raise a fault, with its place if a source is being read."""
        if not self.runtime.loader.open:
            raise fault
        reading = self.runtime.loader.open[-1]
        test = None if culprit is None else lambda part: part is culprit
        found = diagnose(reading.source, reading.sentence, test, fault.message, remedy=fault.remedy)
        raise SourceError([found])

    def add_askable(self, goal: Term, question: Term, kind: Term) -> None:
        """Declare an askable, given the arguments of askable/3."""
        try:
            askable = read_askable(goal, question, kind)
        except BadDeclaration as fault:
            self.refuse(fault)
        self.runtime.linker.declare(askable.module, *askable.key)
        source = self._source_being_read()
        if askable.kind == "number" and not (source and source.source.bundled):
            self.runtime.decimals.decide("exact", "an askable asks for a number")
        self._askables.append(entry := (askable, source))
        self.runtime.if_undone(partial(self._take_back, entry))
        self.refresh()

    def _take_back(self, entry: tuple[Askable, LoadedSource | None]) -> None:
        self._askables.remove(entry)
        self._seen = self._state = None

    def add_goal(self, module: str, goal: Term) -> None:
        if not isinstance(unqualified(goal, module)[1], str | Compound) or key_of(goal) == ("/", 2):
            self.refuse(BadDeclaration(f"{show(goal)} is not a goal", "write one like animal(_)"))
        self._goals.append((Compound(":", (module, goal)), self._source_being_read()))

    def takes_factors(self, module: str) -> bool:
        return (
            self.has_certainty_library
            and "cf" in self.runtime.modules[module].syntax.operators.uses
        )

    def is_holder(self, pred: int) -> bool:
        """Tell whether a predicate is the cf/2 in which a module's rules with factors are kept."""
        return self._store.key(pred) == FACTORS and self.takes_factors(self._store.module(pred))

    def is_factor(self, clause: Term, module: str) -> bool:
        return key_of(head_of(clause)) == FACTORS and self.takes_factors(module)

    def _check_factor(self, clause: Term, module: str, origin: int) -> None:
        """Check a clause that is about to be added, if it has a factor."""
        head = head_of(clause)
        if not isinstance(head, Compound) or not self.is_factor(clause, module):
            return
        conclusion, factor = head.args
        key = key_of(conclusion) if isinstance(conclusion, str | Compound) else None
        if key is None or key in PROTECTED or key in (FACTORS, (":-", 2)):
            remedy = "conclude one goal; for evidence against it, give a negative factor"
            self.refuse(BadDeclaration(f"{show(conclusion)} cannot have a factor", remedy))
        body = clause.args[1] if isinstance(clause, Compound) and clause is not head else "true"
        if not is_factor(factor) and factor not in variables([conclusion, body]):
            is_percent = isinstance(factor, int) and abs(factor) <= 100
            remedy = f"write {factor / 100}" if isinstance(factor, int) and is_percent else ""
            name = factor.name if isinstance(factor, Var) else show(factor)
            fault = f"a certainty factor is a number from -1 to 1, not {name}"
            self.refuse(BadDeclaration(fault, remedy or "write one like 0.8"), factor)
        pred = self.runtime.linker.declare(module, *key)
        if pred not in self.factor_holders:
            self.factor_holders[pred] = self._store.record(module, *FACTORS)
            self._route(pred)

    def _route(self, pred: int) -> None:
        if not self._store.routed(pred, Route.MODED):
            self._store.reroute(pred, add=Route.MODED)
            self._store.touch(pred)
            self.runtime.linker.redefined(pred)

    def refresh(self) -> None:
        """Bring the declarations up to date with whatever has been loaded, added or removed."""
        runtime, store = self.runtime, self._store
        loads = len(self._askables), len(runtime.origins.files), len(runtime.loader.open)
        if self._seen == (runtime.db.generation, loads):
            return
        with runtime.lock:
            modules = [each for each in store.modules() if FACTORS in store.defined(each)]
            rules = [store.record(each, *FACTORS) for each in modules if self.takes_factors(each)]
            state = loads, [(pred, store.get(pred, Pred.CHANGED)) for pred in rules]
            if state != self._state:
                self._state = state
                self._rebuild(rules)
            self._seen = runtime.db.generation, loads

    def _rebuild(self, rules: list[int]) -> None:
        runtime, store = self.runtime, self._store
        before = self.askables.keys() | self.factor_holders.keys()
        self.askables, self.factor_holders, self._topics, self.named = {}, {}, {}, {}
        self._blanks = {}
        for askable, loaded in self._askables:
            if not loaded or loaded.is_current:
                pred = runtime.linker.declare(askable.module, *askable.key)
                self.askables.setdefault(pred, []).append(askable)
        for factors in rules:
            heads = {key_of(store.contents(clause)[0][0]) for clause in store.clauses(factors)}
            for key in filter(None, heads - PROTECTED):
                self.factor_holders[runtime.linker.declare(store.module(factors), *key)] = factors
        now = self.askables.keys() | self.factor_holders.keys()
        for pred in now:
            self._route(pred)
        for pred in before - now - runtime.linker.table_modes.keys():
            store.reroute(pred, remove=Route.MODED)
            store.touch(pred)
            runtime.linker.redefined(pred)
        self.analysis.forget()

    def take_apart(self, head: Term, body: Term, module: str) -> tuple[list[Term], Term]:
        assert isinstance(head, Compound)
        return [head.args[0]], body

    def rules_for(self, pred: int) -> Iterator[IndirectRule]:
        """Yield the clauses that give a predicate its factors. A fact's body is `true`."""
        store, holder = self._store, self.factor_holders.get(pred)
        for clause in store.clauses(holder) if holder else ():
            concluded, body = head_and_body(named_term(self.runtime, clause))
            assert holder and isinstance(concluded, Compound)
            (head, factor), origin = concluded.args, store.get(clause, Clause.ORIGIN)
            if key_of(head) == store.key(pred):
                yield IndirectRule(store.module(holder), head, body, holder, origin, factor)

    def pred(self, module: str, key: Key | None) -> int:
        return self.runtime.linker.own(self._store.record(module, *key)) if key else 0

    def topics(self, module: str, goal: Term) -> list[Topic]:
        """Return the questions that bear on a goal, each from the first declaration that fits."""
        key = module, variant_of(goal)
        if key not in self._topics:
            if len(self._topics) >= MOST_KEPT:
                self._topics.clear()
            self._topics[key] = self._find_topics(module, goal)
        return self._topics[key]

    def _find_topics(self, module: str, goal: Term) -> list[Topic]:
        found: dict[object, Topic] = {}
        askables = self.askables.get(self.pred(module, key_of(goal)), [])
        for askable in sorted(askables, key=lambda each: len(each.subjects)):
            if (values := askable.match(goal)) is None:
                continue
            subjects = {each: values.get(each, each) for each in askable.subjects}
            general = askable.instance(subjects)
            if variables([*subjects.values()]):
                found.setdefault(None, (None, general))
                continue
            key = askable.module, write_canonical(general)
            manner = self._operators, self.runtime.db.is_exact, bool(self.factor_holders)
            question = Question(general, askable.worded(subjects), askable, key, *manner)
            if not variables(goal) and askable.value and not question.offers(values[askable.value]):
                continue
            found.setdefault(key, (question, general))
            if set(variables(goal)) <= set(variables(values.get(askable.value or Var(), []))):
                break  # it is open only where the answer goes, so no other question is left
        return [*found.values()]

    def question(self, module: str, goal: Term) -> Question | None:
        """Return the one question about a goal, whatever value the goal has for its answer."""
        for askable in self.askables.get(self.pred(module, key_of(goal)), []):
            values = askable.match(goal)
            if askable.value and values is not None and not self.topics(module, goal):
                goal = askable.instance(values | {askable.value: Var()})
        found = self.topics(module, goal)
        return found[0][0] if len(found) == 1 else None

    def question_about(self, goal: Term) -> Question:
        """Return the question about a goal that someone has written. Raises BadAnswer.

        A bare name stands for a question with one argument, and the module may be left out.
        """
        module, plain = unqualified(goal, "user")
        if self.pred(module, key_of(plain)) not in self.askables:
            name = plain.functor if isinstance(plain, Compound) else plain
            homes = {each.module for each in self.all_askables() if each.key[0] == name}
            module = homes.pop() if len(homes) == 1 else module
        found = self.question(module, plain)
        if found is None and isinstance(plain, str):
            found = self.question(module, Compound(plain, (Var(),)))
            found = found if found and found.kind != "yes_no" else None
        if found:
            return found
        text = self.write(plain)
        if variables(plain) and self.topics(module, plain):
            raise BadAnswer(f"{text} has a variable, so it is no one question")
        patterns = [self.write(each.pattern) for each in self.all_askables()]
        near = did_you_mean(text, patterns, 1, 0.5, prefix="; ")
        raise BadAnswer(f"nothing asks about {text}{near}")

    def all_askables(self) -> list[Askable]:
        return [each for some in self.askables.values() for each in some]


def variant_of(goal: Term) -> object:
    """Return a key that is equal for goals that differ only in their variables' names.

    Most goals are flat, and take a quick path.
    """
    if not isinstance(goal, Compound):
        return goal if isinstance(goal, str) else (write_canonical(goal),)
    *subjects, last = goal.args or ([],)
    if PLAIN.issuperset(map(type, subjects)) and (type(last) in PLAIN or type(last) is Var):
        return goal.functor, *subjects, None if type(last) is Var else last
    return (write_canonical(goal),)

"""Magic sets: guard the rules, so that they derive only the rows that are asked for.

Each way of calling a relation gets a *demand*: a relation of the values that it is called with.
The rules are guarded by that, and further rules pass the demand on to the calls in their bodies,
negated ones too. All ways share the relation's rows.

The guarded rules must run by priority: a lower stratum first, and within one in the order in which
they are given. A rule then runs only when the demands of its body have been met, which is what
keeps its negations and aggregates right.

Right recursion, such as `path(X, Z) :- edge(X, Y), path(Y, Z)` with `X` given, would find every
path from every node on the way. *Factored*, it finds only the *context*, which is the nodes that
each question reaches, and gives their answers straight to that question.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from inference.datalog.datalog_program import (
    Aggregate,
    Columns,
    DatalogProgram,
    DatalogRule,
    Negation,
    Step,
    Subgoal,
    arguments_of,
    bound_by,
    calls,
    given_columns,
    needed_by,
    variables_among,
)
from inference.datalog.join_order import join_order, may_raise
from kb.support.time_checks import safepoint
from kb.terms import Var


class Mode(NamedTuple):
    """A relation, the columns that a call gives values to, and whether its rules are factored."""

    relation: int
    given: Columns
    is_factored: bool = False


class GuardedRule(NamedTuple):
    """A rule that runs for the rows of its `guard`, to meet a demand on the relation `owner`.

    It is not needed once the relation `unless` has a row, which says that all is demanded.
    """

    owner: int
    guard: Subgoal
    rule: DatalogRule
    unless: int | None


class MagicSets:
    """Makes the guarded rules for each way of calling a relation, as they are needed.

    Factored rules leave out the steps of a proof, so a model with proofs has none.
    """

    def __init__(self, program: DatalogProgram, has_proofs: bool) -> None:
        self._program = program
        self._has_proofs = has_proofs
        self._demands: dict[Mode, int] = {}
        self._guarded: set[Mode] = set()
        self._pending: list[Mode] = []
        self._rules: list[GuardedRule] = []
        self.owners: dict[int, int] = {}  # the relation that each demand or context is for
        self.contexts: dict[Mode, int] = {}

    def mode(self, relation: int, given: Columns, may_factor: bool) -> Mode:
        is_factored = may_factor and not self._has_proofs and self._can_factor(relation, given)
        return Mode(relation, given, is_factored)

    def demand(self, mode: Mode) -> int:
        """Return the relation of the values with which a relation is called in some way."""
        if mode not in self._demands:
            self._demands[mode] = self._new_relation(mode)
        return self._demands[mode]

    def new_rules(self, mode: Mode) -> list[GuardedRule]:
        """Return the rules that a call needs, less those that were returned before."""
        self._need(mode)
        while self._pending:
            safepoint()
            mode = self._pending.pop()
            if mode.is_factored:
                self._factor(mode)
            else:
                for rule in self._program.rules[mode.relation]:
                    self._guard(mode, self._question(mode, rule.head), rule)
        rules, self._rules = self._rules, []
        return rules

    def growing_calls(self, guarded: GuardedRule) -> dict[int, Subgoal]:
        """Return the calls that drive a rule by their positions, where the guard is the first."""
        strata = self._program.strata
        return {0: guarded.guard} | {
            place: step
            for place, step in enumerate(guarded.rule.body, 1)
            if isinstance(step, Subgoal) and strata[step.relation] == strata[guarded.owner]
        }

    def _new_relation(self, mode: Mode) -> int:
        relation = self._program.new_relation()
        self.owners[relation] = mode.relation
        return relation

    def _need(self, mode: Mode) -> None:
        if mode not in self._guarded:
            self._guarded.add(mode)
            self._pending.append(mode)

    def _question(self, mode: Mode, call: Subgoal) -> Subgoal:
        return Subgoal(self.demand(mode), tuple(call.arguments[n] for n in mode.given))

    def _add(self, mode: Mode, guard: Subgoal, rule: DatalogRule) -> None:
        unless = self.demand(Mode(mode.relation, ())) if mode.given else None
        self._rules.append(GuardedRule(mode.relation, guard, rule, unless))

    def _guard(self, mode: Mode, guard: Subgoal, rule: DatalogRule) -> None:
        self._pass_on(mode, guard, [], rule.body, set(variables_among(guard.arguments)))
        self._add(mode, guard, rule)

    def _pass_on(
        self, mode: Mode, guard: Subgoal, before: list[Step], body: Sequence[Step], bound: set[Var]
    ) -> None:
        """Add a rule for the demand of each call in a body that runs after some steps."""
        for place, known in join_order(body, bound, self._cost, waits=self._waits):
            step = body[place]
            if isinstance(step, Negation | Aggregate):
                self._pass_on(mode, guard, before, step.body, known)
                if isinstance(step, Negation) and step.cases and self._has_proofs:
                    self._pass_on(mode, guard, before, step.cases.body, known)
            elif isinstance(step, Subgoal) and step.relation in self._program.rules:
                called = self._mode_of(mode, step, known)
                self._need(called)
                question = self._question(called, step)
                is_blind = not called.given and step.relation not in self._program.calculating
                steps = tuple(x for x in before if not (is_blind and variables_among(x.arguments)))
                if question != guard:
                    self._add(mode, guard, DatalogRule(question, steps))
            before = [*before, step]

    def _cost(self, call: Subgoal, bound: set[Var]) -> tuple[bool, bool]:
        """Prefer facts that only test, and then any call that has a value to go by.

        Among those the written order stays, so no more is demanded than Prolog would ask for.
        """
        given, is_derived = given_columns(call, bound), call.relation in self._program.rules
        if not given and call.arguments:
            return True, is_derived
        return False, is_derived or len(given) < len(call.arguments)

    def _waits(self, step: Step) -> bool:
        """Tell whether a step must get every value that it would in Prolog.

        A recursion that calculates might otherwise be asked for rows that never end.
        """
        program = self._program
        return may_raise(step) or any(
            program.inputs.get(call.relation) or call.relation in program.calculating
            for call in calls([step])
        )

    def _mode_of(self, caller: Mode, call: Subgoal, bound: set[Var]) -> Mode:
        program, relation = self._program, call.relation
        is_recursive = program.strata[relation] == program.strata[caller.relation]
        is_all_needed = relation == caller.relation or (is_recursive and not self._waits(call))
        if is_all_needed and not caller.given:
            return Mode(relation, ())
        key = call._replace(arguments=call.arguments[:-1]) if relation in program.best else call
        given = given_columns(key, bound)
        is_one_question = not variables_among(call.arguments[n] for n in given)
        pays = is_one_question or self._is_closure(relation)
        return self.mode(relation, given, pays and not is_recursive)

    def _is_closure(self, relation: int) -> bool:
        """Tell whether each step of a recursion is an answer too, so a context is never wasted."""
        rules = self._program.rules[relation]
        called = [{call.relation for call in calls(rule.body)} for rule in rules]
        exits = [
            relations
            for rule, relations in zip(rules, called, strict=True)
            if relation not in relations and all(isinstance(step, Subgoal) for step in rule.body)
        ]
        return all(any(x <= each for x in exits) for each in called if relation in each)

    def _can_factor(self, relation: int, given: Columns) -> bool:
        program = self._program
        if not given or relation in program.best or relation in program.calculating:
            return False
        stratum = program.strata[relation]
        recursive = [
            rule
            for rule in program.rules[relation]
            if any(program.strata[call.relation] == stratum for call in calls(rule.body))
        ]
        return bool(recursive) and all(self._is_right_linear(each, given) for each in recursive)

    def _is_right_linear(self, rule: DatalogRule, given: Columns) -> bool:
        """Tell whether a rule's one recursive call gives the head its other columns as they are."""
        strata, (relation, head) = self._program.strata, rule.head
        own = [each for each in calls(rule.body) if strata[each.relation] == strata[relation]]
        if len(own) > 1 or own[0].relation != relation or len(given) == len(head):
            return False
        call, rest = own[0], [step for step in rule.body if step is not own[0]]
        uses = Counter((*head, *call.arguments, *arguments_of(rest)))
        for column in set(range(len(head))).difference(given):
            passed = head[column]
            if not (isinstance(passed, Var) and call.arguments[column] is passed):
                return False
            if uses[passed] != 2:
                return False
        bound = set(variables_among(head[n] for n in given))
        is_after = False
        for step in rule.body:
            is_after |= step is call
            if not bound.issuperset(needed_by(step)) or (
                is_after and step is not call and self._waits(step)
            ):
                return False
            bound.update(() if step is call else bound_by(step))
        return bound.issuperset(variables_among(call.arguments[n] for n in given))

    def _factor(self, mode: Mode) -> None:
        context = self.contexts[mode] = self._new_relation(mode)
        asked = tuple(Var() for _ in mode.given)

        def reached(goal: Subgoal) -> Subgoal:
            return Subgoal(context, (*asked, *(goal.arguments[n] for n in mode.given)))

        start = DatalogRule(Subgoal(context, asked + asked), ())
        self._add(mode, Subgoal(self.demand(mode), asked), start)
        for rule in self._program.rules[mode.relation]:
            call = next((x for x in calls(rule.body) if x.relation == mode.relation), None)
            values = dict(enumerate(rule.head.arguments)) | dict(
                zip(mode.given, asked, strict=True)
            )
            head = reached(call) if call else Subgoal(mode.relation, (*values.values(),))
            body = tuple(step for step in rule.body if step is not call)
            self._guard(mode, reached(rule.head), DatalogRule(head, body))

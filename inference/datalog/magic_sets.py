"""Magic sets: rewrite a program so that it derives only what its goal asks for.

Each way of calling a predicate gets a copy of its rules, guarded by a relation of the values that
it is called with. Negations keep the original predicates, so the result is still stratified.
"""

from typing import NamedTuple

from inference.datalog.datalog_program import (
    GOAL,
    DatalogProgram,
    DatalogRule,
    Step,
    Subgoal,
    variables_among,
)
from inference.datalog.limit_meter import Meter
from kb.terms import Var


class Mode(NamedTuple):
    """A relation, and the columns that a call gives values to."""

    relation: int
    given: tuple[int, ...]


class MagicRelations(NamedTuple):
    """The two relations made for one `Mode`: its answers, and the values that it is called with."""

    answers: int
    questions: int


def add_magic_sets(program: DatalogProgram, meter: Meter) -> int:
    """Add the guarded rules to a program, and return the relation that now holds its answers."""
    whole: set[int] = set()
    while True:
        rewriting = _Rewriting(program, whole, meter)
        answers = rewriting.run()
        # A relation that is needed whole somewhere serves all its other calls too.
        needed = {mode.relation for mode in rewriting.copies if not mode.given}
        if not any(mode.given and mode.relation in needed for mode in rewriting.copies):
            break
        whole |= needed
    for rule in rewriting.rules:
        program.add(rule)
    return answers


class _Rewriting:
    """One pass of the magic sets rewriting. The relations in `whole` are derived in full."""

    def __init__(self, program: DatalogProgram, whole: set[int], meter: Meter) -> None:
        self._program = program
        self._whole = whole
        self._meter = meter
        self._pending: list[Mode] = []
        self.copies: dict[Mode, MagicRelations] = {}
        self.rules: list[DatalogRule] = []

    def run(self) -> int:
        goal = self._copy(Mode(GOAL, ()))
        self.rules.append(DatalogRule(Subgoal(goal.questions, ()), ()))
        while self._pending:
            mode = self._pending.pop()
            for rule in self._program.rules[mode.relation]:
                self._meter.tick()
                self._guard(rule, mode)
        return goal.answers

    def _copy(self, mode: Mode) -> MagicRelations:
        if mode not in self.copies:
            self.copies[mode] = MagicRelations(
                self._program.new_relation(), self._program.new_relation()
            )
            self._pending.append(mode)
        return self.copies[mode]

    def _question(self, mode: Mode, call: Subgoal) -> Subgoal:
        return Subgoal(self._copy(mode).questions, tuple(call.arguments[n] for n in mode.given))

    def _guard(self, rule: DatalogRule, mode: Mode) -> None:
        body: list[Step] = [self._question(mode, rule.head)]
        bound = set(variables_among(body[0].arguments))
        for step in rule.body:
            if isinstance(step, Subgoal):
                if step.relation in self._program.rules:
                    called = self._mode(step, bound)
                    self.rules.append(DatalogRule(self._question(called, step), tuple(body)))
                    step = Subgoal(self._copy(called).answers, step.arguments)
                bound.update(variables_among(step.arguments))
            body.append(step)
        self.rules.append(
            DatalogRule(Subgoal(self._copy(mode).answers, rule.head.arguments), tuple(body))
        )

    def _mode(self, call: Subgoal, bound: set[Var]) -> Mode:
        columns = () if call.relation in self._whole else enumerate(call.arguments)
        given = (n for n, each in columns if isinstance(each, int) or each in bound)
        return Mode(call.relation, tuple(given))

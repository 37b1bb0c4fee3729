"""Compile a clause's head, calls and control constructs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from inference.compiler.guards import GuardCompiler
from inference.compiler.intermediate_code import ALTERNATIVE, FAILURE, LABEL, Instruction
from inference.compiler.terms import ClauseState
from inference.kernel.constants.instructions import Op, Register
from inference.kernel.constants.layout import Resume
from kb.clauses import is_body, operands, parts, unqualified
from kb.terms import Compound, Term, Var, variables

MAX_NESTING = 60  # control constructs inside each other; deeper ones are interpreted


class Scope(NamedTuple):
    """Where a goal stands. `cut` holds the barrier of its cuts."""

    module: str
    cut: Var
    last: bool
    depth: int = 0


class ClauseCompiler(GuardCompiler):
    """Compiles a whole clause. It adds calls, cuts and choice points to `GuardCompiler`."""

    def clause(self, arguments: Sequence[Term], body: Term, module: str) -> None:
        cut = Var()
        self.get(cut, self.machine_register(Register.CUT_BARRIER))
        for number, argument in enumerate(arguments):
            if isinstance(argument, Var):
                self.state.passed[number] = argument
            self.get(argument, self.machine_register(number))
        self._body(body, Scope(module, cut, last=True))

    def _body(self, body: Term, scope: Scope) -> None:
        *first, last = operands(body, ",")
        for goal in first:
            self._goal(goal, scope._replace(last=False) if scope.last else scope)
        self._goal(last, scope)

    def _goal(self, goal: Term, scope: Scope) -> None:
        if scope.depth > MAX_NESTING:
            self._call("system", "$interpret", (goal, scope.module, scope.cut), scope.last)
            return
        inner = Scope(scope.module, scope.cut, scope.last, scope.depth + 1)
        match goal:
            case Compound(":", (str(), _)) if is_body(goal):
                module, goal = unqualified(goal, scope.module)
                self._body(goal, inner._replace(module=module))
            case Compound(";" | "|", (Compound("->", (condition, then)), otherwise)):
                self._conditional(condition, then, otherwise, inner)
            case Compound(";" | "|", (Compound("*->", (condition, then)), otherwise)):
                self._soft_conditional(condition, then, otherwise, inner)
            case Compound(";" | "|", (left, right)):
                self._choose(Resume.BRANCH, lambda _: self._body(left, inner), right, inner)
            case Compound("\\+", (negated,)) if not self.is_test(goal):
                self._conditional(negated, "fail", "true", inner)
            case Compound("->", (condition, then)):
                self._cut(self._opaque(condition, inner))
                self._body(then, inner)
            case Compound("*->", (condition, then)):
                self._opaque(condition, inner)
                self._body(then, inner)
            case Compound("once", (condition,)) if is_body(condition):
                self._goal(Compound("->", (condition, "true")), scope)
            case Compound("findall", (template, generator, found)) if is_body(generator):
                self._findall(template, generator, found, inner)
            case "fail" | "false":
                self.emit(Op.FAIL)
            case _ if self._in_place(goal, scope):
                if scope.last:
                    self.emit(Op.PROCEED)
            case _:
                name, arguments = parts(goal) or ("call", (goal,))
                if (name == ":" and len(arguments) == 2) or len(arguments) > Register.MAX_ARITY:
                    name, arguments = "call", (goal,)
                self._call(scope.module, name, arguments, scope.last)

    def _in_place(self, goal: Term, scope: Scope) -> bool:
        """Compile a goal that needs no call, and tell whether it is one."""
        match goal:
            case "true":
                pass
            case "!":
                self._cut(scope.cut)
            case Compound("=", (left, right)):
                self._unify(left, right)
            case Compound("is", (result, expression)):
                self.wake()
                fresh = isinstance(result, Var) and self._is_free(result, expression)
                target = self.register(result) if fresh else self.temporary()  # type: ignore[arg-type]
                self.evaluate(expression, target)
                if not fresh:
                    self.get(result, target)
            case _ if self.is_test(goal):
                self.test(goal, FAILURE)
            case _:
                return False
        return True

    def _is_free(self, variable: Var, term: Term) -> bool:
        return self.is_new(variable) and variable not in variables(term)

    def _unify(self, left: Term, right: Term) -> None:
        if isinstance(right, Var) and (self.is_new(right) or not isinstance(left, Var)):
            left, right = right, left
        if isinstance(left, Var) and self._is_free(left, right):
            self.put(right, self.register(left))
        else:
            self.get(right, self.put(left))

    def _call(self, module: str, name: str, arguments: Sequence[Term], last: bool) -> None:
        passed = 0
        for number, argument in enumerate(arguments):
            register = self.machine_register(number)
            passed |= 1 << register
            if self.state.passed.get(number) is not argument:
                self.put(argument, register)
        pred = self.store.record(module, name, len(arguments))
        self.code.append(Instruction(Op.EXECUTE if last else Op.CALL, [pred], passed))
        self.state.passed = {}
        self.state.may_wake = False

    def _cut(self, barrier: Var) -> None:
        self.emit(Op.CUT, self.register(barrier))
        self.state.may_wake = False

    def _opaque(self, goal: Term, scope: Scope) -> Var:
        """Compile a goal whose cuts are its own, and return their barrier."""
        barrier = Var()
        self.wake()
        self.emit(Op.LEVEL, self.register(barrier))
        self._body(goal, Scope(scope.module, barrier, False, scope.depth))
        return barrier

    def _conditional(self, condition: Term, then: Term, otherwise: Term, scope: Scope) -> None:
        def commit(barrier: Var) -> None:
            self._opaque(condition, scope)
            self._cut(barrier)
            self._body(then, scope)

        def check() -> None:
            self.test(condition, label)
            self._body(then, scope)

        if self.is_test(condition):
            self.wake()
            label = self.label()
            self._fork(check, Instruction(LABEL, [label]), self.state.copy(), otherwise, scope)
        else:
            self._choose(Resume.OTHERWISE, commit, otherwise, scope)

    def _soft_conditional(self, condition: Term, then: Term, otherwise: Term, scope: Scope) -> None:
        def commit(_: Var) -> None:
            own_choice = self._opaque(condition, scope)
            self.wake()
            self.emit(Op.SOFT_CUT, self.register(own_choice))
            self._body(then, scope)

        self._choose(Resume.OTHERWISE, commit, otherwise, scope)

    def _findall(self, template: Term, generator: Term, found: Term, scope: Scope) -> None:
        def gather(_: Var) -> None:
            self._opaque(generator, scope)
            self._call("system", "$add_to_bag", (template,), False)
            self.emit(Op.FAIL)

        self._call("system", "$open_bag", (), False)
        close = Compound("$close_bag", (found, []))
        self._choose(Resume.OTHERWISE, gather, close, scope._replace(module="system", depth=0))

    def _choose(self, kind: int, first: Callable[[Var], None], second: Term, scope: Scope) -> None:
        """Compile two branches with a choice point, giving the first the barrier that cuts it."""
        self.wake()
        barrier, label = Var(), self.label()
        after_backtracking = ClauseState(set(self.state.seen), {})
        self.emit(Op.TRY, self.register(barrier), label, kind)
        start = Instruction(ALTERNATIVE, [label])
        self._fork(lambda: first(barrier), start, after_backtracking, second, scope)

    def _fork(
        self,
        first: Callable[[], None],
        start: Instruction,
        state: ClauseState,
        second: Term,
        scope: Scope,
    ) -> None:
        """Compile two branches. Where they join, each has given every variable a value."""
        first()
        first_code, first_state = self.code, self.state
        self.code, self.state = [start], state
        self._body(second, scope)
        second_code, second_state = self.code, self.state
        if not scope.last:
            joined, seen = self.label(), first_state.seen | second_state.seen
            for self.code, self.state in ((first_code, first_state), (second_code, second_state)):
                if self.code[-1].op != Op.FAIL:
                    for variable in sorted(seen - self.state.seen, key=self._registers.__getitem__):
                        self.put(variable)
            first_code.append(Instruction(Op.JUMP, [joined]))
            second_code.append(Instruction(LABEL, [joined]))
            self.state = ClauseState(seen, {}, first_state.may_wake or second_state.may_wake)
        first_code += second_code
        self.code = first_code

"""Compile a clause so that it records what it does: for a proof, for a trace, or for coverage.

The kernel makes a step of each call (see `kernel.proof_steps`). What is left for the compiler is
what makes no call: the goals that it compiles in place, the failure that leads to an else branch,
and the end of a rule.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from inference.compiler.control import MAX_NESTING, ClauseCompiler, Scope
from inference.compiler.guards import COMPARISONS
from inference.kernel.constants.instructions import Op
from inference.kernel.store_access import Store
from kb.clauses import conjunction, goals, is_body, key_of, operands, unqualified
from kb.terms import Compound, Term, Var, compound, variables

MOST_GUARDS = 10  # tests in a condition that needs no choice point
DEAD_ENDS = (("fail", 0), ("false", 0), ("throw", 1), ("halt", 0), ("halt", 1))
IN_PLACE = {("true", 0), ("!", 0), ("=", 2), ("is", 2), *((name, 2) for name in COMPARISONS)}


class Pseudo(Compound):
    """A goal that only the compiler writes: `note(Step)`, `copy(Step)`, `mark(Variable)`, or
    `plain(Goal)` for one that has been rewritten already.
    """

    __slots__ = ()


def _plain(goal: Term) -> Term:
    return Pseudo("plain", (goal,))


def _system(name: str, *arguments: Term) -> Term:
    return compound(":", "system", compound(name, *arguments))


def _branches(goal: Term) -> tuple[str, Term, Term, Term] | None:
    """Return the arrow, the condition and the two branches of an if-then-else or a negation."""
    match goal:
        case Compound(";" | "|", (Compound("->" | "*->" as arrow, (test, then)), otherwise)):
            return arrow, test, then, otherwise
        case Compound("\\+", (negated,)):
            return "->", negated, "fail", "true"
    return None


def _is_meta_call(goal: Term) -> bool:
    """Tell whether a goal of the library's calls a goal that it was given."""
    while isinstance(goal, Compound) and key_of(goal) == (":", 2):
        goal = goal.args[1]
    return isinstance(goal, Var) or (isinstance(goal, Compound) and goal.functor == "call")


class StepCompiler(ClauseCompiler, ABC):
    """Compiles the pseudo-goals that add to the log. `_rewritten` says where they go."""

    @abstractmethod
    def _rewritten(self, goal: Term, module: str) -> Term: ...

    def _goal(self, goal: Term, scope: Scope) -> None:
        if type(goal) is not Pseudo:
            rewritten = goal if scope.depth > MAX_NESTING else self._rewritten(goal, scope.module)
            if rewritten is goal:
                super()._goal(goal, scope)
            else:
                self._body(rewritten, scope)
        elif goal.functor == "plain":
            super()._goal(goal.args[0], scope)
        else:
            if goal.functor == "mark":
                assert isinstance(goal.args[0], Var)
                self.emit(Op.PUT_MARK, self.register(goal.args[0]))
            else:
                self.wake()
                self.reserve(1)
                self.emit(
                    Op.NOTE if goal.functor == "note" else Op.NOTE_COPY, self.put(goal.args[0])
                )
            if scope.last:
                self.emit(Op.PROCEED)

    @staticmethod
    def _with_absence(arrow: str, test: Term, then: Term, otherwise: Term, failed: Term) -> Term:
        """Return an if-then-else whose else branch notes that a goal has `failed`."""
        before, after = Var(), Var()
        absence = Pseudo("copy", (compound("$absent", failed, before, after),))
        otherwise = conjunction([Pseudo("mark", (after,)), absence, otherwise])
        choice = compound(";", compound(arrow, test, then), otherwise)
        return compound(",", Pseudo("mark", (before,)), _plain(choice))


class ProgramRecorder(StepCompiler):
    """Compiles a program's clause to record its proof, and its variables if it has a sentence."""

    def __init__(self, store: Store, notes_values: bool) -> None:
        super().__init__(store, library=False)
        self._notes_values = notes_values

    def clause(self, arguments: Sequence[Term], body: Term, module: str) -> None:
        if self._notes_values and (own := variables([*arguments, body])):
            body = compound(",", Pseudo("note", (compound("$values", *own),)), body)
        super().clause(arguments, body, module)

    def is_test(self, goal: Term) -> bool:
        """Only a conjunction of simple tests is a guard, since it alone holds in just one way."""
        tests = operands(goal, ",")
        return len(tests) <= MOST_GUARDS and all(map(self.is_simple_test, tests))

    def _rewritten(self, goal: Term, module: str) -> Term:
        if branches := _branches(goal):
            arrow, test, then, otherwise = branches
            if arrow == "->" and self.is_test(test):
                then = conjunction([*map(self._note, operands(test, ",")), then])
            return self._with_absence(arrow, test, then, otherwise, compound(":", module, test))
        if key_of(goal) in (("=", 2), ("is", 2)) or self.is_simple_test(goal):
            return compound(",", _plain(goal), self._note(goal))
        if isinstance(goal, Compound) and key_of(goal) == ("findall", 3) and is_body(goal.args[1]):
            return self._gathering(goal, module)
        return goal

    def _gathering(self, findall: Compound, module: str) -> Term:
        """Return a findall/3 that is compiled in place, and leaves the step that a call would."""
        template, generator, found = findall.args
        cases, inner, outer, mark = Var(), Var(), Var(), Var()
        keep = _system("$log", outer, []), generator, _system("$keep_case", cases, inner, outer)
        pred = self.store.record(module, "findall", 3)
        step = compound("$call", Var(), compound("findall", template, inner, found), pred)
        return conjunction(
            [
                Pseudo("mark", (mark,)),
                _plain(compound("=", [cases, inner], [compound("$cases", 0, 0, []), generator])),
                _plain(compound("findall", template, conjunction(keep), found)),
                _system("$note_gathered", step, cases, mark),
            ]
        )

    @staticmethod
    def _note(goal: Term) -> Term:
        """A test of terms may no longer hold once its variables are bound, so it is copied."""
        assert isinstance(goal, Compound)
        lasts = (
            goal.functor in ("=", "is", "==", "nonvar", "compound") or goal.functor in COMPARISONS
        )
        return Pseudo("note" if lasts else "copy", (goal,))


class LibraryRecorder(StepCompiler):
    """Compiles a library clause to record what becomes of the goals that it was given.

    It notes one that fails as a condition, and keeps the answers that it backtracks over.
    """

    def __init__(self, store: Store) -> None:
        super().__init__(store, library=True)

    def _rewritten(self, goal: Term, module: str) -> Term:
        if (branches := _branches(goal)) and _is_meta_call(branches[1]):
            return self._with_absence(*branches, compound(":", module, branches[1]))
        cases = Var()
        match goal:
            case Compound("\\+", (inner,)) if (
                kept := self._keeping(inner, module, cases)
            ) is not inner:
                loop = compound("\\+", kept)
            case Compound("findall", (template, inner, found)) if (
                kept := self._keeping(inner, module, cases)
            ) is not inner:
                loop = compound("findall", template, kept, found)
            case _:
                return goal
        start = compound("=", cases, compound("$cases", 0, 0, []))
        return conjunction([start, _plain(loop), Pseudo("note", (cases,))])

    def _keeping(self, body: Term, module: str, cases: Var) -> Term:
        """Return a body whose meta-calls leave their answers in `cases`. It may have none."""
        if _is_meta_call(body):
            return _system("$case", compound(":", module, body), cases)
        if isinstance(body, Compound) and key_of(body) in ((",", 2), ("\\+", 1)):
            parts = tuple(self._keeping(part, module, cases) for part in body.args)
            if any(new is not old for new, old in zip(parts, body.args, strict=True)):
                return Compound(body.functor, parts)
        return body


class Tracer(ClauseCompiler):
    """Compiles a program's clause so that every goal but a cut is a call, which has ports."""

    def is_test(self, goal: Term) -> bool:
        return False

    def _goal(self, goal: Term, scope: Scope) -> None:
        name, arity = key_of(unqualified(goal, scope.module)[1]) or ("", 0)
        is_in_place = (name, arity) in (
            ("=", 2),
            ("is", 2),
            ("\\+", 1),
            ("once", 1),
            ("findall", 3),
        )
        if is_in_place or goal in ("fail", "false") or self.is_simple_test(goal):
            goal = compound("call", goal)
        super()._goal(goal, scope)


def reporting_its_end(body: Term, rank: int) -> Term:
    """Return a rule's body with goals that report its last call, and that it has run to its end.

    A rule that ends in `fail` or `throw` has done so when it gets that far.
    """
    *before, last = operands(body, ",")
    used, near = _system("$rule_used", rank), _system("$rule_near_end", rank)
    if key_of(last) in DEAD_ENDS:
        return conjunction([*before, used, last])
    is_call = any(key_of(goal.term) not in IN_PLACE for goal in goals(last, ""))
    return conjunction([*before, *[near] * is_call, last, used])

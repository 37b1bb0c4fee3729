"""Why a negation, a disjunction, a comparison or another built-in goal failed."""

from collections.abc import Callable
from dataclasses import dataclass

from inference.explain.builtin_sentences import builtin_phrase
from inference.explain.explanation import Proof
from inference.explain.why_not.condition_search import ConditionSearch
from inference.explain.why_not.failure_tree import AS_WRITTEN, FailureNode
from inference.explain.wording import slot_sentence
from kb.clauses import key_of, operands, parts, unqualified
from kb.terms import Compound, Number, Term, Var, variables

ARITHMETIC = ("<", ">", "=<", ">=", "=:=", "=\\=")
AGGREGATES = ("bagof", "setof", "aggregate", "aggregate_all")
WITHOUT_RESULT = {(name, 2) for name in ("=", "\\=", "==", "\\==", "dif", "member", "memberchk")}
RESULT_DEPTH = 12
VALUES_SHOWN = 5  # of a slot
FRAMES_NAMED = 20
MOST_PROOFS = 50  # of a negated goal, among which different ones are looked for
WAYS_SHOWN = 10


@dataclass(frozen=True)
class FailedBuiltin:
    """Explains why a built-in goal failed.

    `written` is the goal as its rule has it. `look_into` explains a goal inside it.
    """

    search: ConditionSearch
    module: str
    goal: Term
    written: Term
    look_into: Callable[
        [str, Term, Term, Term], FailureNode
    ]  # module, whole, part, part as written

    def explain(self) -> FailureNode:
        goal, wording = self.goal, self.search.builder.nodes.wording
        node = FailureNode("builtin", goal, "")
        match goal:
            case Compound(name, (left, right)) if name in ARITHMETIC:
                sides = (*self._value(left), *self._value(right))
                if len(sides) == 2:
                    node.verdict = wording.denial(Compound(name, sides), None, {})
            case "fail" | "false":
                node.verdict = f"it says {goal}"
            case Compound("\\+" | "not" | "tnot", (negated,)):
                return self._negation(*unqualified(negated, self.module))
            case Compound(";", (Compound("->" | "*->"), _)) | Compound("," | "->" | "*->", (_, _)):
                return self.look_into(self.module, goal, goal, self.written)
            case Compound(";" | "|", (_, _)):
                return self._disjunction()
            case Compound("distinct" | "order_by", (_, inner)):
                return self.look_into(self.module, goal, inner, self._written(1))
            case Compound("once" | "call" | "distinct", (inner,)) | Compound(
                "catch", (inner, _, _)
            ):
                return self.look_into(self.module, goal, inner, self._written(0))
            case Compound("call", (closure, *extra)):
                module, closure = unqualified(closure, self.module)
                if found := parts(closure):
                    inner = Compound(found[0], (*found[1], *extra))
                    return self.look_into(module, goal, inner, inner)
            case Compound("forall", (condition, consequence)):
                self._exception(node, condition, consequence)
            case Compound("slot", (frame, slot, _)) if self._reads_frames():
                return self._slot(frame, slot)
            case _:
                node.note = other_result(self.search, self.module, goal)
                self._nothing_gathered(node)
        if wording.is_documented and builtin_phrase(goal):
            node.verdict = node.verdict or wording.denial(goal, None, {})
        frames = "{} is false", "it is not so that {}"
        node.verdict = node.verdict or self.search.words(self.module, goal, *frames)
        if not node.note and variables(self.written) and self.written is not goal:
            node.note = f"{AS_WRITTEN}{wording.written(self.written)}"
        return node

    def _written(self, number: int) -> Term:
        whole = self.written if key_of(self.written) == key_of(self.goal) else self.goal
        assert isinstance(whole, Compound)
        return whole.args[number]

    def _value(self, expression: Term) -> list[Term]:
        if isinstance(expression, Number):
            return [expression]
        result = Var()
        return self.search.values(self.module, Compound("is", (result, expression)), result, 1)

    def _negation(self, module: str, negated: Term) -> FailureNode:
        """Show how the goal holds: once, or for every condition in each way that differs."""
        ways: dict[object, tuple[Proof, ...]] = {}
        for steps in self.search.proofs(module, negated, MOST_PROOFS if self.search.every else 1):
            ways.setdefault(tuple((step.source, step.written) for step in steps), steps)
        proofs = [step for steps in [*ways.values()][:WAYS_SHOWN] for step in steps]
        shown = proofs[0].goal if len(proofs) == 1 else negated
        verdict = self.search.words(module, shown, "{} must not hold", "it must not be that {}")
        return FailureNode("absent", self.goal, verdict, because=[*proofs])

    def _disjunction(self) -> FailureNode:
        branches, texts = operands(self.goal, ";", "|"), operands(self.written, ";", "|")
        pairs = zip(branches, texts if len(texts) == len(branches) else branches, strict=True)
        ways = [self.look_into(self.module, self.goal, *pair) for pair in pairs]
        return FailureNode("builtin", self.goal, "none of these alternatives holds").either(ways)

    def _exception(self, node: FailureNode, condition: Term, consequence: Term) -> None:
        counter = Compound(",", (condition, Compound("\\+", (consequence,))))
        match self.search.values(self.module, counter, [condition, consequence], 1):
            case [[held, failed]]:
                inner = self.look_into(self.module, failed, failed, self._written(1))
                node.because = [*self.search.prove(self.module, held), inner]
                node.verdict = "it does not hold in every case"

    def _reads_frames(self) -> bool:
        """Tell the library's slot/3 from a program's Python predicate of that name."""
        is_meta = Compound("predicate_property", (self.goal, Compound("meta_predicate", (Var(),))))
        return bool(self.search.values(self.module, is_meta, [], 1))

    def _slot(self, frame: Term, slot: Term) -> FailureNode:
        """Show the value that the slot has instead, or else where one was looked for."""
        wording, other = self.search.builder.nodes.wording, Var()
        verdict = f"cannot show that {wording.sentence(self.goal, *slot_sentence(self.goal))}"
        node = FailureNode("builtin", self.goal, verdict)
        if variables([frame, slot]):
            return node
        described = Compound("frame", (frame, Var()))
        if not self.search.values(self.module, described, [], 1):
            node.because = [self.look_into(self.module, described, described, described)]
            return node
        filled = Compound("slot", (frame, slot, other))
        for value in self.search.values(self.module, filled, other, VALUES_SHOWN):
            node.because += self.search.prove(self.module, Compound("slot", (frame, slot, value)))
        if not node.because:
            inherits = Compound("slot", (frame, "is_a", other))
            looked_at = [frame, *self.search.values(self.module, inherits, other, FRAMES_NAMED)]
            names = ", ".join(map(wording.write, looked_at))
            node.note = f"no value for {wording.write(slot)} comes from {names}"
        return node

    def _nothing_gathered(self, node: FailureNode) -> None:
        match self.goal:
            case Compound(name, (_, inner, _)) if name in AGGREGATES and not node.note:
                inner, written = _unquantified(inner), _unquantified(self._written(1))
                if not self.search.values(self.module, inner, [], 1):
                    node.verdict = f"{name} has nothing to gather"
                    node.because = [self.look_into(self.module, inner, inner, written)]


def _unquantified(goal: Term) -> Term:
    while isinstance(goal, Compound) and key_of(goal) == ("^", 2):
        goal = goal.args[1]
    return goal


def other_result(search: ConditionSearch, module: str, goal: Term) -> str | None:
    """Return a remark on what a goal gives in place of the result that was asked of it."""
    if not isinstance(goal, Compound) or len(goal.args) < 2 or key_of(goal) in WITHOUT_RESULT:
        return None
    place, result = 0 if goal.functor == "is" else len(goal.args) - 1, Var()
    general = Compound(goal.functor, (*goal.args[:place], result, *goal.args[place + 1 :]))
    found = [] if isinstance(goal.args[place], Var) else search.values(module, general, result, 2)
    if len(found) != 1 or variables(found[0]):
        return None
    return f"the result is {search.builder.nodes.wording.write(found[0], depth=RESULT_DEPTH)}"

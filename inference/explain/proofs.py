"""Turning the steps that `rules/library/proof.pl` records into a `Proof`."""

from collections.abc import Callable
from typing import Any, cast

from inference.errors import PrologError
from inference.explain.explanation import Proof
from inference.explain.nodes import NOTHING, NodeMaker
from inference.program.extensions import Extension
from inference.runtime.answer_iteration import PLAIN
from inference.runtime.runtime import Runtime
from kb.clauses import parts, unqualified
from kb.terms import Compound, Term, Var
from kb.writer import write_canonical

WITH_STEPS = frozenset(("by", "gathered", "slot", "weighed", "evidence"))
MOST_SHARED = 10_000  # proofs that are kept from row to row


class ProofHooks(Extension):
    """Lets a higher layer word the steps that rest on an interview or on certainty factors."""

    answer_about: Callable[[str, Term], str | None]  # gets a module, and a goal that has no proof
    certainty_step: Callable[["ProofBuilder", Any, Proof], Proof]  # gets a step and its plain node


def build_proof(runtime: Runtime, recorded: Term, lemmas: list[Term]) -> Proof:
    """Return the proof for `Goal-Steps`."""
    return ProofBuilder(runtime, lemmas).whole(recorded)


class ProofBuilder:
    """Builds proofs from recorded steps. A step that several others rest on becomes one node.

    One builder can serve many explanations, as long as the rules stay the same.
    """

    def __init__(self, runtime: Runtime, lemmas: list[Term]) -> None:
        self._runtime = runtime
        self.nodes = NodeMaker(runtime)
        self.wording, self.documented = self.nodes.wording, self.nodes.documented
        self._shared: dict[tuple[int, str], Proof] = {}  # by the generation and the goal
        self.begin(lemmas)

    def begin(self, lemmas: list[Term]) -> None:
        """Start on another explanation."""
        self._lemmas: list[Any] = lemmas
        self._built: dict[int, Proof] = {}  # by the identity of the step
        self._first: dict[object, Proof] = {}  # by a fact's rank, or a predicate and arguments
        self._steps: list[Term] = []  # kept, so that no identity is used again

    def whole(self, recorded: Any, levels: int | None = None) -> Proof:
        """Return the proof for `Goal-Steps`. A goal of several steps gets a node of its own."""
        goal, steps = recorded.args
        because = self.build(steps, levels)
        if len(because) == 1:
            return because[0]
        return Proof("builtin", goal, self.wording, because=because)

    def build(
        self, steps: list[Any], levels: int | None = None, is_anew: bool = False
    ) -> tuple[Proof, ...]:
        """Return the proof of each step, cut off so many `levels` below it.

        `is_anew` keeps earlier proofs of the same goals from standing in for these.
        """
        if is_anew:
            self._first = {}
        self._steps.append(steps)
        built = self._built
        above: list[Any] = []  # each step being built, with what is left and done of its siblings
        left = iter(steps)
        done: list[Proof] = []
        while True:
            for step in left:
                while step.functor == "lemma":
                    step = self._lemmas[step.args[0]]
                if id(step) in built:
                    done.append(built[id(step)])
                elif step.functor in WITH_STEPS and step.args[-1] and len(above) != levels:
                    above.append((step, left, done))
                    left, done = iter(step.args[-1]), []
                    break
                else:
                    node = built[id(step)] = self._node(step, ())
                    done.append(node)
            else:
                because = tuple(done)
                if not above:
                    return because
                step, left, done = above.pop()
                node = built[id(step)] = self._node(step, because)
                done.append(node)

    def headline(self, module: str, goal: Term, steps: list[Any]) -> str:
        """Return the English of a goal, without building its proof."""
        if len(steps) == 1 and steps[0].functor == "by":
            self._first = {}
            return self._resolution(steps[0], ()).text
        return self.wording.sentence(goal, *self.documented(module, goal))

    def _node(self, step: Any, because: tuple[Proof, ...]) -> Proof:
        kind, remark = step.functor, None
        if kind == "by":
            return self._resolution(step, because)
        module, goal = unqualified(step.args[0], "user")
        if kind == "shared":
            return self._shared_proof(module, goal)
        if kind == "told":
            return self.nodes.told(goal, step.args[1].text)
        if kind in ("weighed", "evidence"):
            plain = Proof("rule", goal, self.wording, None, because, *self.documented(module, goal))
            return ProofHooks.of(self._runtime).certainty_step(self, step, plain)
        if kind == "absent":
            hooks = ProofHooks.find(self._runtime)
            if hooks and (answer := hooks.answer_about(module, goal)):
                return self.nodes.told(Compound("\\+", (goal,)), answer)
            return cast("Proof", self.nodes.negation(module, goal))
        if kind == "slot":
            return self.nodes.slot(goal, step.args[1], because)
        if kind == "gathered" and step.args[1]:
            remark = f"{step.args[1]:,} more are not shown"
        return cast("Proof", self.nodes.builtin(module, goal, because, remark))

    def rule_node(self, head: Term, about: Term) -> Proof:
        """Return a node of its own for one of the rules for a goal, without its conditions."""
        self._first, first = {}, self._first
        rule = self._resolution(Compound("by", (head, about, "rule", [])), ())
        self._first = first
        return rule

    def _resolution(self, step: Any, because: tuple[Proof, ...]) -> Proof:
        """Return the proof node for a step that used a clause.

        If a pure goal is proved twice, the first proof is reused, so that no proof rests on itself.
        """
        head, about, kind, _ = step.args
        place, own = about.args
        rank, origin = place.args
        key = rank if kind == "fact" and not own else None
        if key in self._first:
            return self._first[key]
        module, goal = head.args
        name, arguments = (
            (goal.functor, goal.args) if type(goal) is Compound else parts(goal) or NOTHING
        )
        pred = self._runtime.store.record(module, name, len(arguments))
        is_pure = key is None and self._runtime.auto_tabling.is_pure(pred)
        if is_pure and PLAIN.issuperset(map(type, arguments)):
            key = pred, arguments
            if key in self._first:
                return self._first[key]
        made = self.nodes.clause(module, goal, rank, origin, kind != "rule", own, because)
        node = cast("Proof", made)
        if key is not None:
            self._first[key] = node
        return node

    def _shared_proof(self, module: str, goal: Term) -> Proof:
        runtime, qualified = self._runtime, Compound(":", (module, goal))
        key = runtime.own_generation, write_canonical(qualified)
        if key not in self._shared:
            recorded = Var()
            explain = Compound("$explain", (qualified, recorded))
            search = runtime.search(explain, "system", [recorded], runtime.limits, {})
            search.forbid_effects()
            try:
                found = search.next()
            except PrologError:
                found = None
            finally:
                search.close()
            if len(self._shared) >= MOST_SHARED:
                self._shared.clear()
            self._shared[key] = (
                build_proof(runtime, found[0], search.lemmas)
                if found
                else Proof("builtin", goal, self.wording, None, (), *self.documented(module, goal))
            )
        return self._shared[key]

"""Turn the steps that the machine has recorded into the nodes of a proof, as they are looked at.

`kernel/proof_log.py` lists the machine's steps, and `rules/library/recording.pl` those that the
library puts together itself, which come here as terms.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast
from weakref import WeakValueDictionary

from inference.errors import memory_error
from inference.explain.builtin_sentences import ARITHMETIC, ASSIGNMENTS
from inference.explain.explanation import Assumed, Because, Explanation, Proof, Unknown, recast
from inference.explain.graph_sentences import GRAPH_QUESTIONS
from inference.explain.nodes import NodeMaker
from inference.explain.totals import Circles, contributions
from inference.kernel.constants.layout import Origin, Route
from inference.kernel.proof_reader import Log, Step
from inference.kernel.proof_steps import CUT_OFF
from inference.program.extensions import Extension
from inference.runtime.distinct_answers import PLAIN, variant_key
from inference.runtime.runtime import Runtime
from kb.clauses import key_of, parts, unqualified
from kb.data_values import UnknownCell
from kb.support.time_checks import safepoint
from kb.terms import Compound, Number, Term, Var, compound, subterms

Stores = dict[int, Any]  # the `ProofStore`s that some steps refer to, by their numbers
# These only run a goal, so its steps stand in their place.
TRANSPARENT = {
    *(("true", 0), ("once", 1), ("ignore", 1), ("catch", 3), ("not", 1), ("tnot", 1), ("^", 2)),
    *((name, 2) for name in ("limit", "offset", "call_nth", "order_by")),
    *((">>", arity) for arity in range(2, 10)),
}
CONDITION_BITS = (1 << 32) - 1  # of a `doubt_mark`
MOST_COMPARED = 4  # earlier derivations of a goal, among which the same one is looked for
UNLESS_CUT = "this rule applies unless an earlier one does"
CLOSES_CIRCLE = "this total is worked out elsewhere in this proof"
BYTES_PER_NODE = 1000  # with its goal, and its line of text or JSON


class ProofHooks(Extension):
    """Lets a higher layer word the steps that rest on an interview or on certainty factors."""

    answer_about: Callable[[str, Term], str | None]  # gets a module, and a goal that has no proof
    certainty_step: Callable[[Any, Proof], Proof]  # gets a step and its plain node


class ProofBuilder:
    """Builds the proofs of one explanation. A derivation that comes again is the same node.

    `stores` gets those of the searches that it is for; see `Search.keep_proofs_in`. Builders can
    share their `nodes`, as long as the rules stay the same.
    """

    def __init__(self, runtime: Runtime, nodes: NodeMaker | None = None) -> None:
        self._runtime, self._unknowns = runtime, runtime.unknowns
        self.nodes = nodes or NodeMaker(runtime)
        self.stores: Stores = {}
        hooks = ProofHooks.find(runtime)
        self.answer_about = hooks.answer_about if hooks else None
        # Nodes refer to their builder. It holds them weakly, so a dropped proof is freed at once.
        self._made: WeakValueDictionary[object, Explanation] = WeakValueDictionary()
        self._derivations: dict[object, list[Step]] = {}  # by a rule's rank and its arguments
        self._shortest: dict[object, Step] = {}
        self._circles = Circles(runtime)
        self._nodes_left = runtime.limits.memory // BYTES_PER_NODE

    def of_answer(self, log: Log) -> Explanation:
        """Return the proof in a search's log. A goal of several steps gets a node of its own."""
        because = self._nodes_of(log.steps()[1:])
        if len(because) == 1:
            return because[0]
        is_unknown = any(each.holds is None for each in because)
        because = _with_assumptions(because) if is_unknown else because
        return self.nodes.builtin(*goal_asked(log), because, is_unknown=is_unknown)

    def of_steps(self, steps: list[Step]) -> tuple[Explanation, ...]:
        """Return the nodes for some steps of a log."""
        return self._nodes_of(steps)

    def build(self, steps: Sequence[Any], stores: Stores | None = None) -> tuple[Explanation, ...]:
        """Return the nodes for steps that are terms, such as the one that `'$record'/2` gives."""
        with self._runtime.lock:
            stores = self.stores if stores is None else stores
            return tuple(node for step in steps for node in self._of_term(step, stores))

    def by_cases(
        self, module: str, goal: Term, cases: Sequence[Sequence[Explanation]]
    ) -> Sequence[Explanation]:
        """Return the steps of a goal whose proofs between them cover all the unknown values.

        One proof is enough if it assumes nothing.
        """
        for steps in cases:
            if all(each.holds for each in steps):
                return steps
        because = tuple(each for steps in cases for each in steps)
        return [self.nodes.builtin(module, goal, because, "however the unknown values turn out")]

    def cell(self, cell: UnknownCell) -> Unknown:
        goal = compound(cell.column, *filter(None, [cell.row]), Var())
        return self.nodes.cell(goal, f"{cell.in_words} is blank", cell.source)

    def _beneath(self, step: Step) -> Because:
        return () if step.is_leaf() else partial(self._expand, step)

    def _expand(self, step: Step) -> tuple[Explanation, ...]:
        because = self._nodes_of(step.steps(0), step)
        return (
            _with_assumptions(because) if step.is_in_doubt() and step.kind == "$rule" else because
        )

    def _nodes_of(self, steps: list[Step], above: Step | None = None) -> tuple[Explanation, ...]:
        safepoint()
        self._nodes_left -= len(steps)
        if self._nodes_left < 0:
            words = self._runtime.limits.words_for("memory")
            raise memory_error(f"{words}, with a proof too large to spell out")
        found: list[Explanation] = []
        pending = [(step, above) for step in reversed(steps)]
        with self._runtime.lock:
            while pending:
                step, above = pending.pop()
                kind = step.kind
                if kind in ("$rule", "$fact"):
                    found.append(
                        self._shared(step) if kind == "$rule" else self._clause(step, step.term(1))
                    )
                elif kind == "$call" and self._is_transparent(step):
                    pending += ((each, step) for each in reversed(step.steps(0)))
                elif kind == "$cases":
                    pending += ((each, None) for each in reversed(_relevant_steps(step, above)))
                else:
                    found += self._others(step)
        return tuple(found)

    def _is_transparent(self, step: Step) -> bool:
        """Tell whether a call only runs a goal, or has put a step of its own in its place."""
        if self._runtime.store.key(step.number(2)) in TRANSPARENT:
            return self._is_library(step)
        below = () if step.is_leaf() else step.steps(0)
        return len(below) == 1 and below[0].kind == "$step" and key_of(step.term(1)) == ("slot", 3)

    def _is_library(self, step: Step) -> bool:
        return not self._runtime.linker.own(step.number(2))

    def _shared(self, step: Step) -> Explanation:
        """Return the node for a rule's step, which is that of any earlier one just like it."""
        step = self._innermost(step)
        node = self._made.get(step.identity)
        if node is not None:
            return node
        goal = step.term(1)
        may_share = not self._circles.back_edges  # round a circle, a step could be its own reason
        if may_share and type(goal) is Compound and PLAIN.issuperset(map(type, goal.args)):
            earlier = self._derivations.setdefault((step.number(3), goal.args), [])
            for other in earlier if earlier and (outline := step.outline()) else ():
                if (
                    other.outline() == outline
                    and (node := self._made.get(other.identity)) is not None
                ):
                    return node
            earlier += [step][: MOST_COMPARED - len(earlier)]
        node = self._made[step.identity] = self._clause(step, goal)
        return node

    def _innermost(self, step: Step) -> Step:
        """Return a step or, if its goal is proved again beneath it, that shorter derivation.

        A search can come round a cycle to an answer that it had already, for another call.
        """
        store = self._runtime.store
        if step.is_smallest or not store.routed(step.number(2), Route.WATCHED | Route.TABLED):
            return step
        if step.identity not in self._shortest:
            first: dict[object, Step] = {}
            for each in _bottom_up(step):
                safepoint()
                arguments = variant_key(cast("Any", parts(each.term(1)))[1])
                goal = each.number(2), arguments, each.is_in_doubt()
                self._shortest.setdefault(each.identity, first.setdefault(goal, each))
        return self._shortest[step.identity]

    def _clause(self, step: Step, goal: Term) -> Explanation:
        rank, is_leaf = step.number(3), step.is_leaf()
        if step.kind == "$fact" and not is_leaf and step.steps(0)[0].kind == "$blank":
            return self._uncertain_fact(step, goal)
        own = None
        if not is_leaf and self.nodes.has_own_sentence(rank):
            first = step.steps(0)[0]
            own = cast("Compound", first.term(-1)).args if first.kind == "$values" else None
        module = self._runtime.store.module(step.number(2))
        place, because = (rank, step.number(4), step.kind == "$fact"), self._beneath(step)
        if step.number(5) >= 0 and self.nodes.is_worded(module, goal, rank):
            because = partial(self._after_guards, step, module, goal)
        node = self.nodes.clause(module, goal, *place, own, because, step.is_in_doubt())
        return replace(node, note=UNLESS_CUT) if step.number(5) == CUT_OFF else node

    def _after_guards(self, step: Step, module: str, goal: Term) -> tuple[Explanation, ...]:
        """Return a clause's own steps, after the failures that let the search come to it."""
        arguments = goal.args if isinstance(goal, Compound) else ()
        with self._runtime.lock:
            guards = self.nodes.guards.failed(
                step.number(2), step.number(3), arguments, step.number(5)
            )
            return *(self.nodes.negation(module, guard) for guard in guards), *self._expand(step)

    def _uncertain_fact(self, step: Step, goal: Term) -> Explanation:
        """Return the node for a fact with blanks. One that is all blank is just its cell."""
        cells = self._expand(step) if step.is_in_doubt() else ()
        pred, rank, origin = step.number(2), step.number(3), step.number(4)
        is_fact = origin != Origin.DERIVED
        if not is_fact:
            places = {rule.origin for rule in self._runtime.hooks.forward_rules(pred)}
            origin = places.pop() if len(places) == 1 else Origin.TOLD
        elif len(cells) == 1 and self._runtime.origins.is_row(origin):
            (cell,) = self._unknowns.blanks[step.steps(0)[0].number(0)]
            if cell.is_keyed:
                return cells[0]
        module = self._runtime.store.module(pred)
        return self.nodes.clause(module, goal, rank, origin, is_fact, None, cells, bool(cells))

    def _others(self, step: Step) -> Sequence[Explanation]:
        match step.kind:
            case "":
                goal = step.term(-1)
                is_test = key_of(goal) not in (("is", 2), ("=", 2))
                return [self.nodes.builtin("user", goal, is_unknown=is_test and step.has_unknown())]
            case "$call":
                module, below = self._runtime.store.module(step.number(2)), self._beneath(step)
                remark = None if step.is_leaf() else _left_out(step)
                return [self.nodes.builtin(module, step.term(1), below, remark, step.is_in_doubt())]
            case "$absent":
                return [self._absence(step.term(0), step.number(1), step.number(2))]
            case "$lemma" if step.identity in self._circles.back_edges:
                return [replace(self._lemma(step.lemma())[0], because=(), note=CLOSES_CIRCLE)]
            case "$lemma":
                return self._lemma(step.lemma())
            case "$step":
                return self.build([step.term(0)], step.stores())
            case "$blank":
                return [*map(self.cell, self._unknowns.blanks[step.number(0)])]
        return ()

    def _absence(self, qualified: Term, before: int = 0, after: int = 0) -> Explanation:
        module, goal = _called(qualified)
        if before != after and after & CONDITION_BITS:
            cells, known = (self._unknowns.cells_of([x & CONDITION_BITS]) for x in (after, before))
            because = tuple(map(self.cell, [each for each in cells if each not in known] or cells))
            return self.nodes.negation(module, goal, because, is_unknown=True)
        if self.answer_about and (answer := self.answer_about(module, goal)):
            return self.nodes.told(Compound("\\+", (goal,)), answer)
        return self.nodes.negation(module, goal)

    def _lemma(self, log: Log) -> tuple[Explanation, ...]:
        if (node := self._made.get(log.identity)) is not None:
            return (node,)
        steps = log.steps()
        self._circles.search(steps)
        nodes = self._nodes_of(steps)
        if len(nodes) == 1:
            self._made[log.identity] = nodes[0]
        return nodes

    def _of_term(self, step: Any, stores: Stores) -> Sequence[Explanation]:
        if step.functor == "$lemma":
            return self._lemma(Log(stores[step.args[0]], step.args[1]))
        if step.functor == "left_out":
            return ()
        is_unknown = step.functor == "undecided"
        step = step.args[0] if is_unknown else step
        kind, (module, goal) = step.functor, unqualified(step.args[0], "user")
        if kind == "told":
            return [self.nodes.told(goal, step.args[1].text)]
        if kind == "cases":
            return self.by_cases(module, goal, [self.build([x], stores) for x in step.args[1]])
        if kind == "combined":
            steps = contributions(step, stores)
            is_unknown = any(x.kind in ("$rule", "$fact") and x.is_in_doubt() for x in steps)
            return [
                self.nodes.builtin(module, goal, partial(self.of_steps, steps), None, is_unknown)
            ]
        because: Because = partial(self.build, step.args[-1], stores) if step.args[-1] else ()
        if kind == "by":
            (place, own), is_fact = step.args[1].args, step.args[2] == "fact"
            rank, origin = place.args
            node = self.nodes.clause(module, goal, rank, origin, is_fact, own, because, is_unknown)
            return [node]
        if kind == "slot":
            return [self.nodes.slot(goal, step.args[1], because)]
        if kind == "counted":
            return [self.nodes.count(goal, because, _not_shown(_said_left_out(step.args[1][-1])))]
        if kind == "goal":
            return [self.nodes.builtin(module, goal, because, is_unknown=is_unknown)]
        template, values = self.nodes.documented(module, goal)
        plain = Proof("rule", goal, self.nodes.wording, None, because, template, values)
        return [ProofHooks.of(self._runtime).certainty_step(step, plain)]


def goal_asked(log: Log) -> tuple[str, Term]:
    """Return the module and the goal of a search, which are the first step of its log."""
    match goal := log.steps()[0].term(-1):
        case Compound("once", (Compound(":", _) as qualified,)):
            return unqualified(qualified, "user")
    return unqualified(goal, "user")


def _with_assumptions(body: Sequence[Explanation]) -> tuple[Explanation, ...]:
    """Return a body's steps, less the tick of a test on a figure that an undecided one gave."""
    assumed: list[Term] = []
    found = [*body]
    for place, node in enumerate(body):
        name, arguments = parts(node.goal) or ("", ())
        if node.holds and node.kind == "builtin" and assumed:
            if not any(each in assumed for each in subterms(node.goal)):
                continue
            if name not in ASSIGNMENTS:
                found[place] = recast(node, Assumed)
        elif node.holds or not node.because:
            continue
        given = arguments[:1] if name == "is" else () if name in ARITHMETIC else arguments
        assumed += (each for each in given if isinstance(each, Number | list))
    return tuple(found)


def _bottom_up(top: Step) -> Iterator[Step]:
    """Yield the steps by clauses in a derivation, each after all those beneath it."""
    pending, seen = [(top, False)], set[object]()
    while pending:
        step, is_done = pending.pop()
        if is_done:
            yield step
        elif step.kind in ("$rule", "$fact"):
            pending += [(step, True), *((below, False) for below in reversed(step.steps(0)))]
        elif step.kind == "$lemma" and (log := step.lemma()).identity not in seen:
            seen.add(log.identity)
            pending += ((below, False) for below in reversed(log.steps()))


def _called(qualified: Term) -> tuple[str, Term]:
    """Return the goal that `Module:call(Closure, Argument, ...)` calls, or any other as it is."""
    module, goal = unqualified(qualified, "user")
    while isinstance(goal, Compound) and goal.functor in ("call", "$inside"):
        inner, closure = unqualified(goal.args[0], module)
        if not (found := parts(closure)):
            break
        arguments = (*found[1], *goal.args[1:])
        module, goal = inner, Compound(found[0], arguments) if arguments else found[0]
    return module, goal


def _not_shown(count: int) -> str | None:
    return f"{count:,} more are not shown" if count else None


def _said_left_out(step: Any) -> int:
    return int(step.args[0]) if step.functor == "left_out" else 0


def _left_out(call: Step) -> str | None:
    steps = call.steps(0)
    if steps[-1].kind == "$step" and key_of(call.term(1)) in GRAPH_QUESTIONS:
        return _not_shown(_said_left_out(steps[-1].term(0)))
    gathered = (step for step in steps if step.kind == "$cases")
    return _not_shown(sum(cases.number(0) - len(cases.steps(2)) for cases in gathered))


def _relevant_steps(cases: Step, call: Step | None) -> list[Step]:
    """Return the steps of the answers that a call has gathered, if they fit its goal as it ended.

    Of those that bagof/3 sorts into groups, only this group's are reasons.
    """
    goal = call.term(1) if call else "true"
    given = [*map(_unquantified, goal.args)] if isinstance(goal, Compound) else []
    found: list[Step] = []
    for case in cases.steps(2):
        answer = _unquantified(_called(case.term(0))[1])
        alike = [each for each in given if key_of(each) == key_of(answer)]
        if not alike or not all(any(_clashes(answer, each)) for each in alike):
            found += case.steps(1)
    return found


def _unquantified(goal: Term) -> Term:
    while isinstance(goal, Compound) and key_of(goal) in (("^", 2), (":", 2)):
        goal = goal.args[1]
    return goal


def _clashes(left: Term, right: Term) -> Iterator[bool]:
    """Tell for each pair of parts whether it keeps two terms from unifying."""
    pending = [(left, right)]
    while pending:
        left, right = pending.pop()
        if isinstance(left, Compound) and isinstance(right, Compound):
            yield key_of(left) != key_of(right)
            pending += zip(left.args, right.args, strict=False)
        elif not any(isinstance(each, Var | list | Compound) for each in (left, right)):
            yield left != right

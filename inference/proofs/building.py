"""Turning the steps that `rules/library/proof.pl` records into a `Proof`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from inference.bodies import parts, unqualified
from inference.catalogue import own_doc
from inference.labels import people_of
from inference.proofs.nodes import Proof
from inference.proofs.slots import slot_words
from inference.proofs.wording import Wording
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.runtime import Runtime


def build_proof(runtime: "Runtime", recorded: Term, lemmas: list[Term]) -> Proof:
    """Return the proof for `Goal-Steps`. A goal of several steps gets a node of its own."""
    assert isinstance(recorded, Compound)
    goal, steps = recorded.args
    assert isinstance(steps, list)
    builder = Builder(runtime, lemmas)
    because = tuple(map(builder.build, steps))
    if len(because) == 1:
        return because[0]
    return Proof("builtin", goal, builder.wording, because=because)


class Builder:
    """A step that several others rest on becomes one node."""

    def __init__(self, runtime: "Runtime", lemmas: list[Term]) -> None:
        self._runtime = runtime
        self._lemmas = lemmas
        self.wording = Wording(
            runtime.modules["user"].syntax.operators.copy(), people=people_of(runtime)
        )
        self._built: dict[int, Proof] = {}  # by the identity of the step
        self._first: dict[tuple[int, tuple[Term, ...]], Proof] = {}
        self._steps: list[Term] = []  # kept, so that no identity is used again

    def _resolved(self, step: Term) -> Compound:
        assert isinstance(step, Compound)
        if step.functor == "lemma" and isinstance(step.args[0], int):
            return self._resolved(self._lemmas[step.args[0]])
        return step

    def build(self, root: Term) -> Proof:
        self._steps.append(root)
        pending = [self._resolved(root)]
        while pending:
            step = pending[-1]
            inner = step.args[-1] if step.functor in ("by", "gathered", "slot") else []
            children = [self._resolved(child) for child in inner] if isinstance(inner, list) else []
            if waiting := [child for child in children if id(child) not in self._built]:
                pending += waiting
            elif id(pending.pop()) not in self._built:
                because = tuple(self._built[id(child)] for child in children)
                self._built[id(step)] = self._earliest(step, self._node(step, because))
        return self._built[id(self._resolved(root))]

    def _earliest(self, step: Compound, node: Proof) -> Proof:
        """Return the first proof of the same pure goal, so that none rests on itself."""
        module, goal = unqualified(step.args[0], "user")
        name, arguments = parts(goal) or ("", ())
        if step.functor != "by" or not all(type(part) in (str, int) for part in arguments):
            return node
        pred = self._runtime.store.record(module, name, len(arguments))
        if not self._runtime.analysis.is_pure(pred):
            return node
        return self._first.setdefault((pred, arguments), node)

    def _node(self, step: Compound, because: tuple[Proof, ...]) -> Proof:
        module, goal = unqualified(step.args[0], "user")
        template, values = self.documented(module, goal)
        kind, source, remark = step.functor, None, None
        match step.args[1:]:
            case Compound("-", (Compound("-", (int(rank), int(origin))), list(own))), shape, _:
                source = self._runtime.origins.cite(origin)
                kind = "rule" if shape == "rule" else "fact" if source else "told"
                kind = "row" if self._runtime.origins.is_row(origin) else kind
                note = self._runtime.origins.notes.get(rank)
                if note and note.reason:
                    template, values = note.reason, dict(zip(note.names, own, strict=False))
            case gave, _ if kind == "slot":
                kind, (template, values) = "builtin", slot_words(goal, gave)
            case int(left_out), _:
                kind = "builtin"
                remark = f"{left_out:,} more are not shown" if left_out else None
        if kind == "absent":
            goal = Compound("\\+", (goal,))
        return Proof(kind, goal, self.wording, source, because, template, values, remark)

    def documented(self, module: str, goal: Term) -> tuple[str | None, Mapping[str, Term]]:
        name, arguments = parts(goal) or ("", ())
        doc = own_doc(self._runtime, module, (name, len(arguments)))
        if doc is None or not doc.sentence:
            return None, {}
        return doc.sentence, dict(zip(doc.parameters, arguments, strict=False))

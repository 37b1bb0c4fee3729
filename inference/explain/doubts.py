"""The rows that a blank required column kept out, and the goals that they leave in doubt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from inference.explain.building import WITH_STEPS, Builder
from inference.explain.nodes import Explanation
from inference.explain.wording import Wording
from kb.clauses import goals, key_of
from kb.formats.batches import UndecidedRow
from kb.terms import Compound, Term, Var, subterms
from kb.writer import write_canonical

if TYPE_CHECKING:
    from inference.explain.lookups import Lookups
    from inference.runtime.runtime import Runtime

AGGREGATES = frozenset(("findall", "bagof", "setof", "aggregate", "aggregate_all"))
GATHERING = AGGREGATES | {"forall"}
MOST_NAMED = 3  # undecided rows, in one verdict


class Doubt(NamedTuple):
    """An undecided row, where it stands, and the predicates that its table gives facts to."""

    row: UndecidedRow
    source: str
    preds: frozenset[int]

    @property
    def key(self) -> Term:
        """What the row is about: its key, or in a table without one its first cell."""
        return self.row.key[0] if isinstance(self.row.key, list) else self.row.key


class Doubts:
    """A row bears on a goal that names its key and whose rules lead to its table."""

    def __init__(self, runtime: "Runtime", wording: Wording) -> None:
        self._runtime, self._wording = runtime, wording
        self._all: list[Doubt] = []
        self._by_key: defaultdict[object, list[Doubt]] = defaultdict(list)
        self._reaches: dict[tuple[str, str, int], set[int]] = {}
        for loaded in runtime.origins.files:
            if loaded.is_current and loaded.undecided:
                preds = frozenset(loaded.preds)
                for row in loaded.undecided:
                    doubt = Doubt(row, f"{row.label or loaded.source.label}:{row.line}", preds)
                    self._all.append(doubt)
                    self._by_key[_hashable(doubt.key)].append(doubt)

    def words(self, doubt: Doubt) -> str:
        *others, last = doubt.row.columns
        blank = f"{', '.join(others)} and {last} are" if others else f"{last} is"
        who = self._wording.write(doubt.key, quoted=False)
        return f"{who} is undecided: {blank} required, but blank at {doubt.source}"

    def about(self, module: str, goal: Term) -> list[str]:
        """Return a sentence for each undecided row that bears on a goal."""
        if not self._all:
            return []
        found: dict[str, None] = {}
        for inner, term in self._calls(module, goal):
            for place, argument in enumerate(term.args):
                if place and isinstance(argument, int):
                    continue  # an amount is far likelier than a key
                for doubt in self._by_key.get(_hashable(argument), ()):
                    if not doubt.preds.isdisjoint(self._reach(inner, term)):
                        found[self.words(doubt)] = None
        return list(found)

    def under(self, proof: Explanation) -> list[str]:
        """Return a sentence for each row that a proof's negations and aggregates would have met."""
        return self._met(_closed_in(proof)) if self._all else []

    def under_steps(self, steps: list[Any], lemmas: list[Any], builder: Builder) -> list[str]:
        """Do as `under` does, for a proof that is recorded and need not be built."""
        return self._met(_closed_among(steps, lemmas, builder)) if self._all else []

    def _met(self, closed: Iterable[Term]) -> list[str]:
        met = {each.source: each for goal in closed for each in self._lookups.made_by(goal)}
        sentences = [*map(self.words, islice(met.values(), MOST_NAMED))]
        if len(met) > MOST_NAMED:
            sentences[-1] += f" ({len(met):,} such rows in all)"
        return sentences

    @cached_property
    def _lookups(self) -> "Lookups":
        from inference.explain.lookups import Lookups

        return Lookups(self._runtime, self._all)

    def among(
        self, module: str, goal: Term, wanted: list[Var]
    ) -> Iterator[tuple[Doubt, dict[Var, Term]]]:
        """Yield each row that could have been among a goal's answers, with what is known of it.

        That is told by the first call in the goal that leads to the row's table.
        """
        calls = [(term, self._reach(inner, term)) for inner, term in self._calls(module, goal)]
        for doubt in self._all:
            call = next((term for term, reach in calls if not doubt.preds.isdisjoint(reach)), None)
            if call is None:
                continue
            cells = doubt.row.key
            if not (isinstance(cells, list) and key_of(call) == (doubt.row.name, len(cells))):
                free = [part for part in call.args if part in wanted]
                is_keyed = not isinstance(call.args[0], Var) and self._is_direct(
                    module, call, doubt
                )
                if is_keyed and call.args[0] != doubt.key:
                    continue
                call, cells = Compound("", (*free[: not is_keyed],)), [doubt.key]
            known = zip(call.args, cells, strict=False)
            yield doubt, {part: cell for part, cell in known if isinstance(part, Var)}

    def _is_direct(self, module: str, call: Compound, doubt: Doubt) -> bool:
        record = self._runtime.store.record(module, call.functor, len(call.args))
        return self._runtime.linker.own(record) in doubt.preds

    def _calls(self, module: str, goal: Term) -> Iterator[tuple[str, Compound]]:
        """Yield the calls of the program's own predicates, also those inside built-in ones."""
        for inner, term in goals(goal, module):
            if isinstance(term, Compound) and self._reach(inner, term):
                yield inner, term
            elif isinstance(term, Compound):
                for part in subterms(term):
                    if isinstance(part, Compound) and self._reach(inner, part):
                        yield inner, part

    def _reach(self, module: str, goal: Compound) -> set[int]:
        key = module, goal.functor, len(goal.args)
        if key not in self._reaches:
            pred = self._runtime.linker.own(self._runtime.store.record(*key)) if goal.args else 0
            self._reaches[key] = self._runtime.graph.reach(pred).records if pred else set()
        return self._reaches[key]


def _closed_in(proof: Explanation) -> Iterator[Term]:
    """Yield the goals that a proof takes to have no answers, or no more than it found."""
    for node in proof.nodes():
        if isinstance(goal := node.goal, Compound):
            if node.kind == "absent":
                yield goal.args[0]
            elif node.kind == "builtin" and goal.functor in GATHERING:
                yield goal


def _closed_among(steps: list[Any], lemmas: list[Any], builder: Builder) -> Iterator[Term]:
    pending, seen = [steps], set()
    while pending:
        for step in pending.pop():
            if step.functor in ("absent", "gathered"):
                yield step.args[0]
            elif step.functor in WITH_STEPS:
                pending.append(step.args[-1])
            elif step.functor == "shared":
                yield from _closed_in(builder.build([step])[0])
            elif step.functor == "lemma" and step.args[0] not in seen:
                seen.add(step.args[0])
                pending.append([lemmas[step.args[0]]])


def _hashable(value: Term) -> object:
    return (write_canonical(value),) if isinstance(value, Compound | list) else value

"""Missing data: the rows that a blank required column kept out, and the goals that they bear on.

Such a row gives no facts, so a goal about it fails and a negation of that goal holds. Neither is a
firm answer. `MissingData` finds the rows in question, and words a sentence for each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from inference.errors import LimitError, PrologError
from inference.explain.explanation import Explanation
from inference.explain.proofs import WITH_STEPS, ProofBuilder
from inference.explain.substitution import Substitution
from inference.explain.wording import Wording
from inference.program.fact_patterns import facts_read_by
from inference.runtime.answer_iteration import variant_key
from inference.runtime.runtime import Runtime
from kb.clauses import Key, goals, key_of, operands, parts, unqualified
from kb.formats.batches import UndecidedRow
from kb.terms import Compound, Term, Var, compound, subterms, variables
from kb.writer import write_canonical

AGGREGATES = frozenset(("findall", "bagof", "setof", "aggregate", "aggregate_all"))
GATHERING = AGGREGATES | {"forall"}
MOST_NAMED = 3  # incomplete rows, in one verdict
UNTRACED = {("distinct", 1), ("distinct", 2), ("findall", 4), ("aggregate_all", 4)}


class IncompleteRow(NamedTuple):
    """A row with a blank required cell, its place, and the predicates of its table."""

    data: UndecidedRow
    source: str
    preds: frozenset[int]

    @property
    def key(self) -> Term:
        """What the row is about: its key, or in a table without one its first cell."""
        return self.data.key[0] if isinstance(self.data.key, list) else self.data.key


class MissingData:
    """The incomplete rows of a program.

    A row bears on a goal that names its key and whose rules lead to its table.
    """

    def __init__(self, runtime: Runtime, wording: Wording) -> None:
        self._runtime, self._wording = runtime, wording
        self._all: list[IncompleteRow] = []
        self._by_key: defaultdict[object, list[IncompleteRow]] = defaultdict(list)
        self._reaches: dict[tuple[str, str, int], set[int]] = {}
        for loaded in runtime.origins.files:
            if loaded.is_current and loaded.undecided:
                preds = frozenset(loaded.preds)
                for data in loaded.undecided:
                    source = f"{data.label or loaded.source.label}:{data.line}"
                    row = IncompleteRow(data, source, preds)
                    self._all.append(row)
                    self._by_key[_hashable(row.key)].append(row)

    def sentence(self, row: IncompleteRow) -> str:
        *others, last = row.data.columns
        blank = f"{', '.join(others)} and {last} are" if others else f"{last} is"
        who = self._wording.write(row.key, quoted=False)
        return f"{who} is undecided: {blank} required, but blank at {row.source}"

    def about(self, module: str, goal: Term) -> list[str]:
        """Return a sentence for each incomplete row that bears on a goal."""
        if not self._all:
            return []
        found: dict[str, None] = {}
        for inner, term in self._calls(module, goal):
            for place, argument in enumerate(term.args):
                if place and isinstance(argument, int):
                    continue  # an amount is far likelier than a key
                for row in self._by_key.get(_hashable(argument), ()):
                    if not row.preds.isdisjoint(self._reach(inner, term)):
                        found[self.sentence(row)] = None
        return list(found)

    def under(self, proof: Explanation) -> list[str]:
        """Return a sentence for each row that a proof's negations and aggregates would have met."""
        return self._sentences_for(_closed_world_goals(proof)) if self._all else []

    def under_steps(self, steps: list[Any], lemmas: list[Any], builder: ProofBuilder) -> list[str]:
        """Return the sentences that `under` would, from recorded steps and not a built proof."""
        return self._sentences_for(_closed_world_steps(steps, lemmas, builder)) if self._all else []

    def _sentences_for(self, closed: Iterable[Term]) -> list[str]:
        met = {each.source: each for goal in closed for each in self._lookups.read_by(goal)}
        sentences = [*map(self.sentence, islice(met.values(), MOST_NAMED))]
        if len(met) > MOST_NAMED:
            sentences[-1] += f" ({len(met):,} such rows in all)"
        return sentences

    @cached_property
    def _lookups(self) -> "RowLookups":
        return RowLookups(self._runtime, self._all)

    def among(
        self, module: str, goal: Term, wanted: list[Var]
    ) -> Iterator[tuple[IncompleteRow, dict[Var, Term]]]:
        """Yield each row that could have been among a goal's answers, with what is known of it.

        That is told by the first call in the goal that leads to the row's table.
        """
        calls = [(term, self._reach(inner, term)) for inner, term in self._calls(module, goal)]
        for row in self._all:
            call = next((term for term, reach in calls if not row.preds.isdisjoint(reach)), None)
            if call is None:
                continue
            cells = row.data.key
            if not (isinstance(cells, list) and key_of(call) == (row.data.name, len(cells))):
                free = [part for part in call.args if part in wanted]
                is_keyed = not isinstance(call.args[0], Var) and self._is_direct(module, call, row)
                if is_keyed and call.args[0] != row.key:
                    continue
                call, cells = Compound("", (*free[: not is_keyed],)), [row.key]
            known = zip(call.args, cells, strict=False)
            yield row, {part: cell for part, cell in known if isinstance(part, Var)}

    def _is_direct(self, module: str, call: Compound, row: IncompleteRow) -> bool:
        record = self._runtime.store.record(module, call.functor, len(call.args))
        return self._runtime.linker.own(record) in row.preds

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


def missing_data_notes(runtime: Runtime, proof: Explanation) -> list[str]:
    """Return a sentence for each incomplete row whose absence a proof rests on."""
    return MissingData(runtime, proof.wording).under(proof)


def _closed_world_goals(proof: Explanation) -> Iterator[Term]:
    """Yield the goals that a proof takes to have no answers, or no more than it found."""
    for node in proof.nodes():
        if isinstance(goal := node.goal, Compound):
            if node.kind == "absent":
                yield goal.args[0]
            elif node.kind == "builtin" and goal.functor in GATHERING:
                yield goal


def _closed_world_steps(
    steps: list[Any], lemmas: list[Any], builder: ProofBuilder
) -> Iterator[Term]:
    pending, seen = [steps], set()
    while pending:
        for step in pending.pop():
            if step.functor in ("absent", "gathered"):
                yield step.args[0]
            elif step.functor in WITH_STEPS:
                pending.append(step.args[-1])
            elif step.functor == "shared":
                yield from _closed_world_goals(builder.build([step])[0])
            elif step.functor == "lemma" and step.args[0] not in seen:
                seen.add(step.args[0])
                pending.append([lemmas[step.args[0]]])


def _hashable(value: Term) -> object:
    return (write_canonical(value),) if isinstance(value, Compound | list) else value


WouldBeFact = tuple[IncompleteRow, Sequence[Term | None]]  # a fact that a row would have given


class RowLookups:
    """Finds the incomplete rows that a negation or an aggregate would have read.

    The rules show which facts a goal may read. Only if such a row could be among them is the goal
    run again, traced and without effects, to see which calls it really makes.
    """

    def __init__(self, runtime: Runtime, rows: Sequence[IncompleteRow]) -> None:
        self._runtime = runtime
        self._facts: defaultdict[Key, list[WouldBeFact]] = defaultdict(list)
        self._keyed: defaultdict[object, list[IncompleteRow]] = defaultdict(list)
        self._indexes: dict[tuple[Key, int], defaultdict[object, list[WouldBeFact]]] = {}
        self._reads: dict[tuple[str, Key], tuple[list[Var], list[Compound] | None]] = {}
        for row in rows:
            for name, cells in row.data.facts:
                self._facts[name, len(cells)].append((row, cells))
            if not isinstance(row.data.key, list):
                self._keyed[variant_key((row.key,))].append(row)
        tables = {row.preds for row in rows}
        self._keys = {preds: {*map(runtime.store.key, preds)} for preds in tables}
        self._tables = set[Key]().union(*self._keys.values())

    def read_by(self, goal: Term) -> list[IncompleteRow]:
        """Return the rows that the first call to meet any would have met.

        An aggregate over a whole table is about the rows that are decided, and so meets none.
        """
        module, goal = unqualified(goal, "user")
        if not self._may_meet(module, goal):
            return []
        is_aggregate = isinstance(goal, Compound) and goal.functor in AGGREGATES
        pending: list[Term] = [compound(":", module, goal)]
        seen: set[object] = set()
        while pending:
            if (key := variant_key((inner := pending.pop(),))) not in seen:
                seen.add(key)
                if met := self._trace(module, inner, pending, is_aggregate):
                    return met
        return []

    def _trace(
        self, module: str, goal: Term, pending: list[Term], is_aggregate: bool
    ) -> list[IncompleteRow]:
        met: list[IncompleteRow] = []

        def watch(port: str, _: int, call: Term) -> None:
            if port != "call":
                return
            if isinstance(call, Compound) and key_of(call) in self._tables:
                if not (is_aggregate and all(isinstance(each, Var) for each in call.args)):
                    met.extend(self._matching(call))
                if met:
                    raise _RowFound
            pending.extend(self._untraced_goals(module, call))

        runtime = self._runtime
        traced = compound("$trace", compound(":", "system", compound(",", goal, "fail")))
        search = runtime.search(traced, "system", [], runtime.limits, {})
        search.tracer = watch
        search.forbid_effects()
        try:
            search.next()
        except _RowFound:
            pass
        except PrologError as error:
            if isinstance(error, LimitError):
                raise
            match error.term:  # what comes after an effect is unknown, so it may be any lookup
                case Compound("error", ("has_effect", _)):
                    reads = self._patterns(module, goal) or ()
                    return [row for read in reads for row in self._matching(read)]
        finally:
            search.close()
        return met

    def _matching(self, call: Compound) -> list[IncompleteRow]:
        """Return the incomplete rows that a call would have matched.

        A call that has a row's key matches that row. Any other must agree with the row's cells.
        """
        key = call.functor, len(call.args)
        given = {
            place: variant_key((each,))
            for place, each in enumerate(call.args)
            if not (isinstance(each, Var) or (isinstance(each, Compound) and variables(each)))
        }
        keyed = self._keyed.get(given.get(0), ())
        if named := [row for row in keyed if key in self._keys[row.preds]]:
            return named
        entries = self._facts.get(key, [])
        for place, value in given.items():
            index = self._index(key, place)
            if not (entries := index.get(value, []) + index.get(None, [])):
                return []
        return [
            row
            for row, cells in entries
            if all(_cell_key(cells[place]) in (None, given[place]) for place in given)
        ]

    def _index(self, key: Key, place: int) -> dict[object, list[WouldBeFact]]:
        if (key, place) not in self._indexes:
            index = self._indexes[key, place] = defaultdict(list)
            for entry in self._facts.get(key, ()):
                index[_cell_key(entry[1][place])].append(entry)
        return self._indexes[key, place]

    def _untraced_goals(self, module: str, call: Term) -> Iterator[Term]:
        """Yield the goals behind a call that a trace takes for a single step."""
        runtime, (name, arguments) = self._runtime, parts(call) or ("", ())
        pred = runtime.linker.find(runtime.store.record(module, name, len(arguments)))
        for rule in runtime.hooks.forward_rules(pred):
            yield compound(
                ":", rule.module, compound(",", compound("=", rule.head, call), rule.body)
            )
        is_library = name != "call" and pred and runtime.store.is_library(pred)
        for place, mark in enumerate(runtime.linker.metas.get(pred, ()) if is_library else ()):
            if mark == 0 and (name, len(arguments)) in UNTRACED:
                yield compound(":", module, arguments[place])
            elif isinstance(mark, int) and mark:  # as maplist/3 does, with an item of each list
                lists = [each if isinstance(each, list) else [] for each in arguments[place + 1 :]]
                for items in zip_longest(*lists[:mark]):
                    values = [Var() if each is None else each for each in items]
                    values += [Var() for _ in range(mark - len(values))]
                    yield compound(":", module, compound("call", arguments[place], *values))

    def _may_meet(self, module: str, goal: Term) -> bool:
        for each in operands(goal, ",", ";"):
            patterns = self._patterns(*unqualified(each, module))
            if patterns is None or any(map(self._matching, patterns)):
                return True
        return False

    def _patterns(self, module: str, goal: Term) -> list[Compound] | None:
        """Return the calls to those tables that a goal may make, or None if there is no telling."""
        runtime, (name, arguments) = self._runtime, parts(goal) or (":", (goal, goal))
        key = module, (name, len(arguments))
        if key not in self._reads:
            pred = runtime.linker.find(runtime.store.record(module, *key[1]))
            if not pred or pred in runtime.linker.metas:
                return self._surveyed(module, goal)
            own = [Var() for _ in arguments]
            self._reads[key] = own, self._surveyed(module, compound(name, *own) if own else name)
        own, patterns = self._reads[key]
        values: dict[Any, Term] = dict(zip(own, arguments, strict=True))
        return patterns and [
            Compound(each.functor, tuple(_given(part, values) for part in each.args))
            for each in patterns
        ]

    def _surveyed(self, module: str, goal: Term) -> list[Compound] | None:
        found = facts_read_by(self._runtime, module, goal, set(variables(goal)), is_declaring=False)
        if found.reads_anything or any(
            self._runtime.hooks.forward_rules(read.pred) for read in found.reads
        ):
            return None
        patterns = (unqualified(read.pattern, module)[1] for read in found.reads)
        return [x for x in patterns if isinstance(x, Compound) and key_of(x) in self._tables]


class _RowFound(Exception):
    """Ends a trace early."""


def _cell_key(cell: Term | None) -> object:
    return None if cell is None else variant_key((cell,))


def _given(part: Term, values: dict[Any, Term]) -> Term:
    return values.get(part, part) if isinstance(part, Var) else Substitution(values).apply(part)

"""Track the clauses that a user adds to a program or takes out, apart from those of its files."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from inference import expert
from inference.builtins.listing import is_made_up
from inference.kernel.clauses.updates import erase
from inference.kernel.constants.layout import Clause, Pred, Route
from inference.program import catalogue
from inference.program.extensions import Extension
from inference.program.origins import LINE_BITS, ClauseText, LoadedSource
from inference.runtime.loading.clause_order import clauses_from
from inference.runtime.loading.consult import expand, is_translated
from inference.runtime.runtime import Runtime
from inference.tools.editing.settings import Settings, changes, settings_of
from inference.tools.subsumption import subsumes
from kb.clauses import Key, goals, head_of, key_of, most_general, unqualified
from kb.errors import HornbookError
from kb.reader import Sentence
from kb.sources import Source
from kb.terms import Compound, Term, Var, subterms, variables
from kb.writer import write_canonical

SAMPLED_CLAUSES = 20_000  # of each predicate, in which to look for atoms
ASSERTS = {("assert", 1): -1, ("assertz", 1): -1, ("asserta", 1): 0}  # where each puts its clause


@dataclass(frozen=True)
class StoredClause:
    """A clause of the program. Its `address` holds only until a query runs."""

    address: int
    pred: int
    rank: int
    term: Term
    source: Source | None
    line: int

    @property
    def anonymous(self) -> dict[Var, str]:
        """The name `_` for each variable that nobody has named, to write the clause with."""
        return {each: "_" for each in variables(self.term) if is_made_up(each.name)}


class Workspace(Extension):
    """Tracks the clauses that have been told or asserted, as against those of files.

    What a file's directives assert counts as the file's.
    """

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.told: set[int] = set()  # the ranks of the clauses that were told, and not asserted
        self.forgotten: set[int] = set()  # the predicates that have had a clause forgotten
        files = runtime.origins.files
        self.declared_by_files = self.declared() & {pred for each in files for pred in each.preds}
        # The generations in which files were being loaded
        self._loads = [span for each in files for span in each.asserting]
        self._typed: Settings = {}
        self._settings = settings_of(self.runtime)  # as they were when last looked at
        self._loaded_counts: dict[
            LoadedSource, int
        ] = {}  # how many clauses each file had after the last load
        self._removed_earlier: Counter[LoadedSource] = (
            Counter()
        )  # how many had been taken out before it

    @property
    def expert_system(self) -> "expert.ExpertSystem | None":
        """The interview declarations. Their code is imported only if the program may have some."""
        return expert.ExpertSystem.find(self.runtime) if self.runtime.hooks.rule_forms else None

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Count whatever is asserted or declared meanwhile as a file's."""
        start, declared = self.runtime.db.generation, self.declared()
        self.typed_settings()
        self._removed_earlier = self.removed_counts()
        try:
            yield
        finally:
            self._loads.append(range(start + 1, self.runtime.db.generation + 1))
            self.declared_by_files |= self.declared() - declared
            before, self._settings = self._settings, settings_of(self.runtime)
            for subject in changes(before, self._settings):
                self._typed.pop(subject, None)
            self._loaded_counts = self._counts()

    def typed_settings(self) -> Settings:
        """Return the flags, operators and meta-predicates that goals have set, and not files."""
        before, self._settings = self._settings, settings_of(self.runtime)
        self._typed |= changes(before, self._settings)
        return dict(self._typed)

    def removed_counts(self) -> Counter[LoadedSource]:
        """Return how many clauses each loaded file would bring back."""
        counts = self._counts()
        gone = {
            loaded: self._removed_earlier[loaded] + given - counts[loaded]
            for loaded, given in self._loaded_counts.items()
            if loaded in counts
        }
        return +Counter(gone)

    def _counts(self) -> dict[LoadedSource, int]:
        runtime, store = self.runtime, self.runtime.store
        files = [each for each in runtime.origins.files if each.is_current and each.into[0] != "$"]
        sharing = Counter(pred for each in files for pred in each.preds)

        def is_whole(pred: int) -> bool:  # so that a large table need not be gone through
            clauses = store.clauses(pred)
            ends = clauses[:1] + clauses[-1:]
            return sharing[pred] == 1 and all(store.get(each, Clause.ORIGIN) for each in ends)

        def count(loaded: LoadedSource) -> int:
            if not loaded.asserting and not loaded.included and all(map(is_whole, loaded.preds)):
                return sum(store.get(pred, Pred.LIVE) for pred in loaded.preds)
            return sum(map(len, clauses_from(runtime, loaded).values()))

        return {loaded: count(loaded) for loaded in files}

    def assign_to_file(self, clause: StoredClause, loaded: LoadedSource) -> None:
        """Count an asserted clause as one that a directive of a file has asserted."""
        span = range(abs(clause.rank), abs(clause.rank) + 1)
        for other in self.runtime.origins.files:
            other.asserting = [each for each in other.asserting if each != span]
        loaded.asserting = sorted([*loaded.asserting, span], key=lambda each: each.start)
        self._loads.append(span)

    def declared(self) -> set[int]:
        """Return the program's predicates that are declared dynamic, tabled or askable."""
        runtime = self.runtime
        askables = self.expert_system.askables if self.expert_system else ()
        preds = {*runtime.linker.dynamic, *runtime.linker.table_modes, *askables}
        return {pred for pred in preds if not runtime.store.is_library(pred)}

    def preds(self) -> list[int]:
        """Return the program's predicates, in all its modules."""
        store = self.runtime.store
        return [
            pred
            for module in store.modules()
            for pred in store.defined(module).values()
            if not store.is_library(pred) and not store.routed(pred, Route.BUILTIN)
        ]

    def clause_at(self, address: int) -> StoredClause:
        """Describe a clause, with its variables named as they were written."""
        store, origins = self.runtime.store, self.runtime.origins
        rank, origin = store.get(address, Clause.RANK), store.get(address, Clause.ORIGIN)
        term, pred = catalogue.named_term(self.runtime, address), store.get(address, Clause.OWNER)
        return StoredClause(
            address, pred, rank, term, origins.source(origin), origin % (1 << LINE_BITS)
        )

    def unsaved(self) -> list[int]:
        """Return the addresses of the clauses that no file would bring back."""
        store = self.runtime.store
        return [
            clause
            for pred in self.preds()
            for clause in store.clauses(pred)
            if not store.get(clause, Clause.ORIGIN)
            and not any(abs(store.get(clause, Clause.RANK)) in load for load in self._loads)
        ]

    def tell(self, sentence: Sentence) -> list[int]:
        """Add a clause, keeping the names of its variables, and return the predicates changed."""
        runtime, store, preds = self.runtime, self.runtime.store, []
        clauses, renamed = self.translated(sentence.term)
        for term in clauses:
            clause = runtime.add_clause(term, "user")
            self._name(clause, [renamed.get(each, each) for each in variables(term)])
            self.told.add(store.get(clause, Clause.RANK))
            preds.append(store.get(clause, Clause.OWNER))
        return preds

    def translated(self, term: Term) -> tuple[list[Term], dict[Var, Var]]:
        """Return the clauses that a term stands for, and the originals of their variables."""
        return expand(self.runtime, term, "user") if is_translated(term) else ([term], {})

    def name_asserted(self, question: Term) -> None:
        """Keep the names of the variables in the clauses that a question has spelled out."""
        store = self.runtime.store
        for module, goal in goals(question, "user"):
            end = ASSERTS.get(key_of(goal) or ("", 0))
            if end is not None and isinstance(goal, Compound) and variables(goal):
                typed = goal.args[0]
                pred = self._pred_of(typed, module)
                for clause in (store.clauses(pred) if pred else [])[:: end or 1][:100]:
                    fresh = store.get(clause, Clause.RANK) not in self.runtime.origins.notes
                    if fresh and write_canonical(store.term(clause)) == write_canonical(typed):
                        self._name(clause, variables(typed))
                        break

    def forget(self, term: Term) -> list[StoredClause]:
        """Erase the clauses that a term describes, and return them.

        It is a clause, `Name/Arity`, or a head whose variables stand for anything.
        """
        match term:
            case Compound("/", (str(name), int(arity))) if 0 <= arity < 1 << 16:
                term = most_general(name, arity)
                exact = False
            case _:
                term, exact = self.translated(term)[0][0], True
        if key_of(head_of(term)) is None:
            raise HornbookError("name a fact, a rule or a predicate such as parent/2 to forget")
        pred, term = self._pred_of(term, "user"), unqualified(term, "user")[1]
        clauses = [
            self.clause_at(each) for each in (self.runtime.store.clauses(pred) if pred else ())
        ]
        found = [each for each in clauses if subsumes(head_of(term), head_of(each.term))]
        canonical = write_canonical(term)
        same = [each for each in found if exact and write_canonical(each.term) == canonical]
        found = same if same or head_of(term) is not term else found
        for each in found:
            self.erase(each)
            self.forgotten.add(each.pred)
        return found

    def still_follows(self, facts: Iterable[Term]) -> bool:
        """Tell whether forward rules derive any of these facts, which have been forgotten."""
        runtime = self.runtime
        if not runtime.hooks.settle:
            return False
        runtime.settle()
        goals = (Compound("clause", (Compound(":", ("user", fact)), "true")) for fact in facts)
        firmly = (Compound("$truth", (goal, "true")) for goal in goals)
        return any(runtime.once(goal, "system") is not None for goal in firmly)

    def erase(self, clause: StoredClause) -> None:
        self.runtime.origins.notes.pop(clause.rank, None)
        erase(self.runtime.db, clause.address)

    def first_clause(self, key: Key) -> StoredClause | None:
        """Return a predicate's first clause, preferring one in a file of the user's."""
        store, origins = self.runtime.store, self.runtime.origins
        pred = self.runtime.linker.own(store.record("user", *key))
        clauses = store.clauses(pred) if pred and store.get(pred, Pred.LIVE) else []
        for clause in clauses:
            source = origins.source(store.get(clause, Clause.ORIGIN))
            if source and not source.bundled:
                return self.clause_at(clause)
        return self.clause_at(clauses[0]) if clauses else None

    def is_mentioned(self, pred: int) -> bool:
        """Say whether the body of any rule has a goal or a term that could call a predicate."""
        store = self.runtime.store
        bodies = (body for each in self.preds() for _, body in store.rules(each))
        key = store.key(pred)
        return any(key_of(part) == key for body in bodies for part in subterms(body))

    def atoms(self) -> set[str]:
        """Return the atoms in the program's clauses."""
        store = self.runtime.store
        return {
            part
            for pred in self.preds()
            for clause in store.clauses(pred)[-SAMPLED_CLAUSES:]
            for part in subterms(store.term(clause))
            if isinstance(part, str)
        }

    def _pred_of(self, clause: Term, module: str) -> int:
        module, clause = unqualified(clause, module)
        module, head = unqualified(head_of(clause), module)
        key = key_of(head)
        return self.runtime.linker.own(self.runtime.store.record(module, *key)) if key else 0

    def _name(self, clause: int, named: list[Var]) -> None:
        if named:
            note = ClauseText(tuple(each.name for each in named), None, 0, {})
            self.runtime.origins.notes[self.runtime.store.get(clause, Clause.RANK)] = note

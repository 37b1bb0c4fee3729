"""Load and reload sources. Each replaces what it gave before, and an error changes nothing."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain

from inference.errors import Halt
from inference.kernel.clauses.updates import erase
from inference.kernel.constants.layout import Clause, Pred
from inference.program.origins import ClauseText, Inspection, LoadedSource
from inference.runtime.loading.clause_order import ClausePositions, clauses_from, put_in_place
from inference.runtime.loading.consult import SourceReader, expand, is_translated
from inference.runtime.loading.data_files import DataFileReader
from inference.runtime.loading.exactness_scan import preview
from inference.runtime.loading.module_imports import import_from
from inference.runtime.loading.source_lookup import (
    find_source,
    given_table,
    identity,
    is_named_in,
    real_name,
    table_name,
)
from inference.runtime.runtime_base import RuntimeBase
from kb.clauses import key_of
from kb.diagnostics import Diagnostic, SourceError
from kb.errors import HornbookError
from kb.sources import DataSource, Source, bundled_source, reopen
from kb.terms import Compound, Term, subterms
from kb.writer import write_term

MAX_NESTING = 50  # sources that load each other
Reference = tuple[str, str, bool]  # the source that names a file, the name, and whether it is data


class Loader:
    """Loads and reloads an engine's sources, and remembers which are loaded."""

    def __init__(self, runtime: RuntimeBase, is_embedded: bool) -> None:
        self._runtime, self._origins = runtime, runtime.origins
        self._is_embedded = is_embedded  # Python may go on to define what the sources lack
        self._loaded: dict[str, LoadedSource] = {}
        self._given: list[Source] = []  # those that are being loaded together
        self.named_data: dict[str, DataSource] = {}  # by the user, so a safe program may read them
        self._tables_given: dict[str, Source] = {}  # by the rule file that asked, for a reload
        self._libraries: set[str] = set()
        self._places: dict[
            str, ClausePositions
        ] = {}  # that each source has had, once it is taken out
        self.open: list[SourceReader] = []
        self.found: dict[Reference, Source] | None = None  # if set, `find` looks and records there
        self.script = False  # `halt` and `initialization(Goal, main)` are obeyed
        self.main_goal: Term | None = None
        runtime.linker.load_library = self.load_library

    def load_all(self, sources: Sequence[Source], module: str) -> None:
        """Load sources, and raise the errors of them all."""
        problems: list[Diagnostic] = []
        with self._runtime.transaction():
            with self.given(sources) as ordered:
                for number, source in enumerate(ordered, 1):
                    try:
                        left = len(ordered) - number
                        self.load_given(source, module, left, quiet=bool(problems))
                    except SourceError as error:
                        problems += error.diagnostics
            if not problems:
                self._runtime.check_program()
        if problems:
            self._review(complete=False)
            raise SourceError(problems)
        self._runtime.settle()

    @contextmanager
    def given(self, sources: Sequence[Source]) -> Iterator[list[Source]]:
        """Prepare to load sources together, and yield them in order, without repeats.

        A data file that one of the rule files loads comes last.
        """
        distinct: dict[str, Source] = {}
        for source in sources:
            distinct.setdefault(identity(source), source)
        outer, self._given = self._given, list(distinct.values())
        self.named_data |= {
            key: each for key, each in distinct.items() if isinstance(each, DataSource)
        }
        try:
            texts = [source.text for source in self._given if "load_facts" in source.text]
            with self._runtime.settling(is_held=True), self._deciding(self._given):
                yield sorted(self._given, key=lambda source: is_named_in(source, texts))
        finally:
            self._given = outer

    def load_given(self, source: Source, module: str, left: int, *, quiet: bool = False) -> None:
        """Load a source that the user names, but not data that `load_facts` has read already."""
        tables = [each.source for each in self._loaded.values() if table_name(each.source)]
        claims = [each for each in tables if real_name(each) == identity(source)]
        if claims:
            for claim in claims:
                if reopen(claim) != claim:
                    self.load(reopen(claim), self._loaded[identity(claim)].into, left=1)
            if not left and not self.open:
                self._review(complete=not quiet and not self._is_embedded)
        elif not (quiet and is_named_in(source, [each.text for each in self._given])):
            self.load(source, module, quiet=quiet, left=left)

    @contextmanager
    def _deciding(self, sources: Sequence[Source]) -> Iterator[None]:
        """Decide whether decimals are exact before sources load, and undo that if none does."""
        decimals = self._runtime.decimals
        if not sources or decimals.decision is not None:
            yield
            return
        before, decision = (
            self.sources(),
            preview(sources, decimals.names, self._runtime.hooks, not self._runtime.safe),
        )
        if decision and not (decision.value == "float" and decimals.names):
            decimals.decide(*decision)
        try:
            yield
        finally:
            if self.sources() == before:
                decimals.undecide()
        self._compute_again(before)

    def _compute_again(self, earlier: list[LoadedSource]) -> None:
        """Load again the sources whose directives stored floats, now that decimals are exact."""
        store = self._runtime.store
        for loaded in earlier if self._runtime.decimals.decision == "exact" else ():
            own = clauses_from(self._runtime, loaded) if loaded.asserting else {}
            told = (it for it in chain(*own.values()) if not store.get(it, Clause.ORIGIN))
            parts = subterms([store.contents(clause, as_read=True)[0] for clause in told])
            if loaded.is_current and float in map(type, parts):
                self.load(loaded.source, loaded.into, left=1)

    def load(
        self, source: Source, module: str, *, quiet: bool = False, left: int | None = None
    ) -> LoadedSource:
        """Load a source in place of what it gave before. If it has an error, nothing changes.

        A `quiet` load runs only the directives that decide how the rest is read. `left` is how
        many sources are to follow, if that is known: the checks wait for the last.
        """
        if len(self.open) >= MAX_NESTING:
            raise HornbookError(f"{source.label}: sources load each other over {MAX_NESTING} deep")
        if source.bundled and module != "user" and module not in self._runtime.modules:
            self._runtime.modules[module].closed = True
        loaded = self._origins.add(source, module)
        if not module.startswith("$"):
            self._runtime.note_change()
        loaded.start = self._runtime.db.generation
        consultation = SourceReader(
            self._runtime, self, loaded, module, quiet, self._inspection_of(source)
        )
        halt = None
        is_alone = not self.open and not self._given and not module.startswith("$")
        with (
            self._deciding([source] * is_alone),
            self._quoting(loaded),
            self._replacing(loaded, quiet),
            self._opened(consultation),
            self._runtime.settling(is_held=True),
        ):
            try:
                if isinstance(source, DataSource):
                    DataFileReader(self._runtime, loaded, source).read()
                else:
                    consultation.read()
            except Halt as raised:
                halt = raised
            self.put_in_place(loaded)
        if halt:
            self._review(complete=False)
            raise halt
        if left is not None:
            import_from(self._runtime, loaded, module)
        if not self.open and not left and not module.startswith("$"):
            self._review(complete=left == 0 and not quiet and not self._is_embedded)
        consultation.initialize()
        if loaded.asserting:
            self.put_in_place(loaded)
        return loaded

    @contextmanager
    def _quoting(self, loaded: LoadedSource) -> Iterator[None]:
        """Have a block read a source with the quote flags under which it was first loaded.

        Afterwards the flags are put back if the load fails, or if it sets them just as it did the
        last time.
        """
        syntax, previous = self._runtime.modules[loaded.into].syntax, self.loaded(loaded.source)
        earlier = previous.quotes if previous and previous.into == loaded.into else []
        kept = syntax.quotes
        syntax.quotes = first = earlier[0] if earlier else kept
        try:
            yield
            loaded.quotes = [first, syntax.quotes]
            if loaded.quotes != earlier:
                kept = syntax.quotes
        finally:
            syntax.quotes = kept

    def put_in_place(self, loaded: LoadedSource) -> None:
        """Move the clauses of a source that is loaded again to where it had them."""
        places = self._places.setdefault(identity(loaded.source), ClausePositions(loaded.start, {}))
        if places.start != loaded.start or places.by_pred:
            put_in_place(self._runtime, loaded, places)

    @contextmanager
    def _replacing(self, loaded: LoadedSource, quiet: bool) -> Iterator[None]:
        """Take out what a source gave before. If the block raises, put everything back.

        A `quiet` load asserts nothing, so what the source has asserted stays.
        """
        before, previous = dict(self._loaded), self._loaded.get(identity(loaded.source))
        if previous:
            self._origins.unchecked = [
                each for each in self._origins.unchecked if each[0] is not previous.source
            ]
        kept, notes = len(self._origins.unchecked), dict[int, ClauseText]()
        is_library = loaded.into.startswith("$")  # whose clauses no transaction undoes
        try:
            with nullcontext() if is_library else self._runtime.transaction():
                self._loaded[identity(loaded.source)] = loaded
                if previous:
                    if quiet:
                        loaded.asserting, previous.asserting = previous.asserting, []
                        self._runtime.if_undone(partial(_swap_spans, loaded, previous))
                    self._unload(previous, notes)
                    wanted = {key for each in self._loaded.values() for key in each.tables}
                    for key in (previous.tables - wanted) & self._loaded.keys():
                        self._unload(self._loaded.pop(key), notes)
                yield
        except BaseException:
            del self._origins.unchecked[kept:]
            if is_library:
                self._unload(loaded, {})
                del self._loaded[identity(loaded.source)]
            self._go_back(before, notes)
            raise
        if not is_library:
            self._runtime.if_undone(partial(self._go_back, before, notes))
        self._retire(before)

    def _go_back(self, before: dict[str, LoadedSource], notes: dict[int, ClauseText]) -> None:
        """Restore the record of loaded sources after a load is undone. Library files stay."""
        self._origins.notes |= notes
        libraries = {key: each for key, each in self._loaded.items() if each.into[0] == "$"}
        undone, self._loaded = self._loaded, libraries | before
        self._retire(undone)

    def _retire(self, earlier: dict[str, LoadedSource]) -> None:
        """Mark which sources are current, and tidy up after the earlier ones that are not."""
        for key, each in earlier.items():
            each.is_current = self._loaded.get(key) is each
            if not each.is_current:
                self._drop_emptied(each)
        for each in self._loaded.values():
            each.is_current = True

    def _inspection_of(self, source: Source) -> Inspection | None:
        inspection = self._origins.inspection
        is_trusted = inspection and source.bundled and identity(source) not in inspection.named
        return None if is_trusted else inspection

    def _review(self, complete: bool) -> None:
        """Warn of the likely bugs in what has been loaded since the last time."""
        if self._origins.inspection:
            return
        written, self._origins.unchecked = self._origins.unchecked, []
        for warn in self._runtime.hooks.sources_read if any(each[3] for each in written) else ():
            warn(written, complete)

    def reload(self) -> list[str]:
        """Load the files that have changed again, and return their labels."""
        changed: dict[str, list[Source]] = {}
        covered: set[str] = set()  # the tables that come with a rule file
        for key, loaded in sorted(self._loaded.items(), key=lambda item: "\0" in item[0]):
            is_own = loaded.source.path and not loaded.source.bundled and key not in covered
            if is_own and not self.open and _has_changed(loaded):
                changed.setdefault(loaded.into, []).append(reopen(loaded.source))
                covered |= loaded.tables
        for module, sources in changed.items():
            self.load_all(sources, module)
        return [source.label for sources in changed.values() for source in sources]

    def sources(self) -> list[LoadedSource]:
        """Return the loaded sources, without library files or the tables that directives load."""
        tables = {key for each in self._loaded.values() for key in each.tables}
        return [
            loaded
            for key, loaded in self._loaded.items()
            if not loaded.into.startswith("$") and key not in tables
        ]

    @contextmanager
    def _opened(self, consultation: SourceReader) -> Iterator[None]:
        self.open.append(consultation)
        self._origins.open.append(consultation.loaded)
        try:
            yield
        finally:
            self.open.pop()
            self._origins.open.pop()

    def _unload(self, loaded: LoadedSource, notes: dict[int, ClauseText]) -> None:
        """Erase a source's clauses, and move their notes to `notes`."""
        store, origins = self._runtime.store, self._origins
        clauses = clauses_from(self._runtime, loaded)
        if places := self._places.get(identity(loaded.source)):
            places.by_pred.update(
                (pred, [store.get(clause, Clause.PLACE) for clause in own])
                for pred, own in clauses.items()
            )
        for clause in chain.from_iterable(clauses.values()):
            if note := origins.notes.pop(rank := store.get(clause, Clause.RANK), None):
                notes[rank] = note
            erase(store.db, clause)

    def _drop_emptied(self, loaded: LoadedSource) -> None:
        """Forget the predicates that only a source which is gone had."""
        store, linker = self._runtime.store, self._runtime.linker
        declared = linker.dynamic.union(
            linker.discontiguous, *(each.declared for each in self._loaded.values())
        )
        for pred in loaded.preds - declared:
            if not store.get(pred, Pred.LIVE) and not store.is_library(pred):
                linker.forget(pred)
        for included in loaded.included:
            self._drop_emptied(included)

    def load_table(self, source: DataSource, module: str) -> None:
        """Load a data file for `load_facts`. It goes when the source that asked for it does."""
        if self.open:
            self.open[-1].loaded.tables.add(identity(source))
        self.load(source, module)

    def load_library(self, file: str) -> None:
        if file in self._libraries:
            return
        self._libraries.add(file)
        linker = self._runtime.linker
        started = time.monotonic() - linker.library_seconds
        reading, linker.is_reading = linker.is_reading, False
        own_generation = self._runtime.own_generation
        linker.unlocked.add(f"${file}")
        try:
            self.load(bundled_source(f"library/{file}.pl"), f"${file}")
        except BaseException:
            self._libraries.discard(file)
            raise
        finally:
            linker.unlocked.discard(f"${file}")
            linker.is_reading = reading
            linker.library_seconds = time.monotonic() - started
            self._runtime.db.library_changes = self._runtime.db.generation - own_generation

    def is_source(self, path: str) -> bool:
        """Tell whether a file was loaded, under any name, by the user or by another source."""
        return os.path.isfile(path) and any(
            file.source.path and file.source.path.exists() and file.source.path.samefile(path)
            for file in self._origins.files
        )

    def loaded(self, source: Source) -> LoadedSource | None:
        return self._loaded.get(identity(source))

    def find(self, spec: Term, *, is_data: bool = False) -> Source:
        """Return the source for a file specification, such as the argument of `consult/1`."""
        if self.found is None or not self.open:  # a goal may name a file that it has just written
            return self._find(spec, is_data)
        reference = self.open[-1].source.label, write_term(spec, quoted=True), is_data
        if reference not in self.found:
            self.found[reference] = self._find(spec, is_data)
        return self.found[reference]

    def _find(self, spec: Term, is_data: bool) -> Source:
        reading = self.open[-1].source if self.open else None
        if is_data and isinstance(spec, Compound) and key_of(spec) == ("given", 1):
            asker = identity(reading) if reading else ""
            if table := given_table(self._given) or self._tables_given.get(asker):
                self._tables_given[asker] = table
                return reopen(table)
            spec = spec.args[0]
        allowed = None
        if self._runtime.safe:
            loaded = [] if is_data else [each.source for each in self._loaded.values()]
            allowed = [*loaded, *self.named_data.values()]
        return find_source(spec, reading, self._runtime.folder, allowed, is_data)

    def add(self, term: Term, module: str) -> None:
        """Add a clause that comes from no source, translating it if it is a grammar rule."""
        for clause in expand(self._runtime, term, module)[0] if is_translated(term) else [term]:
            self._runtime.add_clause(clause, module)

    def initialize(self, goal: Term, when: Term) -> None:
        if when == "main":
            self.main_goal = goal
        elif self.open and when != "now":
            self.open[-1].defer(goal)
        elif self._runtime.once(goal) is None:
            self._runtime.notify("warning: an initialization goal failed")


def _swap_spans(one: LoadedSource, other: LoadedSource) -> None:
    one.asserting, other.asserting = other.asserting, one.asserting


def _has_changed(loaded: LoadedSource) -> bool:
    return reopen(loaded.source) != loaded.source or any(map(_has_changed, loaded.included))

"""Loading sources into a program: finding them, importing from them, and undoing a failed load."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from inference import library
from inference.bodies import Key, operands
from inference.builtins.arguments import need_bound, need_indicator, need_list
from inference.consultation import Consultation, expand, is_translated
from inference.errors import Halt, domain_error, existence_error, permission_error
from inference.kernel.changes import erase
from inference.kernel.codes.layout import Clause, Pred
from inference.modules import Module
from inference.origins import LINE_BITS, Inspection, Loaded, Note, Written
from kb.diagnostics import Diagnostic, SourceError
from kb.errors import HornbookError
from kb.sources import (
    DataSource,
    MissingSource,
    Source,
    bundled_source,
    open_data,
    open_source,
    rules_folder,
)
from kb.terms import Compound, String, Term

if TYPE_CHECKING:
    from inference.runtime import Runtime

MAX_NESTING = 50  # sources that load each other
Saved = tuple[str, Term, int, Note | None]  # a clause's module, term, origin and note


class Loader:
    def __init__(self, runtime: "Runtime", is_embedded: bool) -> None:
        self._runtime = runtime
        self._is_embedded = is_embedded  # Python may go on to define what the sources lack
        self.written: list[Written] = []  # what the checks have yet to see
        self.inspection: Inspection | None = None
        self._loaded: dict[str, Loaded] = {}
        self._libraries: set[str] = set()
        self.open: list[Consultation] = []
        self.is_reading = False  # the clause being added is from a source, not from a goal
        self.script = False  # `halt` and `initialization(Goal, main)` are obeyed
        self.main_goal: Term | None = None
        self.library_seconds = 0.0

    def load_all(self, sources: Sequence[Source], module: str) -> None:
        """Load sources, and raise the errors of them all."""
        problems: list[Diagnostic] = []
        distinct: dict[str, Source] = {}
        for source in sources:
            distinct.setdefault(identity(source), source)
        for number, source in enumerate(distinct.values(), 1):
            try:
                self.load(source, module, quiet=bool(problems), left=len(distinct) - number)
            except SourceError as error:
                problems += error.diagnostics
        if problems:
            self._review(complete=False)
            raise SourceError(problems)

    def load(
        self, source: Source, module: str, *, quiet: bool = False, left: int | None = None
    ) -> Loaded:
        """Load a source in place of what it gave before. If it has an error, nothing changes.

        A `quiet` load runs only the directives that decide how the rest is read. `left` is how
        many sources are to follow, if that is known: the checks wait for the last.
        """
        if len(self.open) >= MAX_NESTING:
            raise HornbookError(f"{source.label}: sources load each other over {MAX_NESTING} deep")
        if source.bundled and module != "user" and module not in self._runtime.modules:
            self._runtime.modules[module].closed = True
        previous = self._loaded.get(identity(source))
        if previous:
            self.written = [each for each in self.written if each[0] is not previous.source]
        saved = self._unload(previous) if previous else []
        loaded = self._loaded[identity(source)] = self._runtime.origins.add(source, module)
        consultation = Consultation(
            self._runtime, loaded, module, quiet, self._inspection_of(source)
        )
        kept = len(self.written)
        with self._opened(consultation):
            try:
                if isinstance(source, DataSource):
                    from inference.importing import Import

                    Import(self._runtime, loaded, source).read()
                else:
                    consultation.read()
            except Halt:
                self._review(complete=False)
                raise
            except (HornbookError, KeyboardInterrupt, MemoryError):
                loaded.is_current = False
                del self.written[kept:]
                self._unload(loaded)
                self._restore(saved)
                del self._loaded[identity(source)]
                if previous:
                    self._loaded[identity(source)] = previous
                raise
        if previous:
            previous.is_current = False
        self._drop_emptied(previous)
        if left is not None:
            self.import_from(loaded, module)
        if not self.open and not left and not module.startswith("$"):
            self._review(complete=left == 0 and not quiet and not self._is_embedded)
        consultation.initialize()
        return loaded

    def _inspection_of(self, source: Source) -> Inspection | None:
        inspection = self.inspection
        is_trusted = inspection and source.bundled and identity(source) not in inspection.named
        return None if is_trusted else inspection

    def _review(self, complete: bool) -> None:
        """Warn of the likely bugs in what has been loaded since the last time."""
        if self.inspection:
            return
        written, self.written = self.written, []
        if any(pred for *_, pred in written):
            from inference.checks.review import warn

            warn(self._runtime, written, complete)

    def reload(self) -> list[str]:
        """Load the files whose text has changed again, and return their labels."""
        changed: dict[str, list[Source]] = {}
        for loaded in list(self._loaded.values()):
            if loaded.source.path and not loaded.source.bundled and not self.open:
                source = _reread(loaded.source)
                if source != loaded.source or any(map(_has_changed, loaded.included)):
                    changed.setdefault(loaded.into, []).append(source)
        for module, sources in changed.items():
            self.load_all(sources, module)
        return [source.label for sources in changed.values() for source in sources]

    def sources(self) -> list[Loaded]:
        """Return what the program has loaded, without the library."""
        return [loaded for loaded in self._loaded.values() if not loaded.into.startswith("$")]

    @contextmanager
    def _opened(self, consultation: Consultation) -> Iterator[None]:
        self.open.append(consultation)
        try:
            yield
        finally:
            self.open.pop()

    def _unload(self, loaded: Loaded) -> list[Saved]:
        """Erase a source's clauses, and return them."""
        store, origins = self._runtime.store, self._runtime.origins
        saved = [clause for included in loaded.included for clause in self._unload(included)]
        for pred in loaded.preds:
            for clause in store.clauses(pred):
                origin = store.get(clause, Clause.ORIGIN)
                if origin >> LINE_BITS == loaded.number:
                    note = origins.notes.pop(store.get(clause, Clause.RANK), None)
                    saved.append((store.module(pred), store.term(clause), origin, note))
                    erase(store.db, clause)
        return saved

    def _restore(self, saved: list[Saved]) -> None:
        for module, term, origin, note in saved:
            clause = self._runtime.add_clause(term, module, origin)
            if note:
                self._runtime.origins.notes[self._runtime.store.get(clause, Clause.RANK)] = note

    def _drop_emptied(self, loaded: Loaded | None) -> None:
        """Forget the predicates that only an earlier version of a source had."""
        store, linker = self._runtime.store, self._runtime.linker
        for pred in loaded.preds if loaded else ():
            declared = pred in linker.dynamic or pred in linker.scattered
            if not declared and not store.get(pred, Pred.LIVE):
                self._runtime.tables.undeclare(pred)
                store.undefine(pred)
                self._runtime.analysis.redefined(pred)

    def load_library(self, file: str) -> None:
        if file in self._libraries:
            return
        self._libraries.add(file)
        linker, started = self._runtime.linker, time.monotonic() - self.library_seconds
        reading, self.is_reading = self.is_reading, False
        own_generation = self._runtime.own_generation
        linker.unlocked.add(f"${file}")
        try:
            self.load(bundled_source(f"library/{file}.pl"), f"${file}")
        except BaseException:
            self._libraries.discard(file)
            raise
        finally:
            linker.unlocked.discard(f"${file}")
            self.is_reading = reading
            self.library_seconds = time.monotonic() - started
            self._runtime.db.library_changes = self._runtime.db.generation - own_generation

    def find(self, spec: Term) -> Source:
        """Return the source that a program names."""
        pieces = [need_bound(piece) for piece in operands(spec, "/")]
        if not all(isinstance(piece, str | String) for piece in pieces):
            raise domain_error("source_sink", spec)
        name = "/".join(piece.text if isinstance(piece, String) else str(piece) for piece in pieces)
        reading = self.open[-1].source if self.open else None
        if reading and reading.bundled and reading.path:
            part = reading.path.parent / f"{name}.pl"
            if part.is_file():
                return bundled_source(os.path.relpath(part, rules_folder()))
        if self._runtime.safe:
            for loaded in self._loaded.values():
                if name in (loaded.source.label, loaded.source.label.removesuffix(".pl")):
                    return loaded.source
            raise permission_error("open", "source_sink", spec)
        folders = [reading.path.parent] if reading and reading.path else []
        working = Path(self._runtime.folder) if self._runtime.folder else None
        for folder in folders:
            try:
                source = open_source(name, relative_to=folder)
            except MissingSource:
                continue
            label = source.label if source.bundled else os.path.normpath(source.path or "")
            return replace(source, label=label)
        try:
            return open_source(name, relative_to=working)
        except MissingSource as missing:
            error = existence_error("source_sink", spec)
            error.remedy = str(missing).partition("; ")[2]
            if str(missing).startswith("cannot read"):
                error = permission_error("open", "source_sink", spec)
                error.remedy = str(missing)
            raise error from None

    def consult(
        self, spec: Term, module: str, *, again: bool, imports: Term | None = None
    ) -> Module | None:
        """Load what a program names, and import from it. Return the module that it declares."""
        if isinstance(spec, Compound) and spec.functor == "library" and len(spec.args) == 1:
            self._use_library(spec, module)
            return None
        source = self.find(spec)
        loaded = self._loaded.get(identity(source))
        if loaded is None or (again and all(other.loaded is not loaded for other in self.open)):
            loaded = self.load(source, module)
        return self.import_from(loaded, module, imports)

    def _use_library(self, spec: Compound, module: str) -> None:
        """The library loads on first use, so naming a part of it only brings its operators."""
        name = "_".join(str(need_bound(piece)) for piece in operands(spec.args[0], "/"))
        if name in library.files():
            self.load_library(name)
            for operator in self._runtime.modules[f"${name}"].operators:
                self._runtime.modules.define_operator(module, *operator)
        elif name not in library.BUILT_IN:
            raise existence_error("source_sink", spec)

    def import_from(
        self, loaded: Loaded, module: str, imports: Term | None = None
    ) -> Module | None:
        if loaded.module is None:
            return None
        exporter = self._runtime.modules[loaded.module]
        for key, alias in _chosen(exporter.exports, imports).items():
            self._runtime.linker.import_(module, alias, exporter.name, key)
        for operator in exporter.operators:
            self._runtime.modules.define_operator(module, *operator)
        return exporter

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


def identity(source: Source) -> str:
    return os.path.realpath(source.path) if source.path else source.label


def _reread(source: Source) -> Source:
    if isinstance(source, DataSource) and source.path:
        return replace(source, stamp=open_data(source.path, source.label).stamp)
    return replace(source, text=open_source(source.path or source.label).text)


def _has_changed(loaded: Loaded) -> bool:
    return _reread(loaded.source) != loaded.source or any(map(_has_changed, loaded.included))


def _chosen(exports: list[Key], imports: Term | None) -> dict[Key, str]:
    """Return the exports that an import list asks for, each with its name in the importer."""
    chosen = {key: key[0] for key in exports}
    if imports is None:
        return chosen
    excepting = isinstance(imports, Compound) and imports.functor == "except"
    named: dict[Key, str | None] = {}
    for item in need_list(
        imports.args[0] if isinstance(imports, Compound) and excepting else imports
    ):
        match item:
            case Compound("as", (indicator, str(alias))):
                named[need_indicator(indicator, "")[1:]] = alias
            case Compound("op", _):
                pass
            case _:
                named[need_indicator(item, "")[1:]] = None
    if not excepting:
        return {key: alias or key[0] for key, alias in named.items()}
    return {key: name for key in chosen if (name := named.get(key, key[0]))}

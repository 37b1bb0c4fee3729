"""Add the facts of a data file, such as a CSV or GEDCOM file, to a program."""

from collections.abc import Iterable
from dataclasses import replace

from inference.kernel.constants.layout import Route
from inference.program.library import PROTECTED
from inference.program.origins import LINE_BITS, LoadedSource
from inference.runtime.solver import Solver
from kb import formats
from kb.doc_comments import read_docs
from kb.formats.batches import Batch, Declaration, Facts, Remark, UndecidedRow
from kb.sources import DataSource

LARGE_BYTES = 1 << 18  # of a file whose loading is reported


class DataFileReader:
    """One reading of a data file."""

    def __init__(self, solver: Solver, loaded: LoadedSource, source: DataSource) -> None:
        self._solver, self._loaded, self._source = solver, loaded, source
        self._parts = {"": loaded, source.label: loaded}  # by the label that they are cited with
        self._declared: list[Declaration] = []
        self._remarks: list[str] = []
        self._size, self._done = source.stamp[1], 0

    def read(self) -> None:
        linker = self._solver.linker
        reading, linker.is_reading = linker.is_reading, True
        try:
            for batch in self._batches():
                self._take(batch)
        finally:
            linker.is_reading = reading
            if self._done:
                self._solver.progress(self._source.label, self._size, self._size)
        self._document()
        for remark in self._remarks:
            self._solver.notify(remark)

    def _batches(self) -> Iterable[Batch]:
        solver, source = self._solver, self._source
        assert source.path is not None
        if source.form == ".ged":
            prefix = solver.origins.prefix(source.path)
            return formats.read_gedcom(source.path, source.label, prefix, self._report)
        if source.options:
            solver.decimals.decide("exact", f"load_facts has read {source.label}")
        options = replace(
            source.options or formats.Options(), exact=solver.decimals.decision != "float"
        )
        source = replace(source, options=options)
        return formats.read_facts(source, solver.origins.blanks, self._is_taken, self._report)

    def _is_taken(self, name: str, arity: int) -> bool:
        store = self._solver.store
        pred = store.defined(self._loaded.into).get((name, arity))
        return (name, arity) in PROTECTED or bool(pred and store.routed(pred, Route.BUILTIN))

    def _report(self, share: float) -> None:
        """Tell how far a large file has got, in bytes. A query's time limit holds here too."""
        for search in self._solver.running:
            search.check_time()
        if self._size >= LARGE_BYTES:
            self._done = max(self._done, min(int(share * self._size), self._size - 1))
            self._solver.progress(self._source.label, self._done, self._size)

    def _take(self, batch: Batch) -> None:
        solver, loaded = self._solver, self._loaded
        match batch:
            case Facts(name, rows, lines, label) if rows:
                part = self._part(label)
                part.preds.add(solver.linker.declare(loaded.into, name, len(rows[0])))
                origins = map((part.number << LINE_BITS).__add__, lines)
                solver.add_facts(name, rows, loaded.into, origins)
            case Declaration(name, arity):
                pred = solver.linker.declare(loaded.into, name, arity)
                loaded.preds.add(pred)
                loaded.declared.add(pred)
                self._declared.append(batch)
                if batch.columns:
                    loaded.columns[pred] = batch.columns
                    for note in solver.hooks.table_added:
                        note(pred, ())
                    solver.decimals.hold(pred)
                    solver.note_change()
            case Remark(text) if not (self._source.bundled and solver.origins.inspection):
                self._remarks.append(text)
            case UndecidedRow():
                loaded.undecided.append(batch)

    def _part(self, label: str) -> LoadedSource:
        if label not in self._parts:
            source = DataSource(label, "", self._source.path, stamp=self._source.stamp)
            self._parts[label] = self._solver.origins.add(source, self._loaded.into)
            self._loaded.included.append(self._parts[label])
        return self._parts[label]

    def _document(self) -> None:
        """Give the predicates their English, unless a rule file has."""
        origins = self._solver.origins
        for doc in (doc for each in self._declared for doc in read_docs([each.doc])):
            key = self._loaded.into, (doc.name, doc.arity)
            if origins.docs.get(key) is origins.imported_docs.get(key):
                origins.docs[key] = origins.imported_docs[key] = doc

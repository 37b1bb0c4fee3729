"""Add the facts of a data file, such as a CSV or GEDCOM file, to a program."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from inference.kernel.constants.layout import Route
from inference.program.library import PROTECTED
from inference.program.origins import LINE_BITS, LoadedSource
from inference.runtime.runtime_base import RuntimeBase
from kb import formats
from kb.doc_comments import read_docs
from kb.sources import DataSource

LARGE_BYTES = 1 << 18  # of a file whose loading is reported


class DataFileReader:
    """Reads one data file, and adds its facts and their doc comments to the program."""

    def __init__(self, runtime: RuntimeBase, loaded: LoadedSource, source: DataSource) -> None:
        self._runtime, self._loaded, self._source = runtime, loaded, source
        self._parts = {"": loaded, source.label: loaded}  # by the label that they are cited with
        self._declared: list[formats.Declaration] = []
        self._remarks: list[str] = []
        self._size, self._done = source.stamp[1], 0

    def read(self) -> None:
        linker = self._runtime.linker
        reading, linker.is_reading = linker.is_reading, True
        try:
            for batch in self._batches():
                self._take(batch)
        finally:
            linker.is_reading = reading
            if self._done:
                self._runtime.progress(self._source.label, self._size, self._size)
        self._document()
        for remark in self._remarks:
            self._runtime.notify(remark)

    def _batches(self) -> "Iterable[formats.Batch]":
        runtime, source = self._runtime, self._source
        assert source.path is not None
        if source.form == ".ged":
            prefix = runtime.origins.prefix(source.path)
            return formats.read_gedcom(source.path, source.label, prefix, self._report)
        if source.options:
            runtime.decimals.decide("exact", f"load_facts has read {source.label}")
        options = source.options or formats.Options()
        source = replace(
            source, options=options._replace(exact=runtime.decimals.decision != "float")
        )
        return formats.read_facts(
            source, runtime.unknowns.blank_numbers, self._is_taken, self._report
        )

    def _is_taken(self, name: str, arity: int) -> bool:
        store = self._runtime.store
        pred = store.defined(self._loaded.into).get((name, arity))
        return (name, arity) in PROTECTED or bool(pred and store.routed(pred, Route.BUILTIN))

    def _report(self, share: float) -> None:
        """Tell how far a large file has got, in bytes. A query's time limit holds here too."""
        for search in self._runtime.running:
            search.check_time()
        if self._size >= LARGE_BYTES:
            self._done = max(self._done, min(int(share * self._size), self._size - 1))
            self._runtime.progress(self._source.label, self._done, self._size)

    def _take(self, batch: "formats.Batch") -> None:
        runtime, loaded = self._runtime, self._loaded
        match batch:
            case formats.Facts(name, rows, lines, label) if rows:
                part = self._part(label)
                part.preds.add(runtime.linker.declare(loaded.into, name, len(rows[0])))
                runtime.add_facts(name, rows, loaded.into, _origins(part, lines))
            case formats.Declaration(name, arity):
                pred = runtime.linker.declare(loaded.into, name, arity)
                loaded.preds.add(pred)
                loaded.declared.add(pred)
                self._declared.append(batch)
                if batch.columns:
                    loaded.columns[pred] = batch.columns
                    for note in runtime.hooks.table_added:
                        note(pred, ())
                    runtime.decimals.mark_exact(pred)
                    runtime.note_change()
            case formats.Remark(text) if not (self._source.bundled and runtime.origins.inspection):
                self._remarks.append(text)

    def _part(self, label: str) -> LoadedSource:
        if label not in self._parts:
            source = DataSource(label, "", self._source.path, stamp=self._source.stamp)
            self._parts[label] = self._runtime.origins.add(source, self._loaded.into)
            self._loaded.included.append(self._parts[label])
        return self._parts[label]

    def _document(self) -> None:
        """Give the predicates their doc comments, unless a rule file has documented them."""
        origins = self._runtime.origins
        for each, doc in ((x, found) for x in self._declared for found in read_docs([x.doc])):
            key = self._loaded.into, (doc.name, doc.arity)
            if origins.docs.get(key) is origins.imported_docs.get(key):
                origins.docs[key] = origins.imported_docs[key] = doc._replace(
                    headings=each.headings
                )


def _origins(part: LoadedSource, lines: Sequence[int]) -> Iterable[int]:
    first = part.number << LINE_BITS
    if isinstance(lines, range):
        return range(first + lines.start, first + lines.stop, lines.step)
    return map(first.__add__, lines)

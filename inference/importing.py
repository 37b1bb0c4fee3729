"""Adding the facts of a data file to a program."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from inference.origins import LINE_BITS, Loaded
from kb.data.batches import Batch, Declared, Facts, Remark, Undecided
from kb.docs import read_docs
from kb.errors import HornbookError
from kb.sources import DataSource

if TYPE_CHECKING:
    from inference.runtime import Runtime


class Import:
    """One reading of a data file."""

    def __init__(self, runtime: "Runtime", loaded: Loaded, source: DataSource) -> None:
        self._runtime, self._loaded, self._source = runtime, loaded, source
        self._parts = {"": loaded, source.label: loaded}  # by the label that they are cited with
        self._declared: list[Declared] = []
        self._remarks: list[str] = []

    def read(self) -> None:
        loader = self._runtime.loader
        reading, loader.is_reading = loader.is_reading, True
        try:
            for batch in self._batches():
                self._take(batch)
        finally:
            loader.is_reading = reading
        self._document()
        for remark in self._remarks:
            self._runtime.notify(remark)

    def _batches(self) -> Iterable[Batch]:
        source = self._source
        assert source.path is not None
        if source.form == ".ged":
            from importlib import import_module

            prefix = self._runtime.origins.prefix(source.path)
            reader = import_module("kb.data.gedcom").read_gedcom
            return reader(source.path, source.label, prefix)  # type: ignore[no-any-return]
        raise HornbookError(f"cannot read {source.label} yet")

    def _take(self, batch: Batch) -> None:
        runtime, loaded = self._runtime, self._loaded
        match batch:
            case Facts(name, rows, lines, label) if rows:
                part = self._part(label)
                part.preds.add(runtime.linker.declare(loaded.into, name, len(rows[0])))
                origins = map((part.number << LINE_BITS).__add__, lines)
                runtime.add_facts(name, rows, origins, loaded.into)
            case Declared(name, arity):
                loaded.preds.add(runtime.linker.declare(loaded.into, name, arity))
                self._declared.append(batch)
            case Remark(text):
                self._remarks.append(text)
            case Undecided():
                loaded.undecided.append(batch)

    def _part(self, label: str) -> Loaded:
        if label not in self._parts:
            source = DataSource(label, "", self._source.path, stamp=self._source.stamp)
            self._parts[label] = self._runtime.origins.add(source, self._loaded.into)
            self._loaded.included.append(self._parts[label])
        return self._parts[label]

    def _document(self) -> None:
        """Give the predicates their English, unless a rule file has."""
        origins = self._runtime.origins
        for doc in (doc for each in self._declared for doc in read_docs([each.doc])):
            key = self._loaded.into, (doc.name, doc.arity)
            if origins.docs.get(key) is origins.imported_docs.get(key):
                origins.docs[key] = origins.imported_docs[key] = doc

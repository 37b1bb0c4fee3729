"""Record the file and line that each clause came from, with its variable names and comments."""

import os
import re
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kb.clauses import Key
from kb.diagnostics import Diagnostic
from kb.doc_comments import Doc, read_docs
from kb.operators import Uses
from kb.reader import Sentence
from kb.sources import DataSource, Source

if TYPE_CHECKING:
    from kb.formats.batches import ColumnOrigin

LINE_BITS = 32
# A sentence kept for the checks, with its module and its predicate, which is 0 for a directive.
ReadSentence = tuple[Source, Sentence, str, int]


class ClauseText(NamedTuple):
    """A rule's variable names, reason and place in its source, which the store does not keep."""

    names: tuple[str, ...]  # of its variables, in order of appearance
    reason: str | None
    start: int  # its offset in the source
    uses: dict[str, Uses]  # the operators that it was read with
    negative: str | None = None  # its `@not`
    is_working: bool = False


class LoadedSource:
    """A source, and what it has added to the program."""

    def __init__(self, number: int, source: Source, into: str) -> None:
        self.number = number
        self.source = source
        self.into = into  # the module that asked for it
        self.start = 0  # the generation in which it began to load
        self.quotes: list[tuple[str, str]] = []  # the flags of that module, before and after it
        self.preds: set[int] = set()
        self.included: list[LoadedSource] = []
        self.module: str | None = None  # that it declares
        self.is_documented = False  # it has a doc comment or a `@reason`
        self.reasons: set[str] = set()  # the sentences that `@reason` gives
        self.word_tables: set[tuple[str, str]] = set()  # by module, as in `{X:words(name)}`
        self.units: list[Any] = []  # the test units that `tools.test` has found in it
        self.is_current = True  # it has not been replaced, and did not fail
        self.asserting: list[range] = []  # the generations in which its directives ran
        self.tables: set[str] = set()  # the identities of those its directives load
        self.columns: dict[int, Sequence[ColumnOrigin]] = {}  # of each predicate of a table
        self.declared: set[int] = set()  # by a data file, so they exist even if empty


class Inspection:
    """The state of a load that only inspects sources: it runs nothing and keeps every sentence.

    Errors are collected here, and undo nothing.
    """

    def __init__(self, named: set[str]) -> None:
        self.named = named  # the sources that were asked for: any other that is bundled is trusted
        self.errors: list[tuple[Source, Diagnostic]] = []


class Origins:
    """The sources that have been loaded, and the place and comments of each clause.

    An origin is a source's number and a line, packed in one integer. See also `Origin`.
    """

    def __init__(self) -> None:
        self.files: list[LoadedSource] = []
        self.open: list[LoadedSource] = []  # those that are being read; the innermost is last
        self.unchecked: list[ReadSentence] = []  # the sentences that the checks have yet to see
        self.inspection: Inspection | None = None
        self.notes: dict[int, ClauseText] = {}  # by the clause's rank
        self.comments: deque[tuple[str, Sequence[str]]] = deque()  # by module; not yet in `docs`
        self.imported_docs: dict[tuple[str, Key], Doc] = {}  # those that no rule file wrote
        self._docs: dict[tuple[str, Key], Doc] = {}
        self._reading_docs = threading.Lock()
        self._prefixes: dict[str, str] = {}  # by the real path of a family tree

    @property
    def docs(self) -> dict[tuple[str, Key], Doc]:
        """The doc comments by module and predicate, parsed on first use, since few queries ask."""
        with self._reading_docs:
            while self.comments:
                module, comments = self.comments.popleft()
                for doc in read_docs(comments):
                    self._docs[module, (doc.name, doc.arity)] = doc
        return self._docs

    def add(self, source: Source, into: str) -> LoadedSource:
        self.files.append(LoadedSource(len(self.files) + 1, source, into))
        return self.files[-1]

    def source(self, origin: int) -> Source | None:
        return self.files[(origin >> LINE_BITS) - 1].source if origin >> LINE_BITS else None

    def is_row(self, origin: int) -> bool:
        """Tell whether a clause came from a data file."""
        return isinstance(self.source(origin), DataSource)

    def prefix(self, path: Path) -> str:
        """Return the prefix that keeps a family tree's ids apart from those of other trees.

        It is empty for the first tree, and otherwise made from the file's name, as `tudor_` is.
        """
        real = os.path.realpath(path)
        if real not in self._prefixes:
            stem = "_".join(re.findall(r"[^\W_]+", path.stem.lower()))
            stem = stem if stem[:1].isalpha() else f"tree{stem}"
            taken = self._prefixes.values()
            names = ("", f"{stem}_", *(f"{stem}{n + 2}_" for n in range(len(taken))))
            self._prefixes[real] = next(name for name in names if name not in taken)
        return self._prefixes[real]

    def cite(self, origin: int) -> str | None:
        """Return an origin as `file:line`, or None if it has no source."""
        source = self.source(origin)
        return f"{source.label}:{origin % (1 << LINE_BITS)}" if source else None

"""Where each clause came from, and the words that its source gives it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from inference.bodies import Key
from kb.diagnostics import Diagnostic
from kb.docs import Doc
from kb.operators import Uses
from kb.reader import Sentence
from kb.sources import DataSource, Source

if TYPE_CHECKING:
    from inference.testing.units import Unit
    from kb.data.batches import Undecided

LINE_BITS = 32
# A sentence kept for the checks, with its module and its predicate, which is 0 for a directive.
Written = tuple[Source, Sentence, str, int]


@dataclass(frozen=True, slots=True)
class Note:
    """What the store does not keep about a rule that was read from a source."""

    names: tuple[str, ...]  # of its variables, in order of appearance
    reason: str | None
    start: int  # its offset in the source
    uses: dict[str, Uses]  # the operators that it was read with


@dataclass
class Loaded:
    """A source, and what it has added to the program."""

    number: int
    source: Source
    into: str  # the module that asked for it
    preds: set[int] = field(default_factory=set)
    included: list["Loaded"] = field(default_factory=list)
    module: str | None = None  # that it declares
    units: list["Unit"] = field(default_factory=list)  # of tests
    undecided: list["Undecided"] = field(default_factory=list)
    is_current: bool = True  # it has not been replaced, and did not fail
    tables: set[str] = field(default_factory=set)  # the identities of those its directives load
    declared: set[int] = field(default_factory=set)  # by a data file, so they exist even if empty
    has_floats: bool = False  # which would be exact decimals, were the data file loaded again


@dataclass
class Inspection:
    """A load that runs nothing and keeps every sentence. Errors are noted, and undo nothing."""

    named: set[str]  # the sources that were asked for: any other that is bundled is trusted
    errors: list[tuple[Source, Diagnostic]] = field(default_factory=list)


class Origins:
    """An origin is a source's number and a line, in one integer. See also `Origin`."""

    def __init__(self) -> None:
        self.files: list[Loaded] = []
        self.notes: dict[int, Note] = {}  # by the clause's rank
        self.docs: dict[tuple[str, Key], Doc] = {}
        self.imported_docs: dict[tuple[str, Key], Doc] = {}  # those that no rule file wrote
        self.blanks = count(1)  # numbers the empty cells of all tables
        self._prefixes: dict[str, str] = {}  # by the real path of a family tree

    def add(self, source: Source, into: str) -> Loaded:
        self.files.append(Loaded(len(self.files) + 1, source, into))
        return self.files[-1]

    def source(self, origin: int) -> Source | None:
        return self.files[(origin >> LINE_BITS) - 1].source if origin >> LINE_BITS else None

    def is_row(self, origin: int) -> bool:
        """Tell whether a clause came from a data file."""
        return isinstance(self.source(origin), DataSource)

    def undecided(self) -> Iterator[tuple["Undecided", str]]:
        """Yield each row that a blank required column kept out, with its `file:line`."""
        for loaded in self.files:
            for row in loaded.undecided if loaded.is_current else ():
                yield row, f"{row.label or loaded.source.label}:{row.line}"

    def prefix(self, path: Path) -> str:
        """Return what keeps a family tree's ids apart: nothing for the first, else `tudor_`."""
        real = os.path.realpath(path)
        if real not in self._prefixes:
            stem = "_".join(re.findall(r"[^\W_]+", path.stem.lower()))
            stem = stem if stem[:1].isalpha() else f"tree{stem}"
            taken = self._prefixes.values()
            names = ("", f"{stem}_", *(f"{stem}{n + 2}_" for n in range(len(taken))))
            self._prefixes[real] = next(name for name in names if name not in taken)
        return self._prefixes[real]

    def cite(self, origin: int) -> str | None:
        """Return `file:line`."""
        source = self.source(origin)
        return f"{source.label}:{origin % (1 << LINE_BITS)}" if source else None

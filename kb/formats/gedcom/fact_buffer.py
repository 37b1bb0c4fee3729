"""Collect the facts and the warnings of one GEDCOM file, until they are yielded as batches."""

from collections import defaultdict
from collections.abc import Iterator

from kb.formats.batches import Facts, Remark
from kb.formats.gedcom.dates import read_date
from kb.formats.gedcom.records import Node
from kb.terms import Compound, Term

BATCH_ROWS = 5_000
MAX_FAULTS = 20  # of one kind that are told in full
QUOTED_CHARACTERS = 60


class Collector:
    """The facts and faults that have been found so far."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._facts: dict[str, dict[tuple[Term, ...], int]] = defaultdict(dict)
        self._faults: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._dates: dict[str, tuple[Compound | None, str | None]] = {}

    def add(self, line: int, name: str, *row: Term) -> None:
        """Add a fact. One that is stated again keeps its first line."""
        self._facts[name].setdefault(row, line)

    def report(self, kind: str, line: int, fault: str) -> None:
        """Note a fault. `kind` is a plural, such as `links`."""
        self._faults[kind].append((line, fault))

    def date(self, node: Node) -> Compound | None:
        """Return the term for a DATE line."""
        if node.value not in self._dates:
            self._dates[node.value] = read_date(node.text)
        date, fault = self._dates[node.value]
        if fault:
            self.report(
                "dates", node.line, f"{quote_text(node.text)} {fault}; it is kept as a phrase"
            )
        if date is None and (phrase := node.text_of("PHRASE")):
            return Compound("phrase", (phrase,))
        return date

    def batches(self) -> Iterator[Facts]:
        """Yield the facts that have been added since the last time."""
        facts, self._facts = self._facts, defaultdict(dict)
        for name, found in facts.items():
            rows, lines = list(found), list(found.values())
            for start in range(0, len(rows), BATCH_ROWS):
                part = slice(start, start + BATCH_ROWS)
                yield Facts(name, rows[part], lines[part])

    def remarks(self) -> Iterator[Remark]:
        """Yield a warning for each of the first faults of each kind."""
        for kind, faults in self._faults.items():
            faults.sort()
            for line, fault in faults[:MAX_FAULTS]:
                yield Remark(f"{self._label}:{line}: warning: {fault}")
            if rest := faults[MAX_FAULTS:]:
                count = f"{len(rest):,} more, up to line {rest[-1][0]}"
                yield Remark(
                    f"{self._label}:{rest[0][0]}: warning: faults in {kind} go on: {count}"
                )


def quote_text(text: str) -> str:
    """Return some of a file's text as it can stand in a message."""
    return repr(text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS]}...")

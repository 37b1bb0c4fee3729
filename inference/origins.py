"""Where each clause came from, and the words that its source gives it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from inference.bodies import Key
from kb.diagnostics import Diagnostic
from kb.docs import Doc
from kb.operators import Uses
from kb.reader import Sentence
from kb.sources import Source

if TYPE_CHECKING:
    from inference.testing.units import Unit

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


@dataclass
class Inspection:
    """A load that runs nothing and keeps every sentence. Errors are noted, and undo nothing."""

    named: set[str]  # the sources that were asked for: any other that is bundled is trusted
    errors: list[tuple[Source, Diagnostic]] = field(default_factory=list)


class Origins:
    """An origin is a source's number and a line, in one integer. 0 means that it was asserted."""

    def __init__(self) -> None:
        self.files: list[Loaded] = []
        self.notes: dict[int, Note] = {}  # by the clause's rank
        self.docs: dict[tuple[str, Key], Doc] = {}

    def add(self, source: Source, into: str) -> Loaded:
        self.files.append(Loaded(len(self.files) + 1, source, into))
        return self.files[-1]

    def source(self, origin: int) -> Source | None:
        return self.files[(origin >> LINE_BITS) - 1].source if origin else None

    def cite(self, origin: int) -> str | None:
        """Return `file:line`."""
        source = self.source(origin)
        return f"{source.label}:{origin % (1 << LINE_BITS)}" if source else None

"""Read and add to a user's case file: endings for which the search has confirmed a plan."""

import codecs
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from chess_expert.advice.results import KNOWN_CASE, Assessment
from chess_expert.search.scores import Score, forces_mate
from inference import Engine
from kb.diagnostics import Diagnostic, SourceError
from kb.errors import HornbookError
from kb.reader import Sentence, Syntax, diagnose, read_sentences
from kb.sources import Source
from kb.support.atomic_files import exclusively, write_atomically
from kb.support.decoding import decode, detect_encoding
from kb.support.did_you_mean import close_matches
from kb.terms import Compound, Term, compound
from kb.writer import show

FORMAT = 1
MAX_BYTES = 4 << 20  # room for 50,000 cases
MAX_OF_A_KIND = 10
TARGETS = ("queen", "rook", "bishop", "knight", "pawn")
WINNING_CENTIPAWNS = 400  # a plan that only holds the draw is not worth keeping
NEW_CASE = "new_case(Position, Move, Ours, Theirs, Plan)"
FORMAT_LINE = f"cases_format({FORMAT}).\n"
HEADER = """\
% Chess endings with a plan that the search has confirmed: case(Ours, Theirs, Plan).
% Material is [Kings, Queens, Rooks, Bishops, Knights, Pawns]. Your own lines are kept.
"""


@dataclass(frozen=True)
class CaseFileContents:
    """A case file as it was read: its bytes, its cases, and whether it states its format."""

    data: bytes
    cases: list[Compound]
    has_format: bool


class CaseFile:
    """A case file. It is read as data: nothing in it is run, and other lines are left alone."""

    def __init__(self, path: str | os.PathLike[str], engine: Engine, module: str) -> None:
        self.label = os.fspath(path)
        if not self.label or "\0" in self.label:
            raise HornbookError(f"{self.label!r} is not a name for a case file")
        self._path = Path(os.path.realpath(os.path.expanduser(self.label)))
        self._engine, self._module = engine, module
        methods = engine.query("method(Method, [_|_], _)", module=module)
        self._methods = [str(row["Method"]) for row in methods]
        self._known: set[str] = set()
        self._add_to_engine(self._read().cases)
        if not self._path.exists():
            self.add(None)

    def learn_from(self, advice: Assessment, position: Term, note: Callable[[str], None]) -> None:
        """Keep the ending as a new case, if the advice confirms that its plan wins."""
        if case := self._confirmed_case(advice, position):
            try:
                if self.add(case):
                    note(f"this ending is now a case in {self.label}")
            except HornbookError as error:
                note(f"the new case was not kept: {error}")

    def _confirmed_case(self, advice: Assessment, position: Term) -> Compound | None:
        for each in advice.suggestions:
            is_planned = any(reason.idea == KNOWN_CASE for reason in each.reasons)
            if is_planned and each.verdict == "confirmed" and is_winning(each.score):
                given: dict[str, Term] = {"Position": position, "Move": each.move.uci()}
                with self._engine.query(NEW_CASE, given, module=self._module) as query:
                    for row in query:
                        return Compound("case", (row["Ours"], row["Theirs"], row["Plan"]))
        return None

    def add(self, case: Compound | None) -> bool:
        """Append `case` unless the file by now has one for its material. Say if it was new."""
        try:
            with exclusively(self._path):
                contents = self._read()
                is_new = case is not None and all(
                    case.args[:2] != known.args[:2] for known in contents.cases
                )
                if is_new or not self._path.exists():
                    text = "" if contents.has_format else HEADER + FORMAT_LINE
                    text += f"{show(case)}.\n" if case and is_new else ""
                    data = appended(contents.data, text)
                    contents = self._parsed(data)
                    if is_new and case not in contents.cases:
                        raise HornbookError(f"{self.label}: remove end_of_file to keep new cases")
                    write_atomically(self._path, data)
        except OSError as error:
            raise HornbookError(f"cannot write {self.label}: {error.strerror}") from error
        self._add_to_engine(contents.cases)
        return is_new

    def _add_to_engine(self, cases: list[Compound]) -> None:
        for case in cases:
            if show(case) not in self._known:
                self._known.add(show(case))
                self._engine.add(compound("own_case", *case.args), self._module)

    def _read(self) -> CaseFileContents:
        if self._path.exists() and not self._path.is_file():
            raise HornbookError(f"{self.label} is not a regular file, so it cannot hold cases")
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except FileNotFoundError:
            data = b""
        except OSError as error:
            raise HornbookError(f"cannot read {self.label}: {error.strerror}") from error
        if len(data) > MAX_BYTES:
            raise HornbookError(
                f"{self.label} is too large for a case file: over {MAX_BYTES:,} bytes"
            )
        return self._parsed(data)

    def _parsed(self, data: bytes) -> CaseFileContents:
        source = Source(self.label, decode(data), self._path)
        if "\0" in source.text:
            raise HornbookError(f"{self.label} is not a case file: it is not text")
        cases, faults, has_format = [], [], False
        for item in read_sentences(source, Syntax()):
            if isinstance(item, Diagnostic):
                faults.append(item)
            elif isinstance(term := item.term, Compound):
                if fault := self._fault(term):
                    faults.append(located(source, item, *fault))
                elif term.functor == "case":
                    cases.append(term)
                has_format |= term.functor == "cases_format"
        if faults:
            raise SourceError(faults)
        return CaseFileContents(data, cases, has_format)

    def _fault(self, term: Compound) -> tuple[Term, str] | None:
        """Return the part of a sentence that is wrong, and what is wrong with it."""
        match term:
            case Compound("cases_format", version) if version != (FORMAT,):
                return term, f"this Hornbook reads case files of format {FORMAT} only"
            case Compound("case", (ours, theirs, plan)):
                return material_fault(ours) or material_fault(theirs) or self._plan_fault(plan)
            case Compound("case") | Compound(":-", (Compound("case"), _)):
                return term, "a case is a fact case(Ours, Theirs, Plan)"
            case Compound(name, (list(), list(), list())) if close_matches(name, ["case"]):
                return term, f"unknown fact {name}/3; did you mean case/3?"
        return None

    def _plan_fault(self, plan: Term) -> tuple[Term, str] | None:
        if not isinstance(plan, list) or not plan:
            return plan, "a plan is a list of steps, such as [win(pawn), play(rook)]"
        for step in plan[:-1]:
            if step not in [compound("win", kind) for kind in TARGETS]:
                return step, f"a step before the last is win(Kind), of {', '.join(TARGETS)}"
        if plan[-1] not in [compound("play", method) for method in self._methods]:
            return plan[-1], f"the last step is play(Method), of {', '.join(self._methods)}"
        return None


def material_fault(counts: Term) -> tuple[Term, str] | None:
    match counts:
        case [1, _, _, _, _, _] if all(type(n) is int and 0 <= n <= MAX_OF_A_KIND for n in counts):
            return None
    return counts, "material is six counts: [1, Queens, Rooks, Bishops, Knights, Pawns]"


def located(source: Source, sentence: Sentence, part: Term, message: str) -> Diagnostic:
    return diagnose(source, sentence, lambda term: term is part, message)


def appended(data: bytes, text: str) -> bytes:
    """Add lines to a file's bytes, in its own encoding and with its own line ends."""
    encoding = detect_encoding(data)
    if encoding in ("utf-16", "utf-32"):  # these codecs would write a second byte order mark
        encoding += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    data = data.removesuffix(b"\x1a")
    if data and not data.endswith("\n".encode(encoding)):
        text = "\n" + text
    if "\r\n".encode(encoding) in data:
        text = text.replace("\n", "\r\n")
    return data + text.encode(encoding)


def is_winning(score: Score | None) -> bool:
    return score is not None and (forces_mate(score) or (score.cp or 0) >= WINNING_CENTIPAWNS)

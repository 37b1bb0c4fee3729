"""Taking a row's cells as the answers to questions."""

from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from unicodedata import normalize

from inference.expert.questions import UNIT, BadAnswer, Question, Value, folded
from kb.errors import HornbookError
from kb.formats.tables.cases import CaseCell
from kb.formats.tables.errors import quote_cell
from kb.writer import write_term

UNKNOWN = {"unknown", "?", "n/a", "na", "nan", "null", "not known", "don't know", "not sure"}
TRUTHS = dict.fromkeys(("yes", "y", "true", "t", "x", "✓", "✔", "☑"), True)
TRUTHS |= dict.fromkeys(("no", "n", "false", "f", "✗", "✘", "☐"), False)


class BadCell(HornbookError):
    """A cell that does not answer its question."""


@dataclass
class Columns:
    """Finds a question's column. `named` are the questions that the rules spell out."""

    headers: tuple[str, ...]
    named: list[Question]

    def __post_init__(self) -> None:
        self._places: dict[Question, int | None] = {}
        self._claims = [self._claimants(header) for header in self.headers]

    def _claimants(self, header: str) -> tuple[int, list[str]] | None:
        """Return the closest of the named questions to a header, with how close they are."""
        fits = [(each.closeness(header), each) for each in self.named]
        best = min((fit for fit, _ in fits if fit is not None), default=None)
        if best is None:
            return None
        return best, [each.name for fit, each in fits if fit == best]

    def meanings(self, place: int) -> list[str]:
        """Return the named questions that a column may be for. With several, it is for none."""
        claim = self._claims[place]
        return claim[1] if claim else []

    def place(self, question: Question) -> int | None:
        if question not in self._places:
            name = question.name
            fits = [
                (fit, place)
                for place, (header, claim) in enumerate(
                    zip(self.headers, self._claims, strict=True)
                )
                if (fit := question.closeness(header)) is not None
                and (claim is None or fit < claim[0] or claim[1] == [name])
            ]
            self._places[question] = min(fits)[1] if fits else None
        return self._places[question]


def answer_in(entry: CaseCell, question: Question, header: str) -> Value:
    """Return the answer in a cell that is not empty, or None if it says that it is unknown.

    A menu's choice must be named in full: a number or a prefix in a table may mean anything.
    """
    text, word = entry.text, normalize("NFKC", entry.text).casefold().replace("’", "'")
    if entry.fault or (entry.doubt and question.kind in ("number", "yes_no")):
        raise BadCell(entry.fault or entry.doubt)
    readings: list[object] = [text]
    if question.kind == "yes_no":
        readings = [TRUTHS.get(word, entry.number or text)]
    elif question.kind == "number" and entry.number:
        is_percent = "%" in text and (question.high is None or question.high > 1)
        readings = [Decimal(entry.number) * (100 if is_percent else 1)]
    elif question.kind == "number":
        unit = UNIT.search(normalize("NFKC", header))
        figures = word.removesuffix(unit[0].strip(" ()[]").casefold()) if unit else word
        readings = [] if "," in figures else [figures]  # which could be either mark
    elif question.kind == "one_of":
        alike = [each for each in question.choices if folded(write_term(each)) == folded(text)]
        readings += alike if len(alike) == 1 and folded(text) and text[0].isalpha() else []
        readings += [each for each in (entry.number, TRUTHS.get(word)) if each is not None]
    for reading in readings:
        with suppress(BadAnswer):
            return question.read(reading)
    if word in UNKNOWN:
        return None
    raise BadCell(f"is {quote_cell(text)}, but the answer must be {question.wanted}")

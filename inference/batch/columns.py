"""Match the columns of a table to an interview's questions, and read its cells as answers."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fnmatch import fnmatch
from unicodedata import normalize

from inference.expert.questions import (
    UNIT,
    AnswerValue,
    BadAnswer,
    Question,
    nearest_question,
    normalised,
)
from kb.errors import HornbookError
from kb.formats.tables.cases import CaseCell
from kb.formats.tables.errors import quote_cell
from kb.writer import write_term

ID_PATTERNS = ("id", "*_id", "case", "name", "ref", "reference")  # of a column's name, best first
UNKNOWN = {"unknown", "?", "n/a", "na", "nan", "null", "not known", "don't know", "not sure"}
TRUTHS = dict.fromkeys(("yes", "y", "true", "t", "x", "✓", "✔", "☑"), True)
TRUTHS |= dict.fromkeys(("no", "n", "false", "f", "✗", "✘", "☐"), False)


class NotAnAnswer(HornbookError):
    """A cell that does not answer its question."""


class QuestionColumns:
    """Finds a question's column. `known` are the questions that the rules spell out."""

    def __init__(self, headers: Sequence[str], known: list[Question]) -> None:
        self.headers, self.known = headers, known
        self._places: dict[Question, int | None] = {}
        self._matches = [self._best_matches(header) for header in headers]

    def place(self, question: Question) -> int | None:
        """Return the column that fits a question best, unless it fits a known one as well."""
        if question not in self._places:
            fits = []
            for place, match in enumerate(self._matches):
                fit = question.closeness(self.headers[place])
                if fit is not None and (not match or fit < match[0] or match[1] == [question.name]):
                    fits.append((fit, place))
            self._places[question] = min(fits)[1] if fits else None
        return self._places[question]

    def id_place(self, names: Sequence[str]) -> int | None:
        """Return the id column: one named like `id`, or else the first if it is no question's."""
        free = [place for place, match in enumerate(self._matches) if not match]
        for pattern in ID_PATTERNS:
            for place in free:
                if fnmatch(names[place], pattern):
                    return place
        return 0 if 0 in free and not nearest_question(self.known, self.headers[0]) else None

    def why_unused(self, place: int) -> str:
        """Return the rest of a sentence about a column that answered no question."""
        match = self._matches[place]
        if match is None:
            unplaced = [each for each in self.known if self.place(each) is None]
            near = nearest_question(unplaced, self.headers[place])
            hint = f"; did you mean {near}?" if near else ""
            return f"matches no question that was asked{hint}"
        name, *others = names = match[1]
        if others:
            return f"could be {' or '.join(names)}, so it was not used; name it as one of those"
        other = self.place(next(each for each in self.known if each.name == name))
        if other is None or other == place:
            return "was not needed"
        return f"was not used, since {quote_cell(self.headers[other])} answers {name}"

    def _best_matches(self, header: str) -> tuple[int, list[str]] | None:
        """Return how close the closest known questions are to a header, and their names."""
        fits = [(each.closeness(header), each) for each in self.known]
        best = min((fit for fit, _ in fits if fit is not None), default=None)
        return None if best is None else (best, [each.name for fit, each in fits if fit == best])


def read_answer(cell: CaseCell, question: Question, header: str) -> AnswerValue:
    """Return the answer in a cell that is not empty, or None if it says that it is unknown.

    A menu's choice must be named in full: a number or a prefix in a table may mean anything.
    """
    text, word = cell.text, normalize("NFKC", cell.text).casefold().replace("’", "'")
    if cell.fault or (cell.doubt and question.kind in ("number", "yes_no")):
        raise NotAnAnswer(f"{header} {cell.fault or cell.doubt}")
    readings: list[object] = [text]
    if question.kind == "yes_no":
        readings = [TRUTHS.get(word, cell.number or text)]
    elif question.kind == "number" and cell.number:
        is_percent = "%" in text and (question.high is None or question.high > 1)
        readings = [Decimal(cell.number) * (100 if is_percent else 1)]
    elif question.kind == "number":
        unit = UNIT.search(normalize("NFKC", header))
        figures = word.removesuffix(unit[0].strip(" ()[]").casefold()) if unit else word
        readings = [] if "," in figures else [figures]  # a comma could be either kind of mark
    elif question.kind == "one_of":
        alike = [
            each for each in question.choices if normalised(write_term(each)) == normalised(text)
        ]
        readings += alike if len(alike) == 1 and normalised(text) and text[0].isalpha() else []
        readings += [each for each in (cell.number, TRUTHS.get(word)) if each is not None]
    for reading in readings:
        with suppress(BadAnswer):
            return question.read(reading)
    if word in UNKNOWN:
        return None
    raise NotAnAnswer(f"{header} is {quote_cell(text)}, but the answer must be {question.wanted}")

"""Converting a column's cells to terms, all in the way that its type and its survey decide."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from kb.data.batches import Value
from kb.data.dates import DateStyle
from kb.data.faults import BadCell, atom, listed
from kb.data.grid import Cell, Given, Grid, Nested, Structure, Unreadable
from kb.data.names import folded
from kb.data.numbers import ENGLISH_UNITS, NumberStyle, in_range, read_numeral
from kb.data.options import ORDERS, TEXTS, Options, Type
from kb.data.survey import ERRORS, PLACEHOLDERS, Survey
from kb.terms import Compound, Term

REMEMBERED = 1 << 16  # distinct cells of a column, whose terms are not worked out again
NUMERIC = ("number", "integer", "decimal", "float")
TRUTHS = dict.fromkeys(("true", "yes", "y", "t", "1"), "true")
TRUTHS |= dict.fromkeys(("false", "no", "n", "f", "0"), "false")
NOUNS = {"integer": "a whole number", "date": "a date", "boolean": "true or false"}


@dataclass(frozen=True)
class Setting:
    """What holds for all the columns of a table. `marks` and `orders` are those seen in any."""

    grid: Grid
    options: Options
    marks: set[str]
    orders: set[str]


class Column(dict[str, Term | None]):
    """A converter, and its memory of the cells that it has met. An empty cell gives None."""

    def __init__(self, declared: Type | None, survey: Survey, setting: Setting) -> None:
        super().__init__()
        options, self._grid = setting.options, setting.grid
        self._words = {folded(word): word for word in declared} if type(declared) is tuple else {}
        self._is_lowered, self.is_verbatim = declared == "lowercase", declared == "verbatim"
        if isinstance(declared, tuple) or declared in TEXTS:
            declared = "text"
        self._declared, self._survey = declared, survey
        self.type = "date" if declared in ORDERS else declared or survey.kind(self._grid.is_typed)
        units = [unit for unit, _ in survey.units.most_common() if unit]
        self._is_exact = options.exact
        self.is_guessed = False  # that the comma of 1,200 separates thousands
        mark = options.decimal_mark or self._mark(setting, units)
        self._numbers = NumberStyle(mark, None if declared else (units or [""])[0])
        order = declared if declared in ORDERS else options.date_order or self._order(setting)
        numbering = self._grid.numbering if declared else None
        self._dates = DateStyle(order, options.years_from, numbering)
        self._is_regular = (
            self.type in ("number", "decimal")
            and survey.is_regular
            and survey.kinds.total() == survey.units.total()
            and len(survey.units) == 1
            and set(survey.marks) <= {mark}
            and bool(mark or not survey.ambiguous)
        )

    def _mark(self, setting: Setting, units: list[str]) -> str | None:
        survey = self._survey
        if survey.marks:
            return survey.marks.most_common(1)[0][0]
        if units and units[0] in ENGLISH_UNITS:
            return "."
        is_trusted = survey.ambiguous <= set(self._grid.trusted)
        if len(setting.marks) == 1 and not is_trusted:
            return next(iter(setting.marks))
        if is_trusted and "," not in setting.marks:
            self.is_guessed = self.type in NUMERIC and "," in survey.ambiguous and not setting.marks
            return "."
        return None

    def _order(self, setting: Setting) -> str | None:
        if seen := (+self._survey.orders).most_common(1):
            return seen[0][0]
        return next(iter(setting.orders)) if len(setting.orders) == 1 else None

    def convert(self, cells: list[Any]) -> Sequence[Value | None]:
        """Return the values of some cells. Raises BadCell, which `term` can then place."""
        if not self._grid.is_text:
            return [self[cell] if type(cell) is str else self.term(cell) for cell in cells]
        if self._is_regular:
            try:
                return self._regular(cells)
            except (ValueError, ArithmeticError):  # the file has changed since its survey
                pass
        elif self.type == "text" and not (self._words or self._is_lowered):
            joined = "\0".join(cells)
            is_normal = joined.isascii() or unicodedata.is_normalized("NFC", joined)
            if is_normal and (self._declared or not self._may_have_errors(joined)):
                return [cell or None for cell in cells] if "" in cells else cells
        return list(map(self.__getitem__, cells))

    @staticmethod
    def _may_have_errors(joined: str) -> bool:
        return ("#" in joined or "Err:" in joined) and ERRORS.search(joined) is not None

    def _regular(self, cells: list[str]) -> Sequence[Value | None]:
        mark, signs = self._numbers.mark or ".", self._survey.signs
        if signs - {"-"} - ({mark} & {"."}):
            joined = "\0".join(cells)
            for sign in signs - {"-", mark}:
                joined = joined.replace(sign, "")
            cells = joined.replace(mark, ".").split("\0")
        if "%" in signs:
            cells = [cell and f"{cell}e-2" for cell in cells]
        elif mark not in signs:
            return [int(cell) if cell else None for cell in cells]
        if self._is_exact:
            return [Decimal(cell) if cell else None for cell in cells]
        return [
            float(cell) if "." in cell or "e" in cell else int(cell) if cell else None
            for cell in cells
        ]

    def __missing__(self, cell: str) -> Term | None:
        if len(self) >= REMEMBERED:
            self.clear()
        term = self[cell] = self.term(cell) if cell else None
        return term

    def term(self, cell: Cell) -> Term:
        """Return the term for a cell that is not empty."""
        if isinstance(cell, Unreadable):
            remedy = f"{cell.remedy}, or leave the column out with {{}}"
            raise BadCell(f"is {cell.what}", remedy, "columns([COLUMN:skip])")
        term: Term | None
        if self._words:
            term = self._one_of(str(cell))
        elif isinstance(cell, Given):
            term = self._nested(cell.term) if self.type == "text" else None
        elif self.type == "text":
            term = self._text(cell)
        elif self.type == "date":
            term = self._dates.read(str(cell))
        elif self.type == "boolean":
            term = TRUTHS.get(str(cell).lower())
        else:
            term = self._number(cell)
        if term is None:
            raise self._misfit(str(cell))
        return term

    def _nested(self, value: Any) -> Any:
        """Return a term in which the numbers that JSON left as Decimals are terms too."""
        if isinstance(value, Decimal):
            return self._number(value)
        if isinstance(value, Structure):
            return Compound(value.name, tuple(map(self._nested, value.parts)))
        return list(map(self._nested, value)) if isinstance(value, Nested) else value

    def _one_of(self, text: str) -> str:
        if word := self._words.get(folded(text)):
            return word
        cause = f"is not one of {listed(map(atom, self._words.values()))}"
        remedy = "mend it, or add it to one_of([...]), or count it as empty with {}"
        raise BadCell(cause, remedy, f"blank([{atom(text)}])")

    def _text(self, cell: str | int | Decimal) -> Term | None:
        if isinstance(cell, str):
            is_error = not self._declared and ERRORS.fullmatch(cell)
            cell = cell.lower() if self._is_lowered else cell
            return None if is_error else unicodedata.normalize("NFC", cell)
        return self._number(cell) if self._grid.is_typed and not self._declared else str(cell)

    def _number(self, cell: str | int | Decimal) -> Term | None:
        if isinstance(cell, int) and self.type != "float":
            return cell
        if not isinstance(cell, str):
            number = Decimal(cell)
            is_whole = False
        elif numeral := read_numeral(cell):
            number = self._numbers.read(numeral)
            is_whole = not numeral.exponent and number.as_tuple().exponent == 0
        else:
            return None
        top, bottom = in_range(number).as_integer_ratio()
        if self.type == "integer":
            return top if bottom == 1 else None
        if self.type != "float" and (self._is_exact or is_whole):
            return top if bottom == 1 else Fraction(top, bottom)
        return float(number)

    def _misfit(self, text: str) -> BadCell:
        noun = NOUNS.get(self.type, "a number")
        cause = f"is not {noun}" + ("" if self._declared else " like the rest of its column")
        blank = f"blank([{atom(text)}])"
        if ERRORS.fullmatch(text):
            return BadCell(
                "is a spreadsheet's error", "mend it, or count it as empty with {}", blank
            )
        if PLACEHOLDERS.fullmatch(text):
            remedy = (
                "count it as empty with {}, or keep the column as text with columns([COLUMN:text])"
            )
            return BadCell(cause, remedy, blank)
        remedy = "mend it, or keep the column as text with {}, or list it in blank([...])"
        return BadCell(cause, remedy, "columns([COLUMN:text])")

"""Infer the type of a column, and convert its cells to terms.

A `ColumnProfile` gathers evidence in a first pass, and a `ColumnConverter` acts on it in a second.
Cells that differ only in their digits from 1 to 9 have one shape, and a column has few shapes, so
the profile classifies each shape once.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from kb.formats.batches import Value
from kb.formats.tables.dates import ORDER_PATTERNS, TWELVE_AM, DateStyle, date_kind
from kb.formats.tables.errors import BadCell, comma_list, quote_atom
from kb.formats.tables.grid import Cell, Grid, JsonCompound, JsonList, TermCell, UnreadableCell
from kb.formats.tables.numbers import (
    CODE,
    ENGLISH_UNITS,
    NumberStyle,
    Numeral,
    are_plain_integers,
    checked_range,
    read_numeral,
)
from kb.formats.tables.options import DATE_ORDERS, TEXT_TYPES, ColumnType, Options
from kb.support.lazy_patterns import lazy_pattern
from kb.support.name_normalising import fold_spelling
from kb.terms import Compound, Term

SHAPE = bytes.maketrans(b"23456789", b"11111111")
SURELY_TEXT = 2000  # words, and more of them than of all else, after which a column is text
SURE_ORDER = 100  # dates that allow only one order, after which no more are looked for
SPREADSHEET_ERRORS = lazy_pattern(
    r"#(?:N/A|NV|(?:DIV/0|VALUE|WERT|REF|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?|#{3,})|Err:5\d\d"
)
PLACEHOLDERS = lazy_pattern(
    r"[-–—?.*]+|[£$€] ?-|\\n|#?n[./]?a\.?|nan|nat|null|nil|none|missing|unknown|tb[acd]|<na>|"
    r"-?inf(?:inity)?|not (?:known|available|applicable|given)|\((?:blank|null|none)\)",
    re.IGNORECASE,
)
NOT_A_DIGIT = lazy_pattern("[^0-9]")
MAX_CACHED_CELLS = 1 << 16  # distinct cells of a column, whose terms are not worked out again
NUMERIC_TYPES = ("number", "integer", "decimal", "float")
BOOLEANS = dict.fromkeys(("true", "yes", "y", "t", "1"), "true")
BOOLEANS |= dict.fromkeys(("false", "no", "n", "f", "0"), "false")
TYPE_NOUNS = {"integer": "a whole number", "date": "a date", "boolean": "true or false"}


@lru_cache(1 << 14)
def classify_cell(text: str) -> tuple[str, Numeral | None]:
    """Return the kind of a cell that is not empty, and the number that it could be."""
    if numeral := read_numeral(text):
        return "code" if CODE.fullmatch(text) else "number", numeral
    if SPREADSHEET_ERRORS.fullmatch(text) or PLACEHOLDERS.fullmatch(text):
        return "placeholder", None
    if text.lower() in ("true", "false"):
        return "boolean", None
    return date_kind(text) or "word", None


class ColumnProfile:
    """What has been seen of one column. `kinds` counts its cells that are not empty."""

    def __init__(self, is_text: bool, is_declared: bool) -> None:
        self._is_text, self._is_declared = is_text, is_declared
        self.kinds: Counter[str] = Counter()
        self.marks: Counter[str] = Counter()  # of the numbers that allow only one decimal mark
        self.units: Counter[str] = Counter()
        self.orders: Counter[str] = Counter()
        self.ambiguous: set[str] = set()  # the marks in numbers such as 1,200
        self.signs: set[str] = set()  # all that its numbers have besides digits
        self.is_regular = is_text  # a number's value is plain once the other signs are deleted

    @property
    def is_settled(self) -> bool:
        """Whether the column is text, whatever cells may follow."""
        words = self.kinds["word"]
        return words > SURELY_TEXT and 2 * words > self.kinds.total() and not self._is_declared

    def add(self, cells: list[Any]) -> None:
        """Take a block of the column's cells into account."""
        if self.is_settled:
            return
        texts = cells if self._is_text else self._texts(cells)
        joined = "\0".join(texts)
        if are_plain_integers(joined):  # the commonest column
            self.kinds["number"] += len(texts)
            self.units[""] += len(texts)
            return
        if ":" in joined:  # midnight at 12:00 AM would have the shape of 11:00 AM
            joined = TWELVE_AM.sub("00", joined)
        shapes = joined.encode(errors="replace").translate(SHAPE).decode().split("\0")
        unordered = self.kinds["unordered"] + self.kinds["moment"]
        for shape, count in Counter(shapes).items():
            if shape:
                kind, numeral = classify_cell(shape)
                self.kinds[kind] += count
                if numeral:
                    self._add_number(shape, numeral, count)
        is_sure = max(self.orders.values(), default=0) >= SURE_ORDER
        if not is_sure and self.kinds["unordered"] + self.kinds["moment"] > unordered:
            lines = "\n".join(set(texts))
            for order, sign in ORDER_PATTERNS.items():
                self.orders[order] += len(sign.findall(lines))

    def _texts(self, cells: list[Any]) -> list[str]:
        """Count the cells that have a type of their own, and return the others."""
        types = Counter(map(type, cells))
        self.kinds["native"] += types[int] + types[Decimal]
        self.kinds["term"] += types[TermCell]
        return [cell for cell in cells if type(cell) is str] if str in types else []

    def _add_number(self, shape: str, numeral: Numeral, count: int) -> None:
        self.units[numeral.unit] += count
        self.signs.update(NOT_A_DIGIT.findall(shape))
        if len(numeral.marks) == 1:
            self.marks[numeral.marks] += count
        elif numeral.is_ambiguous:
            self.ambiguous.update(set(numeral.digits) & set(".,"))
        if numeral.exponent or shape[-1] in "-)" or (numeral.is_negative and "-" not in shape):
            self.is_regular = False

    def kind(self, is_typed: bool) -> str:
        """Return `number`, `date`, `boolean` or `text`. Cells that are not such are at fault."""
        kinds = self.kinds
        written = kinds["number"] - (self.units[""] if is_typed and not kinds["native"] else 0)
        found = {"number": kinds["native"] + written, "date": kinds["date"] + kinds["unordered"]}
        real = kinds.total() - kinds["placeholder"]
        if kinds["boolean"] == real > 0:
            return "boolean"
        kind = max(found, key=found.__getitem__)
        if kinds["term"] or kinds["code" if kind == "number" else "moment"] or found[kind] <= 0:
            return "text"
        return kind if found[kind] == real or (2 * found[kind] > real and not is_typed) else "text"


class TableContext(NamedTuple):
    """What holds for all the columns of a table. `marks` and `orders` are those seen in any."""

    grid: Grid
    options: Options
    marks: set[str]
    orders: set[str]


class ColumnConverter(dict[str, Term | None]):
    """Converts a column's cells, and caches the terms by their text. An empty cell gives None."""

    def __init__(
        self, declared: ColumnType | None, profile: ColumnProfile, context: TableContext
    ) -> None:
        super().__init__()
        options, self._grid = context.options, context.grid
        self._words = (
            {fold_spelling(word): word for word in declared} if type(declared) is tuple else {}
        )
        self._is_lowered, self.is_verbatim = declared == "lowercase", declared == "verbatim"
        if isinstance(declared, tuple) or declared in TEXT_TYPES:
            declared = "text"
        self._declared, self._profile = declared, profile
        self.type = (
            "date" if declared in DATE_ORDERS else declared or profile.kind(self._grid.is_typed)
        )
        units = [unit for unit, _ in profile.units.most_common() if unit]
        self._is_exact = options.exact
        self.is_guessed = False  # that the comma of 1,200 separates thousands
        mark = options.decimal_mark or self._decimal_mark(context, units)
        self._numbers = NumberStyle(mark, None if declared else (units or [""])[0])
        order = (
            declared if declared in DATE_ORDERS else options.date_order or self._date_order(context)
        )
        numbering = self._grid.numbering if declared else None
        self._dates = DateStyle(order, options.years_from, numbering)
        self._is_regular = (
            self.type in ("number", "decimal")
            and profile.is_regular
            and profile.kinds.total() == profile.units.total()
            and len(profile.units) == 1
            and set(profile.marks) <= {mark}
            and bool(mark or not profile.ambiguous)
        )

    def _decimal_mark(self, context: TableContext, units: list[str]) -> str | None:
        profile = self._profile
        if profile.marks:
            return profile.marks.most_common(1)[0][0]
        if units and units[0] in ENGLISH_UNITS:
            return "."
        is_trusted = profile.ambiguous <= set(self._grid.trusted)
        if len(context.marks) == 1 and not is_trusted:
            return next(iter(context.marks))
        if is_trusted and "," not in context.marks:
            self.is_guessed = (
                self.type in NUMERIC_TYPES and "," in profile.ambiguous and not context.marks
            )
            return "."
        return None

    def _date_order(self, context: TableContext) -> str | None:
        if seen := (+self._profile.orders).most_common(1):
            return seen[0][0]
        return next(iter(context.orders)) if len(context.orders) == 1 else None

    def convert(self, cells: list[Any]) -> Sequence[Value | None]:
        """Return the values of some cells. Raises BadCell, for which `term` can find the cell."""
        if not self._grid.is_text:
            return [self[cell] if type(cell) is str else self.term(cell) for cell in cells]
        if self._is_regular:
            try:
                return self._convert_regular(cells)
            except (ValueError, ArithmeticError):  # the file has changed since its profile
                pass
        elif self.type == "text" and not (self._words or self._is_lowered):
            joined = "\0".join(cells)
            is_normal = joined.isascii() or unicodedata.is_normalized("NFC", joined)
            if is_normal and (self._declared or not self._may_have_errors(joined)):
                return cells if all(cells) else [cell or None for cell in cells]
        return list(map(self.__getitem__, cells))

    @staticmethod
    def _may_have_errors(joined: str) -> bool:
        has_sign = "#" in joined or (":" in joined and "Err:" in joined)  # one character is quick
        return has_sign and SPREADSHEET_ERRORS.search(joined) is not None

    def _convert_regular(self, cells: list[str]) -> Sequence[Value | None]:
        """Convert numbers that are all written alike, by deleting their other signs at once."""
        mark, signs = self._numbers.mark or ".", self._profile.signs
        if signs - {"-"} - ({mark} & {"."}):
            joined = "\0".join(cells)
            for sign in signs - {"-", mark}:
                joined = joined.replace(sign, "")
            cells = joined.replace(mark, ".").split("\0")
        if "%" in signs:
            cells = [cell and f"{cell}e-2" for cell in cells]
        elif mark not in signs:
            if all(cells):
                return list(map(int, cells))
            return [int(cell) if cell else None for cell in cells]
        if self._is_exact:
            return [Decimal(cell) if cell else None for cell in cells]
        return [
            float(cell) if "." in cell or "e" in cell else int(cell) if cell else None
            for cell in cells
        ]

    def __missing__(self, cell: str) -> Term | None:
        if len(self) >= MAX_CACHED_CELLS:
            self.clear()
        term = self[cell] = self.term(cell) if cell else None
        return term

    def term(self, cell: Cell) -> Term:
        """Return the term for a cell that is not empty."""
        if isinstance(cell, UnreadableCell):
            remedy = f"{cell.remedy}, or leave the column out with {{}}"
            raise BadCell(f"is {cell.what}", remedy, "columns([COLUMN:skip])")
        term: Term | None
        if self._words:
            term = self._one_of(str(cell))
        elif isinstance(cell, TermCell):
            term = self._nested(cell.term) if self.type == "text" else None
        elif self.type == "text":
            term = self._text(cell)
        elif self.type == "date":
            term = self._dates.read(str(cell))
        elif self.type == "boolean":
            term = BOOLEANS.get(str(cell).lower())
        else:
            term = self._number(cell)
        if term is None:
            raise self._type_error(str(cell))
        return term

    def _nested(self, value: Any) -> Any:
        """Return a term in which the numbers that JSON left as Decimals are terms too."""
        if isinstance(value, Decimal):
            return self._number(value)
        if isinstance(value, JsonCompound):
            return Compound(value.name, tuple(map(self._nested, value.parts)))
        return list(map(self._nested, value)) if isinstance(value, JsonList) else value

    def _one_of(self, text: str) -> str:
        if word := self._words.get(fold_spelling(text)):
            return word
        cause = f"is not one of {comma_list(map(quote_atom, self._words.values()))}"
        remedy = "mend it, or add it to one_of([...]), or count it as empty with {}"
        raise BadCell(cause, remedy, f"blank([{quote_atom(text)}])")

    def _text(self, cell: str | int | Decimal) -> Term | None:
        if isinstance(cell, str):
            is_error = not self._declared and SPREADSHEET_ERRORS.fullmatch(cell)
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
        top, bottom = checked_range(number).as_integer_ratio()
        if self.type == "integer":
            return top if bottom == 1 else None
        if self.type != "float" and (self._is_exact or is_whole):
            return top if bottom == 1 else Fraction(top, bottom)
        return float(number)

    def _type_error(self, text: str) -> BadCell:
        noun = TYPE_NOUNS.get(self.type, "a number")
        cause = f"is not {noun}" + ("" if self._declared else " like the rest of its column")
        blank = f"blank([{quote_atom(text)}])"
        if SPREADSHEET_ERRORS.fullmatch(text):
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

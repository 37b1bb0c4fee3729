"""Finding out what a column holds.

Cells that differ only in their digits from 1 to 9 have one shape, and a column has few shapes, so
each is looked into once.
"""

import re
from collections import Counter
from decimal import Decimal
from functools import lru_cache
from typing import Any

from kb.data.dates import ORDER_SIGNS, TWELVE_AM, date_kind
from kb.data.grid import Given
from kb.data.numbers import CODE, Numeral, read_numeral

SHAPE = bytes.maketrans(b"23456789", b"11111111")
SURELY_TEXT = 2000  # words, and more of them than of all else, after which a column is text
SURE_ORDER = 100  # dates that allow only one order, after which no more are looked for
ERRORS = re.compile(
    r"#(?:N/A|NV|(?:DIV/0|VALUE|WERT|REF|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?|#{3,})|Err:5\d\d"
)
PLACEHOLDERS = re.compile(
    r"[-–—?.*]+|[£$€] ?-|\\n|#?n[./]?a\.?|nan|nat|null|nil|none|missing|unknown|tb[acd]|<na>|"
    r"-?inf(?:inity)?|not (?:known|available|applicable|given)|\((?:blank|null|none)\)",
    re.IGNORECASE,
)
NOT_A_DIGIT = re.compile("[^0-9]")


@lru_cache(1 << 14)
def classify(text: str) -> tuple[str, Numeral | None]:
    """Return the kind of a cell that is not empty, and the number that it could be."""
    if numeral := read_numeral(text):
        return "code" if CODE.fullmatch(text) else "number", numeral
    if ERRORS.fullmatch(text) or PLACEHOLDERS.fullmatch(text):
        return "placeholder", None
    if text.lower() in ("true", "false"):
        return "boolean", None
    return date_kind(text) or "word", None


class Survey:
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

    def add(self, cells: list[Any]) -> None:
        words = self.kinds["word"]
        if words > SURELY_TEXT and 2 * words > self.kinds.total() and not self._is_declared:
            return
        texts = cells if self._is_text else self._texts(cells)
        joined = "\0".join(texts)
        if ":" in joined:  # midnight at 12:00 AM would have the shape of 11:00 AM
            joined = TWELVE_AM.sub("00", joined)
        shapes = joined.encode(errors="replace").translate(SHAPE).decode().split("\0")
        unordered = self.kinds["unordered"] + self.kinds["moment"]
        for shape, count in Counter(shapes).items():
            if shape:
                kind, numeral = classify(shape)
                self.kinds[kind] += count
                if numeral:
                    self._note(shape, numeral, count)
        is_sure = max(self.orders.values(), default=0) >= SURE_ORDER
        if not is_sure and self.kinds["unordered"] + self.kinds["moment"] > unordered:
            lines = "\n".join(set(texts))
            for order, sign in ORDER_SIGNS.items():
                self.orders[order] += len(sign.findall(lines))

    def _texts(self, cells: list[Any]) -> list[str]:
        """Count the cells that have a type of their own, and return the others."""
        types = Counter(map(type, cells))
        self.kinds["native"] += types[int] + types[Decimal]
        self.kinds["term"] += types[Given]
        return [cell for cell in cells if type(cell) is str] if str in types else []

    def _note(self, shape: str, numeral: Numeral, count: int) -> None:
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

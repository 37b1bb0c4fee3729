"""Noticing a row that adds up others, which would double every sum."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from kb.data.grid import Block, Cell
from kb.data.numbers import read_numeral

TOTALS = (
    "total|totale|totaal|totaux|totalt|totals|subtotal|sum|summe|zwischensumme|gesamt|gesamtsumme"
    "|gesamtergebnis|summa|suma|somme|overall|razem|celkem|yhteensä|toplam|итого|всего|合計|合计|총계"
)
TOTAL = re.compile(rf"(?:grand )?(?:{TOTALS}) ?:?", re.IGNORECASE)
HAS_TOTAL = re.compile(rf"\b(?:{TOTALS})\b")
STEMS = ("tot", "sum", "gesamt", "overall", "razem", "celkem", "toplam")  # of those in ASCII
LABELLED_COLUMNS = 2  # the first so many may hold a total's label
FEWEST_TERMS = 3  # that a row without a label must add up


def labelled_total(block: Block) -> int | None:
    """Return the line of a row that has a word such as `Total`, and the sum of some rows above."""
    for labels in block.columns[:LABELLED_COLUMNS]:
        text = "\0".join(map(str, labels)).lower()
        if text.isascii() and not any(stem in text for stem in STEMS):
            continue
        start = 0
        for row, label in enumerate(labels):
            if HAS_TOTAL.search(str(label).lower()):
                if any(_ends_in_sum(cells[start : row + 1]) for cells in block.columns[1:]):
                    return block.lines[row]
                start = row
    return None


def _ends_in_sum(cells: Sequence[Cell]) -> bool:
    """Tell whether the last cell is the sum of all the numbers above it, which are several."""
    total, (above, count) = _number(cells[-1]), _sum(cells[:-1])
    return total == above and count > 1


def is_last_a_total(last: Block, blocks: Callable[[], Iterator[Block]]) -> bool:
    """Tell whether a table's last row is a total, given its last block and a way to read them all.

    It is if its first cell says so. It is too if each of its numbers is the sum of those above,
    and it has two of them, an empty cell or a label.
    """
    row = [cells[-1] for cells in last.columns]
    filled = [cell for cell in row if cell != ""]
    if len(filled) > 1 and TOTAL.fullmatch(str(filled[0])):
        return True
    totals = {place: value for place, cell in enumerate(row) if (value := _number(cell))}
    is_labelled = HAS_TOTAL.search(str(filled[0]).lower())
    if not totals or (len(totals) == 1 and len(filled) == len(row) and not is_labelled):
        return False
    # The whole table is read again only if the last rows leave that possible.
    may_be = all(_sum(last.columns[place][:-1])[0] <= total for place, total in totals.items())
    return may_be and all(_adds_up(total, place, blocks()) for place, total in totals.items())


def _adds_up(total: Decimal, place: int, blocks: Iterator[Block]) -> bool:
    sums, counts = zip(*(_sum(block.columns[place]) for block in blocks), strict=True)
    return bool(sum(sums) == 2 * total and sum(counts) > FEWEST_TERMS)


def _sum(cells: Sequence[Cell]) -> tuple[Decimal, int]:
    """Return the sum of the numbers among some cells, and how many of them are not zero."""
    numbers = [number for number in map(_number, cells) if number]
    return sum(numbers, Decimal(0)), len(numbers)


def _number(cell: Cell) -> Decimal | None:
    if isinstance(cell, int | Decimal):
        return Decimal(cell)
    numeral = read_numeral(cell) if isinstance(cell, str) else None
    return numeral.value(numeral.marks[0]) if numeral else None

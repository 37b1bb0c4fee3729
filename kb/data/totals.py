"""Noticing a last row that adds up the others, which would double every sum."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from kb.data.grid import Block, Cell
from kb.data.numbers import read_numeral

TOTAL = re.compile(
    r"(?:grand |sub-? ?)?(?:totals?|sum):?|totale|totaal|totaux|totalt|total général|summe|gesamt"
    r"(?:summe|ergebnis)?|summa|suma|somme|razem|celkem|yhteensä|toplam|итого|всего|合計|合计|총계",
    re.IGNORECASE,
)
FEWEST_TERMS = 3  # that a row without such a word must add up


def is_total(last: Block, blocks: Callable[[], Iterator[Block]]) -> bool:
    """Tell whether a table's last row is a total, given its last block and a way to read them all.

    It is if its first word says so. It is too if each of its numbers is the sum of those above,
    and it has two of them or an empty cell.
    """
    row = [cells[-1] for cells in last.columns]
    filled = [cell for cell in row if cell != ""]
    if len(filled) > 1 and TOTAL.fullmatch(str(filled[0]).rstrip(": ")):
        return True
    totals = {place: value for place, cell in enumerate(row) if (value := _number(cell))}
    if not totals or (len(totals) == 1 and len(filled) == len(row)):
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

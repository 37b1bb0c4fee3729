"""A table with named and typed columns, whose rows are converted as they are read.

A row of totals, which would double every sum, is refused.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import compress
from typing import Any

from kb.formats.tables.column_types import ColumnConverter, ColumnProfile, TableContext
from kb.formats.tables.errors import (
    BadCell,
    TableError,
    TableFault,
    comma_list,
    quote_atom,
    quote_cell,
)
from kb.formats.tables.grid import (
    MAX_COLUMNS,
    Block,
    Cell,
    Grid,
    Progress,
    ReadRequest,
    UnreadableCell,
    filter_rows,
)
from kb.formats.tables.numbers import are_plain_integers, may_have_numeral, read_numeral
from kb.formats.tables.options import TEXT_TYPES, ColumnReference, ColumnType
from kb.support.did_you_mean import did_you_mean
from kb.support.english import counted
from kb.support.lazy_patterns import lazy_pattern
from kb.support.name_normalising import snake_case

TOTAL_WORDS = (
    "total|totale|totaal|totaux|totalt|totals|subtotal|sum|summe|zwischensumme|gesamt|gesamtsumme"
    "|gesamtergebnis|summa|suma|somme|overall|razem|celkem|yhteensä|toplam|итого|всего|合計|合计|총계"
)
TOTAL = lazy_pattern(rf"(?:grand )?(?:{TOTAL_WORDS}) ?:?", re.IGNORECASE)
HAS_TOTAL = lazy_pattern(rf"\b(?:{TOTAL_WORDS})\b")
TOTAL_STEMS = ("tot", "sum", "gesamt", "overall", "razem", "celkem", "toplam")  # of those in ASCII
LABELLED_COLUMNS = 2  # the first so many may hold a total's label
MIN_SUMMANDS = 3  # that a row without a label must add up


class Table:
    """A grid whose columns have been named and profiled.

    `names` and `headers` are those of its columns. `blocks` gives its rows, with None for an
    empty cell, and raises TableError at a cell that does not suit its column.
    """

    def __init__(self, grid: Grid, request: ReadRequest) -> None:
        self.label, self.header_line, self.remarks = grid.label, grid.header_line, grid.remarks
        self._grid, self._options, self.is_typed = grid, request.options, grid.is_typed
        self._skipped, self._is_checked = request.skipped, False
        self._repeats: set[int] = set()  # the lines that repeat the header
        if len(grid.header) > MAX_COLUMNS:
            raise self.fail(grid.header_line, f"there are over {MAX_COLUMNS:,} columns")
        self._names = [snake_case(text) for text in grid.header]
        renamed = {self._position(column): name for column, name in self._options.rename}
        self._names = [renamed.get(position, name) for position, name in enumerate(self._names)]
        types: dict[int, ColumnType] = {**grid.types}
        types |= {self._position(column): said for column, said in self._options.columns}
        profiles = {
            position: ColumnProfile(grid.is_text, types.get(position, "text") not in TEXT_TYPES)
            for position in range(len(grid.header))
            if types.get(position) != "skip"
        }
        self._profile(profiles, request.progress)
        self._positions = [
            position
            for position, profile in profiles.items()
            if profile.kinds.total() or (grid.header[position] and position not in grid.spare)
        ]
        self.names = self._distinct_names()
        self.headers = [grid.header[position] for position in self._positions]
        self.optional = {n for n, at in enumerate(self._positions) if at in grid.optional}
        self.columns = self._converters(types, profiles)

    def fail(self, line: int, cause: str, remedy: str = "", option: str = "") -> TableError:
        return TableError(TableFault(self.label, max(line, 1), cause, remedy, option))

    def index(self, column: ColumnReference) -> int:
        """Return where a column that an option names stands in `names`."""
        position = self._position(column)
        if position not in self._positions:
            raise self.fail(self.header_line, f"the column {column} is both needed and left out")
        return self._positions.index(position)

    def _position(self, column: ColumnReference) -> int:
        """Return where a column that an option names stands in the grid, counting from 0."""
        header, text = self._grid.header, str(column)
        names = [name or f"column_{position}" for position, name in enumerate(self._names, 1)]
        for known, wanted in (
            (names, text),
            (header, text),
            ([*map(snake_case, header)], snake_case(text)),
        ):
            if wanted and wanted in known:
                return known.index(wanted)
        if isinstance(column, int) and column <= len(header):
            return column - 1
        hint = did_you_mean(text, {name: quote_atom(name) for name in names})
        columns = comma_list(map(quote_atom, names), 30) or "none"
        remedy = f"{hint} It has {columns}" if hint else f"it has {columns}"
        raise self.fail(self.header_line, f"there is no column {quote_atom(text)}", remedy)

    def _distinct_names(self) -> list[str]:
        positions: dict[str, int] = {}
        for position in self._positions:
            name = self._names[position] or f"column_{position + 1}"
            if (first := positions.setdefault(name, position)) != position:
                cause = f"columns {first + 1} and {position + 1} are both named {quote_atom(name)}"
                remedy = (
                    f"rename one with {{}}, or leave it out with columns([{position + 1}:skip])"
                )
                option = f"rename([{position + 1}:{quote_atom(f'{name}_2')}])"
                fault = TableFault(
                    self.label, self.header_line, cause, remedy, option, position + 1
                )
                raise TableError(fault)
        return list(positions)

    def _profile(self, profiles: dict[int, ColumnProfile], progress: Progress) -> None:
        """Make the first pass over the rows, as far as they can change a column's type."""
        for block in self._cells():
            for position, profile in profiles.items():
                profile.add(block.columns[position])
            progress(block.done)
            is_settled = bool(profiles) and all(each.is_settled for each in profiles.values())
            # With a key, a total must be found before its row is blamed for having none.
            if self._options.key is None and is_settled:
                break

    def _converters(
        self, types: dict[int, ColumnType], profiles: dict[int, ColumnProfile]
    ) -> list[ColumnConverter]:
        kinds = [(each, each.kind(self._grid.is_typed)) for each in profiles.values()]
        marks = {mark for each, kind in kinds if kind == "number" for mark in each.marks}
        orders = {order for each, kind in kinds if kind == "date" for order in +each.orders}
        context = TableContext(self._grid, self._options, marks, orders)
        if self._options.key is not None:  # among ids, 12b is no mistake
            position = self._position(self._options.key)
            if position in profiles and profiles[position].kinds["word"]:
                profiles[position].kinds["code"] = 1
        columns = [
            ColumnConverter(types.get(position), profiles[position], context)
            for position in self._positions
        ]
        if guessed := list(compress(self.names, (column.is_guessed for column in columns))):
            self.remarks.append(
                f"took the commas in {comma_list(guessed)} to separate thousands; "
                "decimal_mark(comma) says otherwise"
            )
        return columns

    def _cells(self) -> Iterator[Block]:
        """Yield the rows. The first pass that gets to the end refuses a row of totals."""
        last, count, total = None, 0, None
        may_have_total = not (self._is_checked or self._options.last_row or self._grid.is_typed)
        for last in self._filled_rows():
            count += len(last.lines)
            total = total or (_labelled_total(last, self._grid.is_text) if may_have_total else None)
            yield last
        if may_have_total and last and count > 1:
            end = last.lines[-1]
            if line := total or (end if _is_last_a_total(last, self._filled_rows) else None):
                remedy = "delete it, or end the table above it with {}, "
                remedy += f"or keep it with last_row({end})"
                raise self.fail(
                    line, "this row looks like a total", remedy, f"last_row({line - 1})"
                )
        for lines, what in ((self._skipped, "ragged row"), (self._repeats, "repeated header")):
            if lines and not self._is_checked:
                rows = comma_list(map(str, sorted(lines)), 5)
                self.remarks.append(f"left out {counted(len(lines), what)}: {rows}")
        self._is_checked = True

    def _filled_rows(self) -> Iterator[Block]:
        """Yield the rows that are neither blank nor the header again, with blank words emptied."""
        words, header = set(self._options.blank), self._grid.header
        named = next((position for position, text in enumerate(header) if text), None)
        is_repeatable = named is not None and len(header) > 1 and not self._grid.is_typed
        for block in self._grid.blocks():
            columns = block.columns
            if words:
                columns = [
                    ["" if str(cell) in words else cell for cell in each] for each in columns
                ]
            has_header = is_repeatable and header[named or 0] in columns[named or 0]
            if has_header or (not self._grid.is_typed and all(map(_count_empty, columns))):
                rows = list(zip(*columns, strict=True))
                kept = [row.count("") < len(row) for row in rows]
                for number, row in enumerate(rows if has_header else ()):
                    if list(row) == header:
                        kept[number] = False
                        self._repeats.add(block.lines[number])
                block = filter_rows(Block(columns, block.lines, block.done), kept)
                columns = block.columns
            if block.lines:
                yield replace(block, columns=columns)

    def blocks(self) -> Iterator[tuple[Block, list[int]]]:
        """Yield converted rows by column, with how many empty cells each column has."""
        for block in self._cells():
            cells = [block.columns[position] for position in self._positions]
            try:
                values: Any = [
                    one.convert(each) for one, each in zip(self.columns, cells, strict=True)
                ]
            except BadCell:
                raise TableError(*self._faults(cells, block.lines)) from None
            yield Block(values, block.lines, block.done), [*map(_count_empty, cells)]

    def _faults(self, cells: list[list[Any]], lines: Sequence[int]) -> Iterator[TableFault]:
        """Yield the first fault of each column."""
        for index, column in enumerate(self.columns):
            name = quote_atom(self.names[index])
            for cell, line in zip(cells[index], lines, strict=True):
                try:
                    if cell != "":
                        column.term(cell)
                except BadCell as bad:
                    which = (
                        "" if isinstance(cell, UnreadableCell) else f"is {quote_cell(cell)}, which "
                    )
                    remedy, option = (
                        each.replace("[COLUMN:", f"[{name}:") for each in (bad.remedy, bad.option)
                    )
                    position = self._positions[index] + 1
                    yield TableFault(
                        self.label, line, f"{name} {which}{bad.cause}", remedy, option, position
                    )
                    break


def _count_empty(cells: list[Any]) -> int:
    return 0 if all(cells) else cells.count("")  # `all` is several times faster than comparing


def _has_total_word(text: str) -> bool:
    """Tell what `HAS_TOTAL` would, faster: a pattern that starts with a word is quickly found."""
    if text.isascii() and not any(stem in text for stem in TOTAL_STEMS):
        return False
    return any(re.search(rf"{word}(?<!\w{word})\b", text) for word in TOTAL_WORDS.split("|"))


def _labelled_total(block: Block, is_text: bool) -> int | None:
    """Return the line of a row that has a word such as `Total`, and the sum of some rows above."""
    if is_text and not any(map(may_have_numeral, block.columns[1:])):
        return None
    for labels in block.columns[:LABELLED_COLUMNS]:
        text = "\0".join(labels if is_text else map(str, labels)).lower()
        if not _has_total_word(text):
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
    total, (above, count) = _cell_number(cells[-1]), _column_sum(cells[:-1])
    return total == above and count > 1


def _is_last_a_total(last: Block, blocks: Callable[[], Iterator[Block]]) -> bool:
    """Tell whether a table's last row is a total, given its last block and a way to read them all.

    It is if its first cell says so. It is too if each of its numbers is the sum of those above,
    and it has two of them, an empty cell or a label.
    """
    row = [cells[-1] for cells in last.columns]
    filled = [cell for cell in row if cell != ""]
    is_labelled = _has_total_word(str(filled[0]).lower())
    if is_labelled and len(filled) > 1 and TOTAL.fullmatch(str(filled[0])):
        return True
    totals = {position: value for position, cell in enumerate(row) if (value := _cell_number(cell))}
    if not totals or (len(totals) == 1 and len(filled) == len(row) and not is_labelled):
        return False
    # The whole table is read again only if the last rows leave that possible.
    may_be = all(
        _column_sum(last.columns[position][:-1])[0] <= total for position, total in totals.items()
    )
    return may_be and all(_adds_up(total, position, blocks()) for position, total in totals.items())


def _adds_up(total: Decimal, position: int, blocks: Iterator[Block]) -> bool:
    sums, counts = zip(*(_column_sum(block.columns[position]) for block in blocks), strict=True)
    return bool(sum(sums) == 2 * total and sum(counts) > MIN_SUMMANDS)


def _column_sum(cells: Sequence[Cell]) -> tuple[Decimal, int]:
    """Return the sum of the numbers among some cells, and how many of them are not zero."""
    texts = [cell for cell in cells if type(cell) is str]
    if len(texts) == len(cells) and are_plain_integers("\0".join(texts)):
        return Decimal(sum(map(int, texts))), len(texts) - texts.count("0")
    numbers = [number for number in map(_cell_number, cells) if number]
    return sum(numbers, Decimal(0)), len(numbers)


def _cell_number(cell: Cell) -> Decimal | None:
    if isinstance(cell, int | Decimal):
        return Decimal(cell)
    numeral = read_numeral(cell) if isinstance(cell, str) else None
    return numeral.value(numeral.marks[0]) if numeral else None

"""A table with named columns, whose rows are converted as they are read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

from kb.data.columns import Column, Setting
from kb.data.faults import BadCell, Fault, TableError, atom, listed, shown
from kb.data.grid import MOST_COLUMNS, Block, Grid, Request, Unreadable
from kb.data.names import name_of
from kb.data.options import Reference, Type
from kb.data.survey import Survey
from kb.data.totals import is_last_a_total, labelled_total
from kb.sources import data_form
from kb.wording import counted

Progress = Callable[[float], None]  # gets the share of a file that is done


def grids(request: Request) -> Iterator[Grid]:
    form = data_form(request.path)
    if form == ".xlsx":
        from kb.data import spreadsheet

        return spreadsheet.read_grids(request)
    if form == ".db":
        from kb.data import database

        return database.read_grids(request)
    if form in (".json", ".jsonl"):
        from kb.data import records

        return records.read_grids(request, by_line=form == ".jsonl")
    from kb.data import delimited

    return delimited.read_grids(request, "\t" if form == ".tsv" else ",")


class Table:
    """`names` and `headers` are those of its columns. `blocks` gives its rows, with None for an
    empty cell, and raises TableError at a cell that does not suit its column.
    """

    def __init__(self, grid: Grid, request: Request) -> None:
        self.label, self.header_line, self.remarks = grid.label, grid.header_line, grid.remarks
        self._grid, self._options, self.is_typed = grid, request.options, grid.is_typed
        self._repeats: set[int] = set()  # the lines that repeat the header
        if len(grid.header) > MOST_COLUMNS:
            raise self.fail(grid.header_line, f"there are over {MOST_COLUMNS:,} columns")
        self._names = [name_of(text) for text in grid.header]
        renamed = {self._place(column): name for column, name in self._options.rename}
        self._names = [renamed.get(place, name) for place, name in enumerate(self._names)]
        types: dict[int, Type] = {**grid.types}
        types |= {self._place(column): said for column, said in self._options.columns}
        surveys = {
            place: Survey(grid.is_text, place in types)
            for place in range(len(grid.header))
            if types.get(place) != "skip"
        }
        self._survey(surveys, request.progress)
        self._places = [
            place
            for place, survey in surveys.items()
            if survey.kinds.total() or (grid.header[place] and place not in grid.spare)
        ]
        self.names = self._distinct_names()
        self.headers = [grid.header[place] for place in self._places]
        self.columns = self._converters(types, surveys)
        for lines, what in ((request.skipped, "ragged row"), (self._repeats, "repeated header")):
            if lines:
                rows = listed(map(str, sorted(lines)), 5)
                self.remarks.append(f"left out {counted(len(lines), what)}: {rows}")

    def fail(self, line: int, cause: str, remedy: str = "", option: str = "") -> TableError:
        return TableError(Fault(self.label, max(line, 1), cause, remedy, option))

    def index(self, column: Reference) -> int:
        """Return where a column that an option names stands in `names`."""
        place = self._place(column)
        if place not in self._places:
            raise self.fail(self.header_line, f"the column {column} is both needed and left out")
        return self._places.index(place)

    def _place(self, column: Reference) -> int:
        header, text = self._grid.header, str(column)
        names = [name or f"column_{place}" for place, name in enumerate(self._names, 1)]
        for known, wanted in (
            (names, text),
            (header, text),
            ([*map(name_of, header)], name_of(text)),
        ):
            if wanted and wanted in known:
                return known.index(wanted)
        if isinstance(column, int) and column <= len(header):
            return column - 1
        from difflib import get_close_matches

        near = get_close_matches(text.lower(), names, 1)
        remedy = f"did you mean {atom(near[0])}? " if near else ""
        remedy += f"{'It' if near else 'it'} has {listed(map(atom, names), 30) or 'none'}"
        raise self.fail(self.header_line, f"there is no column {atom(text)}", remedy)

    def _distinct_names(self) -> list[str]:
        places: dict[str, int] = {}
        for place in self._places:
            name = self._names[place] or f"column_{place + 1}"
            if (first := places.setdefault(name, place)) != place:
                cause = f"columns {first + 1} and {place + 1} are both named {atom(name)}"
                remedy = f"rename one with {{}}, or leave it out with columns([{place + 1}:skip])"
                option = f"rename([{place + 1}:{atom(f'{name}_2')}])"
                fault = Fault(self.label, self.header_line, cause, remedy, option, place + 1)
                raise TableError(fault)
        return list(places)

    def _survey(self, surveys: dict[int, Survey], progress: Progress) -> None:
        last, count, total = None, 0, None
        may_have_total = not self._options.last_row and not self._grid.is_typed
        for last in self._cells():
            for place, survey in surveys.items():
                survey.add(last.columns[place])
            count += len(last.lines)
            total = total or (labelled_total(last) if may_have_total else None)
            progress(last.done)
        if may_have_total and last and count > 1:
            end = last.lines[-1]
            if line := total or (end if is_last_a_total(last, self._cells) else None):
                remedy = "delete it, or end the table above it with {}, "
                remedy += f"or keep it with last_row({end})"
                raise self.fail(
                    line, "this row looks like a total", remedy, f"last_row({line - 1})"
                )

    def _converters(self, types: dict[int, Type], surveys: dict[int, Survey]) -> list[Column]:
        kinds = [(each, each.kind(self._grid.is_typed)) for each in surveys.values()]
        marks = {mark for each, kind in kinds if kind == "number" for mark in each.marks}
        orders = {order for each, kind in kinds if kind == "date" for order in +each.orders}
        setting = Setting(self._grid, self._options, marks, orders)
        if self._options.key is not None:  # among ids, 12b is no mistake
            place = self._place(self._options.key)
            if place in surveys and surveys[place].kinds["word"]:
                surveys[place].kinds["code"] = 1
        columns = [Column(types.get(place), surveys[place], setting) for place in self._places]
        if guessed := list(compress(self.names, (column.is_guessed for column in columns))):
            self.remarks.append(
                f"took the commas in {listed(guessed)} to separate thousands; "
                "decimal_mark(comma) says otherwise"
            )
        return columns

    def _cells(self) -> Iterator[Block]:
        """Yield the rows that are neither blank nor the header again, with blank words emptied."""
        words, header = set(self._options.blank), self._grid.header
        named = next((place for place, text in enumerate(header) if text), None)
        is_repeatable = named is not None and len(header) > 1 and not self._grid.is_typed
        for block in self._grid.blocks():
            columns = block.columns
            if words:
                columns = [
                    ["" if str(cell) in words else cell for cell in each] for each in columns
                ]
            has_header = is_repeatable and header[named or 0] in columns[named or 0]
            if has_header or (not self._grid.is_typed and all("" in each for each in columns)):
                rows = list(zip(*columns, strict=True))
                kept = [row.count("") < len(row) for row in rows]
                for number, row in enumerate(rows if has_header else ()):
                    if list(row) == header:
                        kept[number] = False
                        self._repeats.add(block.lines[number])
                block = only(Block(columns, block.lines, block.done), kept)
                columns = block.columns
            if block.lines:
                yield replace(block, columns=columns)

    def blocks(self) -> Iterator[tuple[Block, list[int]]]:
        """Yield converted rows by column, with how many empty cells each column has."""
        for block in self._cells():
            cells = [block.columns[place] for place in self._places]
            try:
                values: Any = [
                    one.convert(each) for one, each in zip(self.columns, cells, strict=True)
                ]
            except BadCell:
                raise TableError(*self._faults(cells, block.lines)) from None
            yield Block(values, block.lines, block.done), [each.count("") for each in cells]

    def _faults(self, cells: list[list[Any]], lines: Sequence[int]) -> Iterator[Fault]:
        """Yield the first fault of each column."""
        for index, column in enumerate(self.columns):
            name = atom(self.names[index])
            for cell, line in zip(cells[index], lines, strict=True):
                try:
                    if cell != "":
                        column.term(cell)
                except BadCell as bad:
                    which = "" if isinstance(cell, Unreadable) else f"is {shown(cell)}, which "
                    remedy, option = (
                        each.replace("[COLUMN:", f"[{name}:") for each in (bad.remedy, bad.option)
                    )
                    place = self._places[index] + 1
                    yield Fault(
                        self.label, line, f"{name} {which}{bad.cause}", remedy, option, place
                    )
                    break


def only(block: Block, kept: Sequence[bool]) -> Block:
    """Return some of a block's rows."""
    columns = [list(compress(cells, kept)) for cells in block.columns]
    return Block(columns, list(compress(block.lines, kept)), block.done)

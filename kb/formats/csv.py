"""Read and write CSV and TSV.

The separator is found here, because `csv.Sniffer` fails on a file with a title or a comment.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, TextIO

from kb.data_values import csv_cell, csv_line, csv_template, unescape_formula
from kb.formats.relations import STANDARD_OPERATORS, Relation, spelled_as_decimal
from kb.formats.tables.errors import TableError, quote_atom
from kb.formats.tables.grid import Block, Grid, ReadRequest, block_from_rows
from kb.formats.tables.header_detection import SAMPLED_ROWS, Row, find_header
from kb.formats.tables.text_file import TextFile
from kb.numerals import write_number
from kb.sources import data_format
from kb.support.english import counted
from kb.support.lazy_patterns import lazy_pattern
from kb.terms import Term
from kb.writer import write_term

BLOCK_CHARACTERS = 1 << 16
SEPARATORS = "\t;,|"  # of two that fit as well, the one that is rarer in text comes first
SEP_LINE = lazy_pattern(r'"?sep=(.)"?\s*')  # Excel's own first line
MARKDOWN_FENCE = re.compile(r"```\w*\s*")
ROW_END = "\x01"
STRIPPABLE = "\t\v\f\x1a\x1c\x1d\x1e\x1f'"  # what `_strip_cells` takes off ASCII, besides spaces
INVISIBLE = "\ufeff\u200b\x1a"


def read_grids(request: ReadRequest) -> Iterator[Grid]:
    """Yield the one table of a file."""
    file = CsvFile(request, "\t" if data_format(request.path) == ".tsv" else ",")
    header = find_header(request.label, file.first_rows(), request.options.header)
    if not header.cells:
        raise request.fail(1, "the file is empty", "a table needs at least its header")
    yield Grid(
        request.label,
        header.cells,
        header.line,
        lambda: file.blocks(header.line, header.cells),
        is_text=True,
        trusted={",": ".,", ";": ""}.get(file.separator, "."),
        remarks=file.text.remarks + header.remarks,
    )


class CsvFile:
    """An open CSV file, with the separator that was given or detected."""

    def __init__(self, request: ReadRequest, usual_separator: str) -> None:
        self._request, self._options = request, request.options
        self.text = TextFile(request)
        self._quote = self._options.quote
        with self.text.opened() as file:
            lines = file.readlines(2 * BLOCK_CHARACTERS)
        if lines and MARKDOWN_FENCE.fullmatch(lines[0]) and self._options.header is None:
            raise request.fail(1, "the table has Markdown's ``` around it", "delete those lines")
        declared = SEP_LINE.fullmatch(lines[0]) if lines else None
        self._start = max((self._options.header or 1) - 1, bool(declared))  # lines to pass over
        self.separator = self._options.separator or (declared[1] if declared else "")
        if not self.separator:
            sample = lines[self._start : self._start + SAMPLED_ROWS] or lines
            fits = {each: self._score_separator(sample, each) for each in SEPARATORS}
            self.separator = (
                max(fits, key=fits.__getitem__) if any(fits.values()) else usual_separator
            )
        if self.separator == self._quote:
            raise request.fail(1, "the separator is also the quote", "add {}", "quote(none)")
        quote, separator = re.escape(self._quote), re.escape(self.separator)
        self._space_after_quote = lazy_pattern(rf"(?<={quote})[^\S\n{separator}]+(?={separator}|$)")
        self._strippable = set(STRIPPABLE) - {self.separator}
        edge = rf"[\n{separator}{quote}]"  # of a cell
        self._edge_space = lazy_pattern(rf" (?:{edge}|\Z|(?<={edge} )|(?<=\A ))")

    def _reader(self, lines: Any, separator: str, strict: bool = True) -> Any:
        quoting = csv.QUOTE_MINIMAL if self._quote else csv.QUOTE_NONE
        return csv.reader(
            lines,
            delimiter=separator,
            quotechar=self._quote or None,
            quoting=quoting,  # type: ignore[arg-type]
            skipinitialspace=True,
            strict=strict,
        )

    def _score_separator(self, lines: list[str], separator: str) -> int:
        """Score a separator by the rows that it cuts into the same number of cells. 0 is none."""
        try:
            widths = [len(row) for row in self._reader(lines, separator, strict=False) if any(row)]
        except (csv.Error, ValueError):
            return 0
        counts = Counter(width for width in widths if width > 1)
        if not counts:
            return 0
        usual = max(counts, key=lambda width: (counts[width], width))
        start = widths.index(usual)
        misfits = len(widths) - start - counts[usual]
        if widths[0] == 1 and (counts[usual] < 2 or misfits >= counts[usual]):
            return 0
        return max(1, 2 * (counts[usual] - misfits) + 3 * (widths[:2] == [usual, usual]))

    def first_rows(self) -> list[Row]:
        """Return the first rows that are not blank, among which the header is to be found."""
        rows: list[Row] = []
        with self.text.opened() as file:
            line = sum(1 for _ in islice(file, self._start))
            while len(rows) < SAMPLED_ROWS and (text := file.readline()):
                if self._options.last_row and line >= self._options.last_row:
                    break
                (cells,), _, after = self._parse([text], file, line)
                if any(cells := _strip_cells(cells)):
                    rows.append((line + 1, cells))
                line = after
        return rows

    def blocks(self, header_line: int, header: list[str]) -> Iterator[Block]:
        """Yield the rows below the header."""
        last = self._options.last_row
        with self.text.opened() as file:
            line = sum(1 for _ in islice(file, header_line - 1 if any(header) else header_line))
            if any(header):
                line = self._parse([file.readline()], file, line)[2]
            while (not last or line < last) and (text := file.read(BLOCK_CHARACTERS)):
                text = (text + file.readline()).removesuffix("\n")
                self.text.require_text(text, line + 1)
                count = text.count("\n") + 1
                is_cut = last and line + count > last
                if not is_cut and (columns := self._split_block(text, count, len(header))):
                    block = Block(columns, range(line + 1, line + count + 1), self.text.done)
                    is_stripped = self._is_stripped(text, len(header))
                    line += count
                else:
                    lines = [f"{each}\n" for each in text.split("\n")]
                    rows, starts, line = self._parse(lines, file, line, last and last - line)
                    block, is_stripped = self._block(rows, starts, header), False
                if not is_stripped:
                    block.columns = list(map(_strip_cells, block.columns))
                yield block

    def _is_stripped(self, text: str, width: int) -> bool:
        """Tell whether `_strip_cells` would surely leave the cells of these lines as they are."""
        if not text.isascii() or any(map(text.__contains__, self._strippable)):
            return False
        # Where rows have many spaces, stripping every cell is quicker than the search.
        if " " not in text:
            return True
        has_few_spaces = 2 * text.count(" ", 0, text.find("\n")) <= width
        return has_few_spaces and not self._edge_space.search(text)

    def _split_block(self, text: str, count: int, width: int) -> list[list[str]] | None:
        """Return the columns of some lines at one stroke, unless a row is ragged or spans lines.

        The lines are read as one row, in which a marker cell stands for each line end.
        """
        if ROW_END in text:
            return None
        separator = self.separator
        text = text.replace("\n", f"{separator}{ROW_END}{separator}")
        try:
            is_quoted = self._quote and self._quote in text
            cells = next(self._reader([text], separator)) if is_quoted else text.split(separator)
        except csv.Error:
            return None
        ends = cells[width :: width + 1]
        if len(cells) != count * (width + 1) - 1 or ends.count(ROW_END) != count - 1:
            return None
        return [cells[position :: width + 1] for position in range(width)]

    def _parse(
        self, lines: list[str], file: TextIO, line: int, most: int | None = None
    ) -> tuple[list[list[str]], list[int], int]:
        """Return the rows that start in `lines`, or in the first `most` of them.

        With them come the line of each, and the last line that was read.
        """
        rows: list[list[str]] = []
        starts, taken = [], 0
        source = chain(lines, iter(file.readline, ""))
        reader = self._reader(source, self.separator)
        while taken < min(len(lines), most or len(lines)):
            starts.append(line + taken + 1)
            try:
                rows.append(next(reader))
            except csv.Error as error:
                is_one_line = reader.line_num == taken + 1
                rows.append(
                    self._reparse_padded_row(
                        lines[taken] if is_one_line else '"', starts[-1], error
                    )
                )
            taken = reader.line_num
        return rows, starts, line + taken

    def _reparse_padded_row(self, text: str, line: int, error: csv.Error) -> list[str]:
        """Return a row whose only fault is spaces after a closing quote."""
        try:
            row: list[str] = next(
                self._reader([self._space_after_quote.sub("", text)], self.separator)
            )
            if text != '"':
                return row
        except csv.Error:
            pass
        cause = "a quote opens a cell here, but does not close at the end of it"
        if "limit" in str(error):
            cause = f"a cell has over {csv.field_size_limit():,} characters, or {cause}"
        remedy = "mend it, or take quotes as plain text with {}"
        raise self._request.fail(line, cause, remedy, "quote(none)")

    def _block(self, rows: list[list[str]], lines: list[int], header: list[str]) -> Block:
        """Return rows as a block, having fitted the ragged ones to the header."""
        width = len(header)
        if set(map(len, rows)) != {width}:
            named = max(
                (position for position, cell in enumerate(header, 1) if cell), default=width
            )
            fitted = [
                (line, row if len(row) == width else self._fit_row(row, line, width, named))
                for line, row in zip(lines, rows, strict=True)
            ]
            rows, lines = [row for _, row in fitted], [line for line, _ in fitted]
        return block_from_rows(rows, lines, self.text.done)

    def _fit_row(self, row: list[str], line: int, width: int, named: int) -> list[str]:
        """Return a row of another length than the header's as one that fits, maybe a blank one."""
        ragged, cells = self._options.ragged, _strip_cells(row)
        is_short = len(row) < named and any(cells)
        if any(cells[width:]) or (is_short and ragged != "pad"):
            if ragged != "skip":
                raise self._ragged_error(line, len(row), named)
            self._request.skipped.add(line)
            row = []
        return (row + [""] * width)[:width]

    def _ragged_error(self, line: int, count: int, width: int) -> TableError:
        cause = (
            f"this row has {counted(count, 'cell')}, but the table has {counted(width, 'column')}"
        )
        if count < width:
            remedy = "mend it, or take the missing cells as empty with {}"
            remedy += f", or end the table with last_row({line - 1})"
            return self._request.fail(line, cause, remedy, "ragged(pad)")
        remedy = f"put quotes round a cell that has {quote_atom(self.separator)} in it, "
        remedy += "or set header(Row) or separator(Character), or leave such rows out with {}"
        return self._request.fail(line, cause, remedy, "ragged(skip)")


def _strip_cells(cells: list[str]) -> list[str]:
    """Take off stray spaces, and the apostrophe that keeps text from being a formula."""
    joined = "".join(cells)
    if any(map(joined.__contains__, INVISIBLE)):
        cells = [cell.strip().strip(INVISIBLE) for cell in cells]
    if "\xa0" in joined:
        cells = [cell.replace("\xa0", " ") for cell in cells]
    cells = list(map(str.strip, cells))
    return list(map(unescape_formula, cells)) if "'" in joined else cells


def csv_lines(relation: Relation, delimiter: str) -> Iterator[str]:
    """Return a relation's header and rows, each with its line end."""
    show = partial(
        write_term, operators=STANDARD_OPERATORS, quoted=True, spacing=True, numeral=write_number
    )

    def cell(value: Term) -> str:
        return csv_cell(spelled_as_decimal(value), show)

    template = csv_template(relation.arity, delimiter, lambda row: cell)
    return chain([csv_line(delimiter)(relation.columns)], map(template.fill, relation.rows))

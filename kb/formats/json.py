"""Read and write JSON and JSON Lines. An object is a row, and its keys are the header."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from itertools import chain, islice, zip_longest
from typing import Any

from kb.data_values import is_blank, iso_date, json_template, to_json
from kb.formats.relations import Relation, spelled_as_decimal
from kb.formats.tables.column_types import classify_cell
from kb.formats.tables.errors import TableError, comma_list, quote_atom, quote_cell
from kb.formats.tables.grid import (
    MAX_COLUMNS,
    Block,
    Cell,
    Grid,
    JsonCompound,
    JsonList,
    ReadRequest,
    Spool,
    TermCell,
)
from kb.formats.tables.header_detection import SAMPLED_ROWS
from kb.formats.tables.text_file import TextFile
from kb.sources import MAX_SOURCE_BYTES, data_format
from kb.terms import Term

MAX_DEPTH = 100  # of arrays and objects within a row
ARRAY = re.compile(r"\s*\[\s*\{")  # which is JSON, whatever the file's name says
SPACE = re.compile(r"\s*")
Record = tuple[int, Any]  # a value, with its line
Tables = dict[str, Iterator[Record]]  # by their keys


class _BadRow(ValueError):
    """JSON that parses, but cannot be a row."""


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((again, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise _BadRow(f"an object has the key {quote_cell(again)} twice")
    return found


DECODER = json.JSONDecoder(
    object_pairs_hook=_object_without_repeats, parse_float=Decimal, parse_constant=str
)


def read_grids(request: ReadRequest) -> Iterator[Grid]:
    """Yield the tables of a file that the request asks for."""
    file = TextFile(request)
    with file.opened() as text:
        if data_format(request.path) == ".jsonl" and not ARRAY.match(file.start):
            lines = (
                JsonDocument(request, line, at) for at, line in enumerate(text, 1) if line.strip()
            )
            records = (record for line in lines for record in line.values())
            yield _grid(request, "", records, file)
            return
        if request.path.stat().st_size > MAX_SOURCE_BYTES:
            raise request.fail(1, "it is over 1 GiB", "save it as JSON Lines, which has no limit")
        document = JsonDocument(request, text.read(), 1)
    tables, others = document.tables()
    every = tables | others
    chosen = request.choose(list(every), "table", list(tables))
    for title in chosen:
        is_alone = list(tables) == [title]
        grid = _grid(request, "" if is_alone else title, every[title], document)
        if others and title == chosen[0] and title in tables and request.options.table is None:
            left = comma_list(map(quote_atom, others))
            grid.remarks.append(f"left out the members {left}; table(Name) reads one")
        yield grid


class JsonDocument:
    """JSON text, whose outer arrays and objects are walked here to learn each row's line."""

    def __init__(self, request: ReadRequest, text: str, line: int) -> None:
        self._request, self._text, self._first_line = request, text, line
        self._at = 0
        self._counted = 0, line  # an offset, and its line
        self.remarks: list[str] = []

    @property
    def done(self) -> float:
        return self._at / (len(self._text) or 1)

    def values(self) -> Iterator[Record]:
        """Yield the values that stand one after another."""
        while self._next():
            yield self._line(), self._value()

    def tables(self) -> tuple[Tables, Tables]:
        """Return the tables, and the other arrays and objects that stand beside them."""
        if not self._next():
            raise self._request.fail(1, "the file is empty", "an empty table is written []")
        if self._next() == "[":
            return {"": self._rows(self._at, is_all=True)}, {}
        start = self._at
        kinds = self._kinds() if self._next() == "{" else {}
        if not kinds or self._next():  # JSON Lines under another name
            self._at = start
            return {"": self.values()}, {}
        tables = {key: self._rows(at) for key, (at, kind) in kinds.items() if kind == "table"}
        if not tables and self._request.options.table is None:
            return {"": self._object_rows(start)}, {}
        readers = {"array": self._rows, "object": self._member_rows}
        others = {key: readers[kind](at) for key, (at, kind) in kinds.items() if kind in readers}
        return tables, others

    def _kinds(self) -> dict[str, tuple[int, str]]:
        """Pass over an object, and return the offset and the kind of each member."""
        return {key: (self._at, self._kind()) for key in self._members("}")}

    def _object_rows(self, start: int) -> Iterator[Record]:
        """Yield each member of an object of objects, or any other object whole."""
        self._at = start
        is_keyed = all(kind == "object" for _, kind in self._kinds().values())
        self._at = start
        if is_keyed:
            yield from self._numbered(
                (self._line(), {"key": key, **_rename_key_member(self._value())})
                for key in self._members("}")
            )
        else:
            yield self._line(), self._value()

    def _member_rows(self, start: int) -> Iterator[Record]:
        """Yield the rows of an inner object. One of plain values gives each with its key."""
        self._at = start
        if any(kind != "other" for _, kind in self._kinds().values()):
            yield from self._object_rows(start)
            return
        self._at = start
        yield from self._numbered(
            (self._line(), {"key": key, "value": self._value()}) for key in self._members("}")
        )

    def _kind(self) -> str:
        """Pass over a value, and return `table` for an array of objects, or its other kind."""
        if self._next() != "[":
            return "object" if isinstance(self._value(), dict) else "other"
        kinds = {type(self._value()) for _ in self._members("]")}
        return "table" if kinds - {type(None)} == {dict} else "array"

    def _rows(self, start: int, is_all: bool = False) -> Iterator[Record]:
        self._at = start
        yield from self._numbered((self._line(), self._value()) for _ in self._members("]"))
        if is_all and self._next():
            raise self._fault("there is more after the end of the array", self._at)

    def _numbered(self, rows: Iterator[Record]) -> Iterator[Record]:
        """Return rows as they are, or if the text is one line, cited by number in place of line."""
        if "\n" in self._text.strip():
            return rows
        return ((number, value) for number, (_, value) in enumerate(rows, 1))

    def _members(self, closing: str) -> Iterator[str]:
        """Stop at each value of an array or object, for the caller to read. Yield its key."""
        self._at += 1
        keys: set[str] = set()
        more = self._next() != closing
        while more:
            key = ""
            if closing == "}":
                if self._next() != '"':
                    raise self._fault("a key in double quotes is expected", self._at)
                if (key := self._value()) in keys:
                    raise self._fault(f"an object has the key {quote_cell(key)} twice", self._at)
                keys.add(key)
                self._expect(":")
            self._next()
            yield key
            if more := self._next() != closing:
                self._expect(",")
        self._at += 1

    def _next(self) -> str:
        """Pass over spaces, and return the character after them."""
        self._at = SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
        return self._text[self._at : self._at + 1]

    def _expect(self, mark: str) -> None:
        if self._next() != mark:
            cause = f"'{mark}' is expected" if self._next() else "it ends too soon"
            raise self._fault(f"this is not JSON: {cause}", self._at)
        self._at += 1

    def _value(self) -> Any:
        try:
            value, self._at = DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
            before, after = self._text[: error.pos].rstrip(), self._text[error.pos :]
            if after.startswith(("//", "/*", "#")):
                cause = "it cannot have comments"
            elif after.startswith("```"):
                cause = "it cannot have Markdown's ``` around it"
            elif before.endswith(",") and after.startswith(("]", "}")):
                cause = f"no comma may come before {after[0]}"
            raise self._fault(f"this is not JSON: {cause}", error.pos) from None
        except _BadRow as error:
            raise self._fault(str(error), self._at) from None
        except RecursionError:
            raise self._fault("this value is nested too deeply", self._at) from None
        except (ValueError, InvalidOperation):
            raise self._fault("a number here is out of range", self._at) from None
        return value

    def _line(self) -> int:
        offset, line = self._counted if self._counted[0] <= self._at else (0, self._first_line)
        self._counted = self._at, line + self._text.count("\n", offset, self._at)
        return self._counted[1]

    def _fault(self, cause: str, offset: int) -> TableError:
        self._at = min(offset, len(self._text.rstrip()))
        column = self._at - self._text.rfind("\n", 0, self._at)
        return self._request.fail(self._line(), cause, column=column)


def _rename_key_member(members: dict[str, Any]) -> dict[str, Any]:
    return {"own key" if key == "key" else key: value for key, value in members.items()}


def _grid(
    request: ReadRequest, title: str, records: Iterator[Record], source: TextFile | JsonDocument
) -> Grid:
    """Make a table of records, with a column for each path of keys that any of them has."""
    positions: dict[tuple[str, ...], int] = {}  # of each column, by the keys that lead to it

    def rows() -> Iterator[tuple[int, dict[int, Cell]]]:
        for number, (line, record) in enumerate(_as_objects(request, records)):
            try:
                members = _flatten(record, ())
                cells = {
                    positions.setdefault(path, len(positions)): _cell(value)
                    for path, value in members
                }
            except _BadRow as error:
                raise request.fail(line, str(error)) from None
            if len(positions) > MAX_COLUMNS:
                raise request.fail(line, f"the rows have over {MAX_COLUMNS:,} different keys")
            if number % 4096 == 0:
                request.progress(source.done)
            yield line, cells

    spool = Spool(request, rows())
    # A null where other rows have an object gives a column of its own, which is left unnamed.
    outer = {path[:length] for path in positions for length in range(1, len(path))}
    header = [_without_surrogates(" ".join(path)) for path in positions]

    def blocks() -> Iterator[Block]:
        for batch, done in spool:
            columns = [
                [cells.get(position, "") for _, cells in batch] for position in positions.values()
            ]
            yield Block(columns, [line for line, _ in batch], done)

    label = request.part_label(title) if title else request.label
    remarks = source.remarks.copy()
    spare = {position for path, position in positions.items() if path in outer}
    return Grid(label, header, 1, blocks, title, is_typed=True, spare=spare, remarks=remarks)


def _as_objects(request: ReadRequest, records: Iterator[Record]) -> Iterator[Record]:
    """Give names to the values of rows that are no objects. A `null` among objects is no row."""
    first = list(islice(records, SAMPLED_ROWS))
    names: dict[int, str] = {}
    if first and type(first[0][1]) is list:
        (line, top), below = first[0], [row for _, row in first[1:] if type(row) is list]
        if request.options.header is None and _may_be_header(top, below):
            remedy = "if it is, say so with {}, and otherwise with header(none)"
            raise request.fail(line, "this first row could be the header", remedy, "header(1)")
        if request.options.header:
            names, first = dict(enumerate(map(str, top), 1)), first[1:]
            if len(set(names.values())) < len(names):
                raise request.fail(line, "the header has a name twice", "mend it")
    has_objects = any(type(record) is dict for _, record in first)
    for line, record in chain(first, records):
        if type(record) is list:
            yield line, {names.get(at) or f"column {at}": each for at, each in enumerate(record, 1)}
        elif type(record) is dict:
            yield line, record
        elif record is not None or not has_objects:
            yield line, {"value": record}


def _may_be_header(top: list[Any], below: list[list[Any]]) -> bool:
    """Tell whether a row is all words, of which one stands above nothing but numbers or dates."""
    if not all(type(each) is str and each and classify_cell(each)[0] == "word" for each in top):
        return False
    columns = (
        [each for each in column if each not in (None, "")] for column in zip_longest(*below)
    )
    return any(
        column and all(type(each) is not str or classify_cell(each)[0] != "word" for each in column)
        for column in islice(columns, len(top))
    )


def _flatten(
    members: dict[str, Any], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield the values of an object and of those within it, each with its path of keys."""
    if len(path) > MAX_DEPTH:
        raise _BadRow("this value is nested too deeply")
    for key, value in members.items():
        if type(value) is dict and not _is_term(value):
            yield from _flatten(value, (*path, key))
        else:
            yield (*path, key), value


def _is_term(members: dict[str, Any]) -> bool:
    """Tell whether an object is a compound term, as Hornbook writes one."""
    match members:
        case {"functor": str(), "args": [_, *_]}:
            return len(members) == 2
    return False


def _cell(value: Any) -> Cell:
    if type(value) is str:
        return _without_surrogates(value).replace("\xa0", " ").strip()
    if type(value) in (list, dict):
        return TermCell(_nested(value, 0))
    if value is None or type(value) is bool:
        return "" if value is None else str(value).lower()
    number: int | Decimal = value
    return number


def _without_surrogates(text: str) -> str:
    """Replace any half of a surrogate pair, which JSON can spell but no file can hold."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def _nested(value: Any, depth: int) -> Any:
    """Convert an array or object within a cell. An object is a list of `Key-Value` pairs."""
    if depth > MAX_DEPTH:
        raise _BadRow("this value is nested too deeply")
    match value:
        case list():
            return JsonList(_nested(each, depth + 1) for each in value)
        case dict() if _is_term(value):
            return JsonCompound(
                _without_surrogates(value["functor"]), tuple(_nested(value["args"], depth + 1))
            )
        case dict():
            return JsonList(
                JsonCompound("-", (_without_surrogates(key), _nested(each, depth + 1)))
                for key, each in value.items()
            )
        case None | bool():
            return json.dumps(value)
    return _without_surrogates(value) if isinstance(value, str) else value


def json_objects(relation: Relation) -> Iterator[str]:
    """Return an object for each row, with no line end."""
    return map(json_template(relation.columns, _json_value).fill, relation.rows)


def _json_value(value: Term) -> object:
    return None if is_blank(value) else iso_date(value) or to_json(spelled_as_decimal(value))

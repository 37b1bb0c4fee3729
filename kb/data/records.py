"""JSON and JSON Lines. An object is a row, and its keys are the header."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

from kb.data.faults import TableError, shown
from kb.data.grid import MOST_COLUMNS, Block, Cell, Given, Grid, Nested, Request, Spool, Structure
from kb.data.text import TextFile
from kb.sources import MAX_SOURCE_BYTES

MOST_DEPTH = 100  # of arrays and objects within a row
ARRAY = re.compile(r"\s*\[\s*\{")  # which is JSON, whatever the file's name says
SPACE = re.compile(r"\s*")
Record = tuple[int, Any]  # a value, with its line


class _Refused(ValueError):
    """JSON that parses, but cannot be a row."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((again, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise _Refused(f"an object has the key {shown(again)} twice")
    return found


DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=Decimal, parse_constant=str)


def read_grids(request: Request, by_line: bool) -> Iterator[Grid]:
    file = TextFile(request)
    with file.opened() as text:
        if by_line and not ARRAY.match(file.start):
            lines = (Document(request, line, at) for at, line in enumerate(text, 1) if line.strip())
            records = (record for line in lines for record in line.values())
            yield _grid(request, "", records, file)
            return
        if request.path.stat().st_size > MAX_SOURCE_BYTES:
            raise request.fail(1, "it is over 1 GiB", "save it as JSON Lines, which has no limit")
        document = Document(request, text.read(), 1)
    tables = document.tables()
    for title in request.choose(list(tables), "table"):
        yield _grid(request, title if len(tables) > 1 else "", tables[title], document)


class Document:
    """JSON text, whose outer arrays and objects are walked here to learn each row's line."""

    def __init__(self, request: Request, text: str, line: int) -> None:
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

    def tables(self) -> dict[str, Iterator[Record]]:
        if not self._next():
            raise self._request.fail(1, "the file is empty", "an empty table is written []")
        if self._next() == "[":
            return {"": self._rows(self._at, is_all=True)}
        start = self._at
        kinds = {}  # of the outer object's members, each with its offset
        if self._next() == "{":
            for key in self._members("}"):
                kinds[key] = self._at, self._kind()
        if not kinds or self._next():  # JSON Lines under another name
            self._at = start
            return {"": self.values()}
        if tables := {key: self._rows(at) for key, (at, kind) in kinds.items() if kind == "table"}:
            return tables
        self._at = start
        if all(kind == "object" for _, kind in kinds.values()):
            rows = (
                (self._line(), {"key": key, **_object_without_key(self._value())})
                for key in self._members("}")
            )
            return {"": self._numbered(rows)}
        return {"": self.values()}

    def _kind(self) -> str:
        """Pass over a value, and return `table` for an array of objects, `object` or `other`."""
        if self._next() != "[":
            return "object" if isinstance(self._value(), dict) else "other"
        kinds = {type(self._value()) for _ in self._members("]")}
        return "table" if kinds == {dict} else "other"

    def _rows(self, start: int, is_all: bool = False) -> Iterator[Record]:
        self._at = start
        yield from self._numbered((self._line(), self._value()) for _ in self._members("]"))
        if is_all and self._next():
            raise self._fault("there is more after the end of the array", self._at)

    def _numbered(self, rows: Iterator[Record]) -> Iterator[Record]:
        """Where all is on one line, a row is cited by its number."""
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
                    raise self._fault(f"an object has the key {shown(key)} twice", self._at)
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
            elif before.endswith(",") and after.startswith(("]", "}")):
                cause = f"no comma may come before {after[0]}"
            raise self._fault(f"this is not JSON: {cause}", error.pos) from None
        except _Refused as error:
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


def _object_without_key(members: dict[str, Any]) -> dict[str, Any]:
    return {"own key" if key == "key" else key: value for key, value in members.items()}


def _grid(
    request: Request, title: str, records: Iterator[Record], source: TextFile | Document
) -> Grid:
    places: dict[tuple[str, ...], int] = {}  # of each column, by the keys that lead to it

    def rows() -> Iterator[tuple[int, dict[int, Cell]]]:
        for number, (line, record) in enumerate(records):
            if isinstance(record, list):
                record = {f"column {place}": value for place, value in enumerate(record, 1)}
            try:
                members = _flat(record if isinstance(record, dict) else {"value": record}, ())
                cells = {
                    places.setdefault(path, len(places)): _cell(value) for path, value in members
                }
            except _Refused as error:
                raise request.fail(line, str(error)) from None
            if len(places) > MOST_COLUMNS:
                raise request.fail(line, f"the rows have over {MOST_COLUMNS:,} different keys")
            if number % 4096 == 0:
                request.progress(source.done)
            yield line, cells

    spool = Spool(request, rows())
    # A null where other rows have an object gives a column of its own, which is left unnamed.
    outer = {path[:length] for path in places for length in range(1, len(path))}
    header = [_whole(" ".join(path)) for path in places]

    def blocks() -> Iterator[Block]:
        for batch, done in spool:
            columns = [[cells.get(place, "") for _, cells in batch] for place in places.values()]
            yield Block(columns, [line for line, _ in batch], done)

    label = request.part_label(title) if title else request.label
    spare = {place for path, place in places.items() if path in outer}
    return Grid(label, header, 1, blocks, title, is_typed=True, spare=spare, remarks=source.remarks)


def _flat(members: dict[str, Any], path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if len(path) > MOST_DEPTH:
        raise _Refused("this value is nested too deeply")
    for key, value in members.items():
        if type(value) is dict and not _is_term(value):
            yield from _flat(value, (*path, key))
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
        return _whole(value).replace("\xa0", " ").strip()
    if type(value) in (list, dict):
        return Given(_nested(value, 0))
    if value is None or type(value) is bool:
        return "" if value is None else str(value).lower()
    number: int | Decimal = value
    return number


def _whole(text: str) -> str:
    """Replace any half of a surrogate pair, which JSON can spell but no file can hold."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def _nested(value: Any, depth: int) -> Any:
    if depth > MOST_DEPTH:
        raise _Refused("this value is nested too deeply")
    match value:
        case list():
            return Nested(_nested(each, depth + 1) for each in value)
        case dict() if _is_term(value):
            return Structure(_whole(value["functor"]), tuple(_nested(value["args"], depth + 1)))
        case dict():
            return Nested(
                Structure("-", (_whole(key), _nested(each, depth + 1)))
                for key, each in value.items()
            )
        case None | bool():
            return json.dumps(value)
    return _whole(value) if isinstance(value, str) else value

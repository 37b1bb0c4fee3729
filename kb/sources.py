"""Find a source by its name, and open it: a rule file, a bundled rule set or a data file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import Any

from kb.errors import HornbookError, UsageError
from kb.support.decoding import best_encoding, decode, detect_encoding, is_utf8
from kb.support.did_you_mean import did_you_mean

DATA_FORMATS = {  # by suffix
    **{suffix: suffix for suffix in (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ged", ".db")},
    ".tab": ".tsv",
    ".xlsm": ".xlsx",
    ".ndjson": ".jsonl",
    ".sqlite": ".db",
    ".sqlite3": ".db",
    ".xls": ".xlsx",
    ".ods": ".xlsx",
}
RULE_SET_FOLDERS = ("family", "expert", "games")
RULE_SET_ALIASES = {"noughtsandcrosses": "tictactoe", "connect4": "connect_four"}
MAX_SOURCE_BYTES = 1 << 30
SNIFF_BYTES = 8192
DECLARED_ENCODING = rb"(?m)^:-\s*encoding\(\s*'?([\w-]+)'?\s*\)"
DETECTED_ENCODINGS = ("utf8", "text", "default")
SWI_ENCODINGS = {"iso_latin_1": "latin-1", "octet": "latin-1"}
SQLITE_HEADER = b"SQLite format 3\0"
BINARY_SIGNATURES = {
    b"%PDF-": "a PDF document",
    b"PK\x03\x04": "a zip archive or an office document",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "a gzip archive",
}


class MissingSource(HornbookError):
    """A source that cannot be found, or cannot be read as text."""


@dataclass(frozen=True)
class Source:
    """The text of a rule file. `label` is what citations call it."""

    label: str
    text: str = field(repr=False)
    path: Path | None = None
    bundled: bool = False


@dataclass(frozen=True)
class DataSource(Source):
    """A data file, which is read as it is loaded and so has no `text`.

    `stamp` changes when the file does. `name` and `options` are those of `load_facts`.
    """

    stamp: tuple[int, ...] = ()
    name: str | None = None
    options: Any = None  # the `Options` of load_facts, if it names the file

    @property
    def form(self) -> str:
        return data_format(self.path or Path())


SourceName = str | os.PathLike[str] | Source  # as a Python program gives it


def data_format(path: Path) -> str:
    """Return the usual suffix of a data file's format. One with any other name is CSV."""
    return DATA_FORMATS.get(path.suffix.lower(), ".csv")


def open_data(path: Path, label: str) -> DataSource:
    """Return a data file as it is now."""
    with reporting_read_errors(label):
        state = path.stat()
    stamp = [state.st_ino, state.st_size, state.st_mtime_ns]
    with suppress(OSError):  # SQLite may keep the latest changes beside the database
        log = os.stat(f"{path.resolve()}-wal")
        stamp += [log.st_size, log.st_mtime_ns] if log.st_size else []
    return DataSource(label, "", path.absolute(), stamp=tuple(stamp))


def reopen(source: Source) -> Source:
    """Return a source as its file is now."""
    if isinstance(source, DataSource) and source.path:
        return replace(source, stamp=open_data(source.path, source.label).stamp)
    if source.path and source.path.exists():
        return replace(source, text=_read(source.path, source.label))
    if source.path:
        raise MissingSource(_why_missing(source.label, source.path, []))
    return replace(source, text=open_source(source.label).text)


def open_source(
    name: str | os.PathLike[str], *, relative_to: Path | None = None, is_data: bool = False
) -> Source:
    """Return the file `name`, else `name.pl`, else the bundled rule set of that name.

    `relative_to` is the folder in which a relative name is looked for. With `is_data`, the file
    is a data file whatever its name.
    """
    if not isinstance(name, str | os.PathLike):
        raise UsageError(f"a source is a name or a path, not {name!r:.60}")
    given = os.fspath(name)
    if not given or "\0" in given:
        raise MissingSource(f"{given!r} is not a file name")
    folder = relative_to or Path()
    for label in (given,) if is_data else (given, f"{given}.pl"):
        path = folder / os.path.expanduser(label)
        if os.path.exists(path) and not os.path.isdir(path):
            if is_data or path.suffix.lower() in DATA_FORMATS:
                return open_data(path, label)
            return Source(label, _read(path, label), path.absolute())
    bundled = {} if is_data else rule_sets()
    games = {_letters(each): each for each, file in bundled.items() if file.startswith("games/")}
    meant = (games | RULE_SET_ALIASES).get(_letters(given), given)
    if meant in bundled:
        return bundled_source(bundled[meant])
    raise MissingSource(_why_missing(given, folder / os.path.expanduser(given), list(bundled)))


def bundled_source(relative: str) -> Source:
    """Return a file that ships with Hornbook, such as `chess/tactics.pl`."""
    path = rules_folder() / relative
    label = f"hornbook:{path.name}"
    return Source(label, _read(path, label), path, bundled=True)


def rules_folder() -> Path:
    """Return the folder of the bundled rule files."""
    # importlib.resources would give the same folder, for 10 ms more at every start.
    return Path(import_module("kb.rules").__path__[0])


def rule_sets() -> dict[str, str]:
    """Return the names of the bundled rule sets, each with its path for `bundled_source`."""
    root = rules_folder()
    return {
        file[:-3]: f"{folder}/{file}"
        for folder in RULE_SET_FOLDERS
        for file in sorted(_files_in(root / folder))
        if file.endswith(".pl")
    }


def _letters(name: str) -> str:
    """Return a game's name without what sets `tic-tac-toe` apart from `tictactoe`."""
    return re.sub(r"(?<=\w)[-_ ](?=\w)", "", name.lower())


def _read(path: Path, label: str) -> str:
    with reporting_read_errors(label), path.open("rb") as file:
        data = file.read(SNIFF_BYTES)
        _require_text(data, label)
        size = os.fstat(file.fileno()).st_size
        if size <= MAX_SOURCE_BYTES:
            data += file.read(MAX_SOURCE_BYTES)
    if max(size, len(data)) > MAX_SOURCE_BYTES:
        raise MissingSource(f"cannot read {label}: it is over {MAX_SOURCE_BYTES >> 30} GiB")
    return _rule_text(data, label)


def _rule_text(data: bytes, label: str) -> str:
    """Decode a rule file as its `:- encoding` says, and refuse what is plainly not Western."""
    if detect_encoding(data) != "utf-8" or data.isascii():
        return decode(data)
    declared = re.search(DECLARED_ENCODING, data) if b"encoding(" in data else None
    name = declared[1].decode() if declared else "utf8"
    if declared and name not in DETECTED_ENCODINGS:
        try:
            rest = data[declared.start() :].decode(SWI_ENCODINGS.get(name, name))
        except LookupError:
            raise MissingSource(f"cannot read {label}: there is no encoding {name}") from None
        except UnicodeError:
            raise MissingSource(f"cannot read {label}: it is not in {name}, as it says") from None
        return decode(data[: declared.start()] + rest.encode())
    if not is_utf8(data):
        _require_western(data, label)
    return decode(data)


def _require_western(data: bytes, label: str) -> None:
    """Refuse rules in another alphabet, which Windows-1252 would turn into nonsense."""
    lines = {
        number: line
        for number, line in enumerate(data.splitlines(), 1)
        if not (line.isascii() or is_utf8(line) or line.lstrip().startswith(b"%"))
    }
    if lines and best_encoding(b"\n".join(lines.values()), ("cp1252", "cp1251")) != "cp1252":
        raise MissingSource(
            f"cannot read {label}: line {min(lines)} is neither UTF-8 nor Windows-1252; save the "
            "file as UTF-8, or start it with a line such as :- encoding(cp1251)."
        )


def _require_text(start: bytes, label: str) -> None:
    for signature, kind in BINARY_SIGNATURES.items():
        if start.startswith(signature):
            raise MissingSource(f"cannot read {label}: it is {kind}; save the rules as plain text")
    before, zero, _ = decode(start).partition("\0")
    if zero:
        line = before.count("\n") + 1
        cause = f"line {line} has a NUL character, so it is a binary file or damaged text"
        raise MissingSource(f"cannot read {label}: {cause}")


def _files_in(folder: Path) -> list[str]:
    try:
        return [entry.name for entry in os.scandir(folder) if entry.is_file()]
    except OSError:
        return []


def _why_missing(given: str, path: Path, bundled: list[str]) -> str:
    if os.path.isdir(path):
        return f"cannot read {given}: it is a folder; name the rule files in it"
    if not os.path.isdir(path.parent):
        return f"cannot find {given}: there is no folder {path.parent}"
    if not os.access(path.parent, os.X_OK):
        return f"cannot read {given}: permission denied for the folder {path.parent}"
    folder = os.path.dirname(given)
    known = {} if folder else {name: name for name in bundled}
    for file in _files_in(path.parent):
        known[file.lower()] = known[file.lower().removesuffix(".pl")] = os.path.join(folder, file)
    hint = did_you_mean(path.name.lower().removesuffix(".pl"), known, 3, 0.7, prefix="; ")
    kind = "file" if folder or path.suffix or not bundled else "file or bundled rule set"
    return f"cannot find {given}: no such {kind}{hint}"


@contextmanager
def reporting_read_errors(label: str) -> Iterator[None]:
    """Turn a failure to read a file into an error that names it."""
    try:
        yield
    except OSError as error:
        raise MissingSource(f"cannot read {label}: {(error.strerror or '').lower()}") from error

"""Where an export goes: standard output, a file, a database or a folder of files."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from inference import Engine
from inference.error_messages import indicator_text
from kb import formats
from kb.atomic_files import draft_beside, replacing
from kb.clauses import Key
from kb.errors import HornbookError
from kb.formats.relations import Relation, distinct_names, table_names
from repl import streams
from repl.destination import is_replaceable, refuse_source
from repl.rows import json_line

ENDINGS = {".pl": "prolog", ".csv": "csv", ".tsv": "tsv", ".jsonl": "json", ".json": "json"}
ENDINGS |= dict.fromkeys((".db", ".sqlite", ".sqlite3"), "sqlite")
ONE_TABLE = {"csv": ".csv", "tsv": ".tsv", "json": ".jsonl"}  # with their endings in a folder
LONGEST_NAME = 50  # characters of a file's, so that it fits on any disk


@dataclass(frozen=True)
class Target:
    form: str
    path: str | None
    is_folder: bool = False

    @classmethod
    def choose(cls, form: str | None, path: str | None) -> "Target":
        """Settle the format, and refuse what is bound to fail before any work is done."""
        if path is None or path == "-":
            if form == "sqlite":
                raise HornbookError("a database cannot go to standard output: add -o FILE.db")
            streams.write_utf8()
            return cls(form or "prolog", None)
        is_folder = os.path.isdir(path) or path.endswith(("/", os.sep))
        form = form or ("csv" if is_folder else ENDINGS.get(Path(path).suffix.lower()))
        if not path or (is_folder and form not in ONE_TABLE):
            raise HornbookError(f"cannot write {path!r}: -o needs the name of a file")
        if form is None:
            raise HornbookError(
                f"cannot tell the format of {path}: end it in one of {', '.join(ENDINGS)}, "
                "or in / for a folder, or give --format"
            )
        if not Path(path).parent.is_dir():
            raise HornbookError(f"cannot write {path}: there is no folder {Path(path).parent}")
        if is_folder and Path(path).exists() and not Path(path).is_dir():
            raise HornbookError(f"cannot write into {path}: it is not a folder")
        if form == "sqlite":
            from kb.formats.sqlite import check_database

            check_database(path)
        return cls(form, path, is_folder)

    @property
    def is_tabular(self) -> bool:
        return self.form != "prolog"

    def check(self, keys: Sequence[Key]) -> None:
        """Refuse predicates that do not fit."""
        if not keys:
            raise HornbookError("the sources define nothing that can be exported")
        for key in keys:
            if self.is_tabular and not key[1]:
                raise HornbookError(
                    f"{indicator_text(key)} has no arguments to make columns of; "
                    "a rule file can hold it"
                )
        if len(keys) > 1 and self.form in ONE_TABLE and not self.is_folder:
            some = ", ".join([*map(indicator_text, keys[:3]), *["..."] * (len(keys) > 3)])
            raise HornbookError(
                f"{self.form.upper()} holds one predicate, and these are {len(keys):,}: {some}; "
                "choose one, or write a file for each with -o FOLDER/"
            )

    def spare_sources(self, engine: Engine) -> None:
        if self.path is not None:
            refuse_source(engine, self.path)

    def write(self, relations: Sequence[Relation], engine: Engine) -> list[str]:
        """Write everything or nothing, and return notes on what would not load back the same."""
        self.spare_sources(engine)  # the rules may have loaded more
        names = table_names(relations)
        if self.form == "sqlite":
            from kb.formats.sqlite import write_database

            assert self.path is not None
            write_database(self.path, relations)
        elif self.is_folder:
            names = distinct_names(map(_file_name, names))
            self._fill_folder(relations, names, engine)
        else:
            exact = engine.runtime.db.is_exact
            is_table = self.form in ONE_TABLE
            lines = (
                self._lines(relations[0])
                if is_table
                else formats.prolog_lines(relations, exact=exact)
            )
            if self.path is None:
                sys.stdout.writelines(lines)
            else:
                _write_files({self.path: lines})
        return list(self._notes(relations, names))

    def _fill_folder(self, relations: Sequence[Relation], names: list[str], engine: Engine) -> None:
        assert self.path is not None
        paths = [os.path.join(self.path, name + ONE_TABLE[self.form]) for name in names]
        for path in paths:
            refuse_source(engine, path)
        is_new = not os.path.isdir(self.path)
        os.makedirs(self.path, exist_ok=True)
        try:
            _write_files(dict(zip(paths, map(self._lines, relations), strict=True)))
        except BaseException:
            if is_new:
                with suppress(OSError):
                    os.rmdir(self.path)
            raise

    def _lines(self, relation: Relation) -> Iterable[str]:
        if self.form != "json":
            return formats.csv_lines(relation, "," if self.form == "csv" else "\t")
        objects = formats.json_objects(relation, json_line)
        if self.is_folder or not (self.path or "").lower().endswith(".json"):
            return (f"{each}\n" for each in objects)
        members = (f"{',' * bool(number)}\n{each}" for number, each in enumerate(objects))
        return chain("[", members, ["\n]\n"])

    def _notes(self, relations: Sequence[Relation], names: list[str]) -> Iterator[str]:
        for relation, name in zip(relations, names, strict=True):
            if name != relation.name and (self.is_folder or self.form == "sqlite"):
                yield f"note: {relation.indicator} is written as {name}"
            if self.form in ONE_TABLE and (
                columns := formats.inexact_columns(relation, is_typed=self.form == "json")
            ):
                yield (
                    f"note: {', '.join(columns)} of {relation.indicator} may load back as other "
                    f"values, since {self.form.upper()} lacks their types; "
                    "SQLite and rule files keep them"
                )


def _file_name(name: str) -> str:
    """Return a name that stays in its folder, and is neither hidden nor an option."""
    return re.sub(r"\W", "_", name)[:LONGEST_NAME] or "_"


def _write_files(contents: dict[str, Iterable[str]]) -> None:
    """Write every file beside its place before any takes that place."""
    with ExitStack() as drafts:
        for path, lines in contents.items():
            try:
                target = Path(os.path.realpath(path))
                file: BinaryIO = drafts.enter_context(
                    replacing(target, draft_beside(target))
                    if is_replaceable(path)
                    else open(path, "wb")  # noqa: SIM115
                )
                file.writelines(line.encode(errors="backslashreplace") for line in lines)
                file.flush()
            except OSError as error:
                raise OSError(error.errno, error.strerror, path) from error

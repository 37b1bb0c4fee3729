"""Find the file that a name in `consult/1` or `load_facts/2` means."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from inference.errors import domain_error, existence_error, permission_error
from inference.runtime.argument_checks import need_bound
from kb.clauses import operands
from kb.sources import (
    DataSource,
    MissingSource,
    Source,
    bundled_source,
    open_data,
    open_source,
    reopen,
    rules_folder,
)
from kb.terms import String, Term


def find_source(
    spec: Term, reading: Source | None, working: str, allowed: list[Source] | None, is_data: bool
) -> Source:
    """Return the source that a file specification names.

    It is looked for beside the source that is being read, and then in the working folder. A safe
    engine passes the `allowed` sources, and then no other is found.
    """
    pieces = [need_bound(piece) for piece in operands(spec, "/")]
    if not all(isinstance(piece, str | String) for piece in pieces):
        raise domain_error("source_sink", spec)
    name = "/".join(piece.text if isinstance(piece, String) else str(piece) for piece in pieces)
    if reading and reading.bundled and reading.path:
        part = reading.path.parent / (name if is_data else f"{name}.pl")
        if part.is_file() and is_data:
            return replace(open_data(part, f"hornbook:{part.name}"), bundled=True)
        if part.is_file():
            return bundled_source(os.path.relpath(part, rules_folder()))
    folders = [reading.path.parent] if reading and reading.path else []
    if allowed is not None:
        if source := _among(allowed, name, folders):
            return source
        error = permission_error("open", "source_sink", spec)
        error.remedy = "in safe mode, give it as a source too" if is_data else ""
        raise error
    for folder in folders:
        try:
            source = open_source(name, relative_to=folder, is_data=is_data)
        except MissingSource:
            continue
        if source.bundled or not reading:
            return source
        beside = Path(reading.label).expanduser().parent / os.path.expanduser(source.label)
        return replace(source, label=os.path.normpath(beside))
    try:
        return open_source(name, relative_to=Path(working) if working else None, is_data=is_data)
    except MissingSource as missing:
        error = existence_error("source_sink", spec)
        error.remedy = str(missing).partition("; ")[2]
        if str(missing).startswith("cannot read"):
            error = permission_error("open", "source_sink", spec)
            error.remedy = str(missing)
        raise error from None


def _among(allowed: list[Source], name: str, folders: list[Path]) -> Source | None:
    for folder in (*folders, Path()) if "\0" not in name else ():
        for source in allowed:
            is_plain_data = isinstance(source, DataSource) and not table_name(source)
            if is_plain_data and real_name(source) == os.path.realpath(folder / name):
                return reopen(source)
    named = (each for each in allowed if name in (each.label, each.label.removesuffix(".pl")))
    return next(named, None)


def identity(source: Source) -> str:
    """Return a source's unique key: its file, and its table, since a file may hold several."""
    name = table_name(source)
    return f"{real_name(source)}\0{name}" if name else real_name(source)


def real_name(source: Source) -> str:
    return os.path.realpath(source.path) if source.path else source.label


def table_name(source: Source) -> str:
    if isinstance(source, DataSource) and source.options:
        return f"{source.name}\0{source.options.table}"
    return ""


def is_named_in(source: Source, texts: list[str], *, or_given: bool = True) -> bool:
    """Tell whether a data file looks to be one that these rule files load."""
    if not isinstance(source, DataSource) or not source.path or source.options:
        return False
    name = rf"(?:\S*/|['\"]){re.escape(source.path.name)}" + r"|given\(" * or_given
    return any(map(re.compile(rf"load_facts\(\s*(?:{name})").search, texts))


def given_table(sources: Sequence[Source]) -> DataSource | None:
    """Return the one table among some sources that none of the rule files among them names."""
    texts = [source.text for source in sources]
    tables = [
        source
        for source in sources
        if isinstance(source, DataSource)
        and source.form != ".ged"
        and not (source.options or is_named_in(source, texts, or_given=False))
    ]
    if tables[1:]:
        error = domain_error("single_table", [table.label for table in tables])
        error.remedy = "these rules read the table that is given with them, so give only one"
        raise error
    return tables[0] if tables else None

"""Export all the answers of predicates, derived ones too: `hornbook export`.

`export_predicates` finds the answers, and its `Export` writes them, all or nothing, to a stream, a
file, a database or a folder. The formats themselves are in `kb.formats`.
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, BinaryIO

from inference.error_messages import indicator_text
from inference.errors import PrologError, refusing_halt
from inference.kernel.constants.layout import Clause, Origin, Shape
from inference.program import catalogue
from inference.program.python_values import plain_value
from inference.program.uncertain_clauses import blanks_in
from inference.program.unknowns import Cause
from inference.runtime.distinct_answers import AnswerRows, distinct_answers
from inference.runtime.runtime import Runtime
from inference.runtime.undecided import UndecidedAnswer, undecided_in_words
from inference.runtime.unknown_predicates import near_own_names
from kb import formats
from kb.clauses import Key
from kb.doc_comments import Doc
from kb.errors import HornbookError, UsageError
from kb.formats.relations import Relation, distinct_names, table_names
from kb.support.atomic_files import draft_beside, is_replaceable, replacing
from kb.support.english import counted
from kb.terms import Compound, Term, Var, variables
from kb.writer import letter_names, show, write_term

EVERYTHING = "all"
FAMILY_HELPERS = "kin_"  # the prefix of the predicates that the bundled family rules use inside
NAMED = re.compile(r"(?:'((?:[^']|'')*)'|([^\s,/']+))(?:\s*/\s*(\d+))?[\s,]*")
EXPORT_FORMATS = ("prolog", "sqlite", "csv", "tsv", "json")
ENDINGS = {".pl": "prolog", ".csv": "csv", ".tsv": "tsv", ".jsonl": "json", ".json": "json"}
ENDINGS |= dict.fromkeys((".db", ".sqlite", ".sqlite3"), "sqlite")
ONE_TABLE = {"csv": ".csv", "tsv": ".tsv", "json": ".jsonl"}  # with their endings in a folder
LONGEST_NAME = 50  # characters of a file's name, so that it fits on any disk
BLOCK_LINES = 256  # that are written together
NO_COLUMNS = "has no arguments to make columns of"


class NotEnumerable(HornbookError):
    """A predicate has no finite table of answers. The text says why."""


@dataclass(frozen=True)
class ExportTarget:
    """Where an export goes: a format, and a file or a folder. With no `path`, it is a stream."""

    format: str
    path: str | None
    is_folder: bool = False

    @classmethod
    def choose(cls, format: str | None, path: str | None) -> "ExportTarget":
        """Settle the format, and refuse what is bound to fail before any work is done."""
        if format not in (None, *EXPORT_FORMATS):
            raise UsageError(f"the formats are {', '.join(EXPORT_FORMATS)}, not {format!r:.60}")
        if path is None:
            if format == "sqlite":
                raise UsageError("a database cannot go to a stream, only to a file")
            return cls(format or "prolog", None)
        require_folder_of(path)
        is_folder = os.path.isdir(path) or path.endswith(("/", os.sep))
        format = format or ("csv" if is_folder else ENDINGS.get(Path(path).suffix.lower()))
        if is_folder and format not in ONE_TABLE:
            raise UsageError(f"cannot write {path!r}: this format needs the name of a file")
        if format is None:
            raise UsageError(
                f"cannot tell the format of {path}: end it in one of {', '.join(ENDINGS)}, "
                "or in / for a folder, or give the `format` option"
            )
        if is_folder and Path(path).exists() and not Path(path).is_dir():
            raise UsageError(f"cannot write into {path}: it is not a folder")
        if format == "sqlite":
            formats.check_database(path)
        return cls(format, path, is_folder)

    def holds(self, arity: int) -> bool:
        """Tell whether the format can hold a predicate of this arity. Only a rule file takes 0."""
        return arity > 0 or self.format == "prolog"

    def check(self, keys: Sequence[Key]) -> None:
        """Refuse predicates that do not fit."""
        if not keys:
            raise UsageError("the sources define nothing that can be exported")
        for key in keys:
            if not self.holds(key[1]):
                raise UsageError(f"{indicator_text(key)} {NO_COLUMNS}; a rule file can hold it")
        if len(keys) > 1 and self.format in ONE_TABLE and not self.is_folder:
            some = ", ".join([*map(indicator_text, keys[:3]), *["..."] * (len(keys) > 3)])
            raise UsageError(
                f"{self.format.upper()} holds one predicate, and these are {len(keys):,}: {some}; "
                "choose one, or write a file for each into a folder, whose name ends in /"
            )


class ExportedRelation:
    """The answers of one predicate as a table, with the values that `Engine.ask` would give.

    A fact's unknown value is None. `undecided` has the answers that unknown cells have kept out.
    """

    def __init__(self, relation: Relation, undecided: Sequence[UndecidedAnswer]) -> None:
        self._relation, self.undecided = relation, undecided
        self.name, self.arity, self.indicator = relation.name, relation.arity, relation.indicator
        self.columns = list(relation.columns)
        self.row_count = len(relation.rows)

    @cached_property
    def rows(self) -> list[tuple[Any, ...]]:
        rows = [tuple(map(plain_value, row)) for row in self._relation.rows]
        for place in self._relation.uncertain:
            unknown = self._relation.unknown_in(place)
            rows[place] = tuple(None if n in unknown else x for n, x in enumerate(rows[place]))
        return rows

    def __repr__(self) -> str:
        return f"<Relation {self.indicator}, {counted(self.row_count, 'row')}>"


@dataclass(frozen=True)
class Export:
    """The answers of some predicates. `skipped` says why `all` left out each of the others."""

    relations: tuple[ExportedRelation, ...] = field(compare=False)
    skipped: Mapping[str, str]
    _terms: tuple[Relation, ...] = field(repr=False)  # the same relations, as they are written
    _is_everything: bool = field(repr=False, compare=False)
    _runtime: Runtime = field(repr=False, compare=False)

    def to_text(self, format: str = "prolog") -> str:
        """Return the text of a rule file, or of one predicate as `csv`, `tsv` or `json` lines."""
        if format == "sqlite":
            raise UsageError(
                "a database is not text; write it to a file, as with write('facts.db')"
            )
        target = ExportTarget.choose(format, None)
        return "".join(self._lines(target, self._fitting(target)))

    def write(self, to: str | os.PathLike[str] | IO[Any], format: str | None = None) -> list[str]:
        """Write everything or nothing to a file, a `FOLDER/` or a stream, but never to a source.

        Return notes on what is left out, is renamed, or would not load back the same.
        """
        path = os.fspath(to) if isinstance(to, str | os.PathLike) else None
        target = ExportTarget.choose(format, path)
        relations = self._fitting(target)
        names = table_names(relations)
        if path is None:
            _write_stream(to, self._lines(target, relations))
        elif target.is_folder:
            names = distinct_names(map(_file_name, names))
            self._fill_folder(path, target, dict(zip(names, relations, strict=True)))
        else:
            refuse_source(self._runtime, path)
            if target.format == "sqlite":
                formats.write_database(path, relations)
            else:
                _write_files({path: self._lines(target, relations)})
        unfit = [each.indicator for each in self.relations if not target.holds(each.arity)]
        notes = [f"note: {indicator} is left out: it {NO_COLUMNS}" for indicator in unfit]
        notes += (
            f"note: {undecided_in_words(x.undecided, are_more=x.row_count > 0, of=x.indicator)}"
            for x in self.relations
            if x.undecided
        )
        return [*notes, *_notes(target, relations, names)]

    def __str__(self) -> str:
        return self.to_text()

    def _fitting(self, target: ExportTarget) -> list[Relation]:
        """Return the relations to write. One that was named and does not fit is an error."""
        kept = [each for each in self._terms if target.holds(each.arity) or not self._is_everything]
        target.check([(each.name, each.arity) for each in kept])
        return kept

    def _fill_folder(self, folder: str, target: ExportTarget, named: dict[str, Relation]) -> None:
        files = {
            os.path.join(folder, name + ONE_TABLE[target.format]): self._lines(target, [relation])
            for name, relation in named.items()
        }
        for path in files:
            refuse_source(self._runtime, path)
        is_new = not os.path.isdir(folder)
        os.makedirs(folder, exist_ok=True)
        try:
            _write_files(files)
        except BaseException:
            if is_new:
                with suppress(OSError):
                    os.rmdir(folder)
            raise

    def _lines(self, target: ExportTarget, relations: Sequence[Relation]) -> Iterable[str]:
        if target.format == "prolog":
            return formats.prolog_lines(relations, exact=self._runtime.db.is_exact)
        if target.format != "json":
            return formats.csv_lines(relations[0], "," if target.format == "csv" else "\t")
        objects = formats.json_objects(relations[0])
        if target.is_folder or not (target.path or "").lower().endswith(".json"):
            return (f"{each}\n" for each in objects)
        members = (f"{',' * bool(number)}\n{each}" for number, each in enumerate(objects))
        return chain("[", members, ["\n]\n"])


def export_predicates(
    runtime: Runtime,
    predicates: str | Iterable[str] = EVERYTHING,
    *,
    target: ExportTarget | None = None,
    on_answer: Callable[[], None] = lambda: None,
) -> Export:
    """Find all the answers of predicates, which are named as in `uncle/2, aunt`, or are `all`.

    Given the `target`, it refuses what could not be written there before it runs anything.
    Raises UsageError for a wrong choice of predicates.
    """
    text = _joined(predicates)
    is_everything = text == EVERYTHING
    skipped: dict[str, str] = {}
    with runtime.lock, refusing_halt():
        runtime.refresh()
        collector = _Collector(runtime)
        keys = collector.everything() if is_everything else collector.chosen(text)
        if target:
            if is_everything:
                unfit = [key for key in keys if not target.holds(key[1])]
                skipped = {indicator_text(key): f"it {NO_COLUMNS}" for key in unfit}
                keys = [key for key in keys if key not in unfit]
            else:
                target.check(keys)
            if target.path:
                refuse_source(runtime, target.path)
        found = tuple(collector.relations(keys, on_answer, skipped if is_everything else None))
    relations = tuple(ExportedRelation(x, collector.undecided[x.name, x.arity]) for x in found)
    return Export(relations, skipped, found, is_everything, runtime)


def refuse_source(runtime: Runtime, path: str) -> None:
    if runtime.loader.is_source(path):
        raise UsageError(f"will not write over {path}: it is one of the sources")


def require_folder_of(path: str) -> None:
    """Refuse a path at which nothing can be made."""
    if not path or "\0" in path:
        raise UsageError(f"cannot write {path!r}: it is not the name of a file")
    if not os.path.isdir(Path(path).parent):
        raise UsageError(f"cannot write {path}: there is no folder {Path(path).parent}")


def takes_text(stream: Any) -> bool:
    """Tell a text stream from a binary one, and refuse what is neither or cannot be written."""
    try:
        stream.write("")
    except TypeError:
        return False
    except (AttributeError, ValueError):
        raise UsageError(
            f"give a path or a stream that is open for writing, not {stream!r:.60}"
        ) from None
    return True


class _Collector:
    """Finds the predicates to export, and their answers."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        known = catalogue.predicates(self._runtime, "user")
        self._own = [(each.name, each.arity) for each in known if not each.builtin]
        self.undecided: defaultdict[Key, list[UndecidedAnswer]] = defaultdict(list)

    def everything(self) -> list[Key]:
        """Return what the sources define, less the helpers of bundled rules."""
        has_family = ("kin_tie", 5) in self._own
        hidden = ("$", FAMILY_HELPERS) if has_family else "$"
        is_chaining = any(form.is_forward for form in self._runtime.hooks.rule_forms)
        rules = ("==>", 2) if is_chaining else None
        return [key for key in self._own if not key[0].startswith(hidden) and key != rules]

    def chosen(self, text: str) -> list[Key]:
        """Return the predicates in a text such as `uncle/2, cousin`. A name means every arity."""
        text = text.strip().removeprefix("[").removesuffix("]").strip()
        if not text or NAMED.sub("", text):
            raise UsageError(
                f"{text!r} is not a list of predicates; write uncle/2, uncle,aunt or {EVERYTHING}"
            )
        keys: list[Key] = []
        for quoted, bare, arity in NAMED.findall(text):
            name = bare or quoted.replace("''", "'")
            found = [key for key in self._own if key[0] == name and arity in ("", str(key[1]))]
            if not found:
                near = near_own_names(self._runtime, "user", (name, int(arity or -1)))
                advice = f"; did you mean {' or '.join(map(indicator_text, near))}?" if near else ""
                written = f"{show(name)}/{arity}" if arity else show(name)
                raise UsageError(f"the sources define no predicate {written}{advice}")
            keys += found
        return list(dict.fromkeys(keys))

    def relations(
        self, keys: Sequence[Key], tick: Callable[[], None], skipped: dict[str, str] | None
    ) -> Iterator[Relation]:
        """Yield each predicate's facts or distinct answers, calling `tick` for every one.

        One that cannot be enumerated without harm goes into `skipped`, or else is an error.
        """
        for key in keys:
            try:
                yield self._relation(key, tick, is_asked_for=skipped is None)
            except NotEnumerable as cause:
                if skipped is None:
                    raise HornbookError(f"cannot export {indicator_text(key)}: {cause}") from None
                skipped[indicator_text(key)] = str(cause)
            except PrologError as error:
                error.add_note(f"This happened while listing the answers of {indicator_text(key)}.")
                raise

    def _relation(self, key: Key, tick: Callable[[], None], is_asked_for: bool) -> Relation:
        runtime, (name, arity) = self._runtime, key
        doc = catalogue.own_doc(runtime, "user", key)
        pred = runtime.linker.own(runtime.store.record("user", *key))
        is_data = not runtime.store.clauses(pred, Shape.OPEN)
        if not (is_asked_for or is_data) and doc and re.search(r"[(,]\s*[+@:]", doc.mode_line):
            raise NotEnumerable("its doc comment says that it needs an argument")
        if is_data and runtime.db.may_be_unknown and (table := self._table(pred, doc, tick)):
            return table

        def check(row: Sequence[Term]) -> None:
            if variables(list(row)):
                answer = Compound(name, tuple(row))
                names = letter_names(answer)
                text = write_term(answer, quoted=True, spacing=True, max_depth=8, names=names)
                raise NotEnumerable(f"the answer {text} has an unbound variable")

        wanted = [Var() for _ in range(arity)]
        goal = Compound(name, tuple(wanted)) if arity else Compound("once", (name,))
        search = runtime.search(goal, "user", wanted, runtime.limits, {})
        if not is_asked_for:
            search.forbid_effects()
        try:
            # Two equal rows of a table, such as two payments of one amount, both count in a sum.
            rows = distinct_answers(search, arity, tick=tick, check=check, repeats=is_data)
        except PrologError as error:
            match error.term:
                case Compound("error", ("has_effect", _)):
                    raise NotEnumerable("it has an effect, such as writing") from None
                case Compound("error", ("instantiation_error", _)) if not is_asked_for:
                    raise NotEnumerable("it needs an argument to be given") from None
            raise
        self.undecided[key] = search.undecided
        return Relation(name, arity, doc, rows)

    def _table(self, pred: int, doc: Doc | None, tick: Callable[[], None]) -> Relation | None:
        """Return a predicate's facts with their empty cells, or None if it has no unknown value.

        A fact that was concluded from such a value, or was added in doubt, is undecided instead.
        """
        store, uncertain = self._runtime.store, dict[int, Term]()
        key, clauses = store.key(pred), store.clauses(pred)
        rows = AnswerRows(key[1])
        if not any(map(store.is_uncertain, clauses)):
            return None
        for clause in clauses:
            tick()
            if store.is_uncertain(clause):
                values, parts = store.stored_terms(clause)
                blanks = blanks_in(parts)
                is_derived = store.get(clause, Clause.ORIGIN) == Origin.DERIVED
                if is_derived or not all(value in values for value in blanks.values()):
                    answer = UndecidedAnswer(values, self._runtime.unknowns, [Cause([*blanks])])
                    self.undecided[key].append(answer)
                    continue
                uncertain[len(rows)] = store.term(clause)
            rows.append(list(store.contents(clause)[0]))
        return Relation(*key, doc, rows, uncertain)


def _joined(predicates: str | Iterable[str]) -> str:
    try:
        return predicates if isinstance(predicates, str) else ",".join(predicates)
    except TypeError:
        raise UsageError(f"predicates are named as 'uncle/2', not as {predicates!r:.60}") from None


def _notes(target: ExportTarget, relations: Sequence[Relation], names: list[str]) -> Iterator[str]:
    for relation, name in zip(relations, names, strict=True):
        if name != relation.name and (target.is_folder or target.format == "sqlite"):
            yield f"note: {relation.indicator} is written as {name}"
        if relation.uncertain:
            facts = f"{counted(len(relation.uncertain), 'fact')} of {relation.indicator}"
            yield f"note: a value is not known in {facts}"
        if target.format in ONE_TABLE and relation.optional:
            yield (
                f"note: {', '.join(relation.columns[at] for at in relation.optional)} of "
                f"{relation.indicator} has empty cells that mean none; "
                "to load them as that, list the column in optional([...])"
            )
        if target.format in ONE_TABLE and (
            columns := formats.inexact_columns(relation, is_typed=target.format == "json")
        ):
            yield (
                f"note: {', '.join(columns)} of {relation.indicator} may load back as other "
                f"values, since {target.format.upper()} lacks their types; "
                "SQLite and rule files keep them"
            )


def _file_name(name: str) -> str:
    """Return a name that stays in its folder, and is neither hidden nor an option."""
    return re.sub(r"\W", "_", name)[:LONGEST_NAME] or "_"


def _write_stream(stream: Any, lines: Iterable[str]) -> None:
    is_text = takes_text(stream)
    for block in _blocks(lines):
        stream.write(block if is_text else block.encode(errors="backslashreplace"))


def _blocks(lines: Iterable[str]) -> Iterator[str]:
    rest = iter(lines)
    while block := list(islice(rest, BLOCK_LINES)):
        yield "".join(block)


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
                file.writelines(x.encode(errors="backslashreplace") for x in _blocks(lines))
                file.flush()
            except OSError as error:
                raise OSError(error.errno, error.strerror, path) from error

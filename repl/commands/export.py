"""`hornbook export`: the answers of predicates, as a file for another program."""

import re
import shlex
from typing import TYPE_CHECKING

import click

from inference.errors import refusing_halt
from kb.english import counted
from kb.errors import HornbookError
from repl.commands import Status
from repl.console import Console
from repl.options import Setup, names_source, with_setup
from repl.progress import ThrottledProgress
from repl.signals import unwinding
from repl.streams import repaired

if TYPE_CHECKING:
    from inference import Engine
    from kb.clauses import Key
    from kb.formats.relations import Relation

FORMS = ("prolog", "sqlite", "csv", "tsv", "json")


@click.command()
@click.argument("predicates", type=repaired)
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMS),
    metavar="FORMAT",
    help=f"One of {', '.join(FORMS)} [{FORMS[0]}, or by FILE's extension].",
)
@click.option("-o", "--output", metavar="FILE", help="Write to FILE, or to files in FOLDER/.")
@with_setup
@click.pass_obj
def export(
    console: Console, predicates: str, form: str | None, output: str | None, setup: Setup
) -> Status:
    """Write all the answers of PREDICATES, derived ones too, to SQLite, CSV, JSON or a rule file.

    PREDICATES is uncle/2, a bare name, several with commas between, or the word all.

    \b
    Example: hornbook export uncle/2,aunt/2 family relatives -o kin.db
    """
    from inference.tools.export import EVERYTHING, Exporter
    from repl.exporting import Target

    target = Target.choose(form, output)
    more = [each for each in setup.sources if _is_indicator(each)]
    setup = setup._replace(sources=tuple(each for each in setup.sources if each not in more))
    if not setup.sources:
        example = shlex.join(["hornbook", "export", EVERYTHING, predicates])
        raise HornbookError(f"name the predicates and then the sources, as in: {example}")
    engine = setup.engine(console, data=True)
    engine.load(*setup.sources)
    is_all = predicates == EVERYTHING and not more
    exporter = Exporter(engine)
    try:
        keys = exporter.everything() if is_all else exporter.chosen(",".join([predicates, *more]))
    except HornbookError as error:
        if names_source(predicates):
            command = shlex.join(["hornbook", "export", EVERYTHING, predicates, *setup.sources])
            error.add_note(f"The predicates come before the sources, as in: {command}")
        raise
    if not is_all:
        target.check(keys)
    target.spare_sources(engine)
    with unwinding():
        try:
            relations = _gather(engine, keys, is_all, target.is_tabular, console)
        except (Exception, KeyboardInterrupt) as stop:
            stop.add_note("Nothing was written.")
            raise
        target.check([(each.name, each.arity) for each in relations])
        for note in target.write(relations, engine):
            console.note(note)
    if target.path is not None:
        rows = counted(sum(len(each.rows) for each in relations), "fact")
        what = counted(len(relations), "predicate") if relations[1:] else relations[0].indicator
        console.note(f"Wrote {rows} of {what} to {target.path}.")
    return Status.SUCCESS


def _gather(
    engine: "Engine", keys: "list[Key]", is_all: bool, is_tabular: bool, console: Console
) -> "list[Relation]":
    from inference.error_messages import indicator_text
    from inference.tools.export import Exporter

    progress = ThrottledProgress("answer", None)

    def skip(key: "Key", cause: str) -> None:
        progress.clear()
        console.note(f"note: {indicator_text(key)} is left out: {cause}")

    if is_all and is_tabular:
        for key in (key for key in keys if not key[1]):
            skip(key, "it has no arguments to make columns of")
        keys = [key for key in keys if key[1]]
    try:
        with refusing_halt():
            return [*Exporter(engine).relations(keys, skip if is_all else None, progress.advance)]
    finally:
        progress.clear()


def _is_indicator(argument: str) -> bool:
    """Tell `aunt/2` from a source, so that several can be given with spaces between."""
    return re.fullmatch(r"(\w+/\d+,?)+", argument) is not None and not names_source(argument)

"""`hornbook export`: the answers of predicates, as a file for another program."""

import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from inference import EXPORT_FORMATS, Engine, Export, ExportTarget
from kb.errors import HornbookError, UsageError
from kb.support.english import counted
from repl import streams
from repl.commands import Status
from repl.console import Console
from repl.options import Setup, names_source, with_setup
from repl.progress import ThrottledProgress
from repl.signals import unwinding


@click.command()
@click.argument("predicates", type=streams.repaired)
@click.option(
    "--format",
    "form",
    type=click.Choice(EXPORT_FORMATS),
    metavar="FORMAT",
    help=f"One of {', '.join(EXPORT_FORMATS)} [{EXPORT_FORMATS[0]}, or by FILE's extension].",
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
    path = None if output == "-" else output
    try:
        target = ExportTarget.choose(form, path)
    except UsageError as error:
        if path is None:
            error.add_note("To name one, add -o FILE.db.")
        raise
    if target.path is None:
        streams.write_utf8()
    more = [each for each in setup.sources if _is_indicator(each)]
    sources = [each for each in setup.sources if each not in more]
    other_order = shlex.join(["hornbook", "export", "all", predicates, *sources])
    if not sources:
        raise HornbookError(f"name the predicates and then the sources, as in: {other_order}")
    engine = setup.engine(console, data=True)
    engine.load(*sources)
    is_several = bool(more) or "," in predicates or predicates == "all"
    with unwinding(), _noting_folder_option(target, is_several):
        try:
            found = _with_progress(engine, [predicates, *more], target)
        except UsageError as error:
            if names_source(predicates):
                error.add_note(f"The predicates come before the sources, as in: {other_order}")
            raise
        except (Exception, KeyboardInterrupt) as stop:
            stop.add_note("Nothing was written.")
            raise
        for indicator, cause in found.skipped.items():
            console.note(f"note: {indicator} is left out: {cause}")
        for note in found.write(target.path or sys.stdout, target.format):
            console.note(note)
    if target.path is not None:
        relations = found.relations
        rows = counted(sum(each.row_count for each in relations), "fact")
        what = counted(len(relations), "predicate") if relations[1:] else relations[0].indicator
        console.note(f"Wrote {rows} of {what} to {target.path}.")
    return Status.SUCCESS


@contextmanager
def _noting_folder_option(target: ExportTarget, is_several: bool) -> Iterator[None]:
    """Suggest `-o FOLDER/` when several predicates are refused for a file that holds only one."""
    try:
        yield
    except UsageError as error:
        if is_several and target.format in ("csv", "tsv", "json") and not target.is_folder:
            error.add_note("To write a file for each predicate, give -o FOLDER/.")
        raise


def _with_progress(engine: Engine, predicates: list[str], target: ExportTarget) -> Export:
    progress = ThrottledProgress("answer", None)
    try:
        return engine.export(*predicates, target=target, on_answer=progress.advance)
    finally:
        progress.clear()


def _is_indicator(argument: str) -> bool:
    """Tell `aunt/2` from a source, so that several can be given with spaces between."""
    return re.fullmatch(r"(\w+/\d+,?)+", argument) is not None and not names_source(argument)

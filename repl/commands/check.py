"""`hornbook check`: the mistakes in sources, found without running them."""

from collections.abc import Sequence
from dataclasses import replace

import click

from inference import Engine
from inference.tools.check.inspection import CODES, inspect, is_bundled_in
from kb.diagnostics import Diagnostic, Place
from kb.english import counted
from kb.sources import MissingSource, Source, open_source
from repl import streams
from repl.commands import Status
from repl.console import Console
from repl.rows import json_line

CHESS_HOOKS = (("suggest", 5), ("caution", 4))


def codes(text: str) -> list[str]:
    """Return the codes in a list with commas."""
    named = [code.strip() for code in text.split(",")]
    for code in named:
        if code not in CODES:
            raise ValueError(f"no finding has the code {code!r}; there are {', '.join(CODES)}")
    return named


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="SOURCE...")
@click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="Output format."
)
@click.option(
    "--ignore", type=codes, multiple=True, metavar="CODE", help="Leave out findings of this kind."
)
@click.option("--safe", is_flag=True, help="Read no files but the given sources.")
@click.pass_obj
def check(
    console: Console, names: tuple[str, ...], form: str, ignore: Sequence[list[str]], safe: bool
) -> Status:
    """Find mistakes in the sources, without running anything.

    \b
    Example: hornbook check rules.pl facts.pl
    """
    sources, found = [], []
    for name in names:
        try:
            sources.append(open_source(name))
        except MissingSource as error:
            if form == "text":
                raise
            found.append(Diagnostic(Place(name, 1, 1), str(error), code="missing_source"))
    ignored = {code for group in ignore for code in group}
    found = found or [
        each
        for each in diagnostics(sources, safe)
        if each.severity == "error" or each.code not in ignored
    ]
    if form == "json":
        streams.write_utf8()
    for each in found:
        console.result(json_line(as_json(each)) if form == "json" else as_text(each))
    errors = sum(each.severity == "error" for each in found)
    if found and form == "text":
        counts = {"error": errors, "warning": len(found) - errors}
        console.note(" and ".join(counted(n, kind) for kind, n in counts.items() if n) + ".")
    return Status.ERROR if errors else Status.NO if found else Status.SUCCESS


def diagnostics(sources: list[Source], safe: bool) -> list[Diagnostic]:
    """Check sources by themselves, or beside the chess rules if they are written for those."""
    engine = Engine()
    found = inspect(engine, sources, "user", safe=safe)
    is_bundled = any(is_bundled_in(source, "chess") for source in sources)
    is_chess = is_bundled or any(engine.clauses(*hook) for hook in CHESS_HOOKS)
    if is_chess and unknowns(found):
        from chess_expert.advice.rulebook import MODULE, load_chess

        load_chess(engine := Engine())
        module = MODULE if is_bundled else "user"
        return min(found, inspect(engine, sources, module, safe=safe), key=unknowns)
    return found


def unknowns(found: list[Diagnostic]) -> int:
    return sum(each.code == "unknown_predicate" for each in found)


def as_text(found: Diagnostic) -> str:
    """A warning shows its code, by which it can be silenced."""
    is_warning = found.severity == "warning"
    return str(replace(found, message=f"{found.message} [{found.code}]") if is_warning else found)


def as_json(found: Diagnostic) -> dict[str, object]:
    return {
        "file": found.place.file,
        "line": found.place.line,
        "column": found.place.column,
        "end_column": found.place.column + max(1, found.width),
        "severity": found.severity,
        "code": found.code,
        "message": found.message,
        "remedy": found.remedy,
    }

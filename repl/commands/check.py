"""`hornbook check`: the mistakes in sources, found without running them."""

from collections.abc import Sequence

import click

import chess_expert
from inference import Engine, Finding, Framework, Runtime, check_program, known_codes
from kb.diagnostics import Place
from kb.json_text import json_line
from kb.sources import MissingSource, open_source
from kb.support.english import counted
from repl import streams
from repl.commands import Status
from repl.console import Console


def _load_chess() -> tuple[Runtime, str]:
    engine = Engine()
    chess_expert.load_chess(engine)
    return engine.runtime, chess_expert.MODULE


CHESS = Framework("chess", tuple(chess_expert.HOOKS.items()), _load_chess)


def codes(text: str) -> set[str]:
    """Return the warning codes in a comma-separated list."""
    return known_codes(code.strip() for code in text.split(","))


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
    console: Console, names: tuple[str, ...], form: str, ignore: Sequence[set[str]], safe: bool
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
            found.append(Finding(Place(name, 1, 1), str(error), code="missing_source"))
    if not found:
        ignored = {code for group in ignore for code in group}
        found = check_program(Engine(safe=safe).runtime, sources, ignore=ignored, framework=CHESS)
    if form == "json":
        streams.write_utf8()
    for each in found:
        console.result(json_line(each.to_json()) if form == "json" else str(each))
    errors = sum(each.severity == "error" for each in found)
    if found and form == "text":
        counts = {"error": errors, "warning": len(found) - errors}
        console.note(" and ".join(counted(n, kind) for kind, n in counts.items() if n) + ".")
    return Status.ERROR if errors else Status.NO if found else Status.SUCCESS

"""The options that every advising chess command has."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from chess_expert.knowledge import Knowledge

KNOWLEDGE_OPTIONS = (  # one for each field of Knowledge, under the field's name
    click.option("--rules", multiple=True, metavar="FILE", help="Add ideas, or disable some."),
    click.option("--openings", metavar="FILE", help="Name openings by a table such as Lichess's."),
    click.option("--book", metavar="FILE", help="Follow a Polyglot opening book."),
    click.option("--cases", metavar="FILE", help="Use your own endgame cases, and add new ones."),
    click.option("--syzygy", metavar="FOLDER", help="Play endings by these Syzygy tablebases."),
)


def knowledge_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options, and hand them to the command as its one argument `knowledge`."""

    @wraps(command)
    def gathered(*arguments: Any, **options: Any) -> None:
        given = {field.name: options.pop(field.name) for field in fields(Knowledge)}
        command(*arguments, knowledge=Knowledge(**given), **options)

    for option in reversed(KNOWLEDGE_OPTIONS):
        option(gathered)
    return gathered

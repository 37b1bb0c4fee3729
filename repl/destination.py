"""Where a command's one result goes, and in which format: `--format` and `-o`."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from kb.errors import HornbookError
from repl import streams
from repl.console import Console

if TYPE_CHECKING:
    from inference import Engine

PICTURES = ("svg", "png", "pdf")
OTHER_NAMES = {"graphviz": "dot", "gv": "dot", "txt": "text", "htm": "html"}


def with_destination(forms: Sequence[str]) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """Give a click command the arguments `form` and `output`."""
    form = click.option(
        "--format",
        "form",
        type=click.Choice([*forms, "graphviz"]),
        metavar="FORMAT",
        help=f"One of {', '.join(forms)} [{forms[0]}, or by FILE's extension].",
    )
    output = click.option("-o", "--output", metavar="FILE", help="Write to FILE.")
    return lambda command: form(output(command))


@dataclass(frozen=True)
class Destination:
    """A format, and a file or else standard output."""

    form: str
    path: str | None

    @classmethod
    def choose(cls, forms: Sequence[str], form: str | None, path: str | None) -> "Destination":
        """Settle the format, and refuse what is bound to fail before any work is done."""
        path = None if path == "-" else path
        if path is not None:
            if not path or os.path.isdir(path):
                raise HornbookError(f"cannot write {path!r}: -o needs the name of a file")
            if not os.path.isdir(folder := os.path.dirname(path) or "."):
                raise HornbookError(f"cannot write {path}: there is no folder {folder}")
        named = form or (forms[0] if path is None else os.path.splitext(path)[1][1:].lower())
        form = OTHER_NAMES.get(named, named)
        if form not in forms:
            endings = ", ".join(".txt" if each == "text" else f".{each}" for each in forms)
            raise HornbookError(
                f"cannot tell the format of {path}: end it in one of {endings}, or give --format"
            )
        if form in ("png", "pdf") and path is None and sys.stdout.isatty():
            raise HornbookError(f"a terminal cannot show {form.upper()}: add -o FILE.{form}")
        if form != "text" and path is None:
            streams.write_utf8()
        return cls(form, path)

    def spare_sources(self, engine: "Engine") -> None:
        if self.path is not None:
            from inference.provenance import is_source

            if is_source(engine, self.path):
                raise HornbookError(f"will not write over {self.path}: it is one of the sources")

    def write(self, content: str | bytes, engine: "Engine", console: Console) -> None:
        if self.path is not None:
            from kb.files import write_atomically

            self.spare_sources(engine)  # the goal may have loaded more
            write_atomically(self.path, content)
        elif isinstance(content, str):
            console.result(content.removesuffix("\n"))
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(content)

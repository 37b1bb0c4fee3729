"""`--format` and `-o`: where a command's result goes, without ever writing over its input."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

import click

from inference import Engine
from kb.errors import HornbookError
from kb.support.atomic_files import is_replaceable, is_same_file, replacing, write_atomically
from repl import streams
from repl.console import Console

RUSH_TEXTS, RUSH_SECONDS = 1000, 0.05  # a draft is flushed that often, after so many texts
PICTURES = ("svg", "png", "pdf")
OTHER_NAMES = {"graphviz": "dot", "gv": "dot", "txt": "text", "htm": "html", "jsonl": "json"}


def with_destination(forms: Sequence[str]) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """Give a click command the arguments `form` and `output`."""
    form = click.option(
        "--format",
        "form",
        type=click.Choice([*forms, "graphviz"] if "dot" in forms else forms),
        metavar="FORMAT",
        help=f"One of {', '.join(forms)} [{forms[0]}, or by FILE's extension].",
    )
    output = click.option("-o", "--output", metavar="FILE", help="Write to FILE.")
    return lambda command: form(output(command))


@dataclass(frozen=True)
class Destination:
    """Where a command's result goes: its format, and a file or else standard output."""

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

    def spare_sources(self, engine: Engine, *, is_streamed: bool = False) -> None:
        """Refuse to write over a loaded source, or if `is_streamed` to use one as the draft."""
        if self.path is not None:
            refuse_source(engine, self.path)
            if is_streamed:
                refuse_source(engine, draft_of(self.path))

    def write(self, content: str | bytes, engine: Engine, console: Console) -> None:
        """Write a whole result. A file is replaced in one step."""
        if self.path is not None:
            self.spare_sources(engine)  # the goal may have loaded more
            write_atomically(self.path, content)
        elif isinstance(content, str):
            console.result(content.removesuffix("\n"))
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(content)


def refuse_source(engine: Engine, path: str) -> None:
    """Raise an error if an output is a file that the engine has loaded."""

    if engine.is_source(path):
        raise HornbookError(f"will not write over {path}: it is one of the sources")


def refuse_overlap(inputs: Sequence[str], outputs: Iterable[str]) -> None:
    """See that no output is an input or another output, under whatever name."""
    seen = [each for each in inputs if each != "-"]
    for path in filter(is_replaceable, outputs):
        for other in seen:
            if is_same_file(path, other):
                raise HornbookError(f"will not write to {path}: the command already uses {other}")
        if os.path.exists(path) and "-" in inputs and is_standard_input(path):
            raise HornbookError(f"will not write to {path}: it is the standard input")
        seen.append(path)


def is_standard_input(path: str) -> bool:
    try:
        return os.path.samestat(os.stat(path), os.fstat(sys.stdin.fileno()))
    except OSError:
        return False


def draft_of(path: str) -> str:
    """Return the name under which a streamed file grows, beside whatever a link points at."""
    return f"{os.path.realpath(path) if os.path.islink(path) else path}.part"


@contextmanager
def streamed(path: str | None) -> Iterator[Callable[[str], None]]:
    """Give a function that writes text at once. A file grows as `FILE.part` until it is whole.

    Of texts that come in a rush, such a draft gets several at a time.
    """
    if path is None:
        yield lambda text: print(text, end="", flush=True)
        return

    target, draft = Path(os.path.realpath(path)), Path(draft_of(path)).absolute()
    if is_replaceable(path):
        draft.unlink(missing_ok=True)  # which a killed run has left
    has_failed, is_draft, flushed, count = False, is_replaceable(path), 0.0, 0
    try:
        with replacing(target, draft) if is_draft else open(path, "wb") as file:

            def write(text: str) -> None:
                nonlocal has_failed, flushed, count
                has_failed = True
                file.write(text.encode(errors="backslashreplace"))
                count += 1
                if not is_draft or count < RUSH_TEXTS or monotonic() > flushed + RUSH_SECONDS:
                    file.flush()
                    flushed = monotonic()
                has_failed = False

            yield write
            has_failed = True
            file.flush()
    except OSError as error:
        if has_failed or error.filename == str(draft):
            raise OSError(error.errno, error.strerror, path) from error
        raise

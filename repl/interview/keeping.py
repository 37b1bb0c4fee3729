"""`--answers` and `--save`: files that have the answers so far, however an interview ends."""

import os
import sys
from pathlib import Path

from inference import Engine
from inference.bodies import key_of
from inference.interviews.answers import VERSION, check_format, source_of
from inference.interviews.interview import Interview
from kb.diagnostics import Diagnostic
from kb.errors import HornbookError
from kb.files import is_same_file, write_atomically
from kb.reader import Syntax, read_sentences
from kb.sources import DATA_FORMS, DataSource, MissingSource, Source, decode, open_source
from repl.destination import is_replaceable, refuse_source

ENTRIES = {("yes", 1), ("no", 1), ("unknown", 1), ("yes", 2), ("no", 2)}


def open_answers(name: str) -> Source:
    """Return an answers file, which for `-` is standard input."""
    if name == "-":
        stream = getattr(sys.stdin, "buffer", None)
        return Source("standard input", decode(stream.read()) if stream else sys.stdin.read())
    return source_of(Path(name))


class Keeper:
    """Writes after every answer, so that not even a kill loses one."""

    def __init__(self, engine: Engine, path: str, resumed: Source | None = None) -> None:
        self._engine = engine
        self.path = path = os.path.expanduser(path)
        is_resumed = resumed and resumed.path and is_same(path, os.fspath(resumed.path))
        self._resumed = resumed.text if resumed and is_resumed else None
        self._start = ""  # the answers that it began with
        self._kept: str | None = None
        if not path or path == "-" or "\0" in path or os.path.isdir(path):
            raise HornbookError(f"cannot save to {path!r}: give the name of a file")
        folder = os.path.dirname(os.path.realpath(path))
        if is_replaceable(path) and not os.path.isdir(folder):
            raise HornbookError(f"cannot save to {path}: there is no folder {folder}")
        refuse_source(engine, path)
        if os.path.isfile(path) and not is_resumed and not _holds_answers(path):
            raise HornbookError(f"will not write over {path}: it is not a file of answers")
        if Path(path).suffix.lower() in DATA_FORMS:
            raise HornbookError(f"cannot save to {path}: it is no table; end it in .answers")
        needed = [folder] * is_replaceable(path) + [path] * os.path.exists(path)
        if not all(os.access(each, os.W_OK) for each in needed):
            raise HornbookError(f"cannot save to {path}: permission denied")

    @property
    def has_kept(self) -> bool:
        return self._kept is not None

    def begin(self, interview: Interview) -> None:
        self._start = interview.to_text()

    def keep(self, interview: Interview, *, is_last: bool = False) -> None:
        """An earlier file stays until there is something to put in its place.

        One that is being resumed keeps its comments, for as long as answers are only added.
        """
        text = interview.to_text()
        is_idle = text == self._start if self._resumed is not None else not interview.answers
        if is_idle and not self.has_kept and os.path.isfile(self.path):
            return
        if self._resumed and text.startswith(self._start):
            text = self._resumed.removesuffix("\n") + "\n" + text.removeprefix(self._start)
        if text != self._kept and (is_last or is_replaceable(self.path)):
            refuse_source(self._engine, self.path)  # the goal may have loaded more
            write_atomically(self.path, text)
            self._kept = text


def is_same(path: str, other: str) -> bool:
    return is_same_file(os.path.expanduser(path), os.path.expanduser(other))


def _holds_answers(path: str) -> bool:
    """Tell whether a file is empty, or has only answers. A later format is refused."""
    if not os.path.getsize(path):
        return True
    try:
        source = open_source(path)
    except MissingSource:
        return False
    if isinstance(source, DataSource):
        return False
    check_format(source)
    is_marked = bool(VERSION.match(source.text))
    for item in read_sentences(source, Syntax()):
        if isinstance(item, Diagnostic) or key_of(item.term) not in ENTRIES:
            return False
        is_marked = True
    return is_marked

"""`--answers` and `--save`: files that have the answers so far, however an interview ends."""

import os
import shlex
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from inference import Engine
from inference.expert.answers import FORMAT, HEADER, VERSION, check_format, source_of
from inference.expert.hosting import entries_in, entries_of
from inference.expert.interview import Interview
from kb.atomic_files import exclusively, is_same_file, write_atomically
from kb.clauses import key_of
from kb.decoding import decode
from kb.diagnostics import Diagnostic, SourceError
from kb.errors import HornbookError
from kb.reader import Syntax, read_sentences
from kb.sources import DATA_FORMATS, DataSource, MissingSource, Source, open_source
from repl.destination import is_replaceable, refuse_source

ENTRIES = {("yes", 1), ("no", 1), ("unknown", 1), ("yes", 2), ("no", 2)}


def open_answers(name: str) -> Source:
    """Return an answers file, which for `-` is standard input."""
    if name == "-":
        stream = getattr(sys.stdin, "buffer", None)
        return Source("standard input", decode(stream.read()) if stream else sys.stdin.read())
    return source_of(Path(name))


class Keeper:
    """Writes after every answer, so that not even a kill loses one.

    It edits the file, so comments stay, and so do the answers that another interview adds.
    """

    def __init__(self, engine: Engine, path: str, resumed: Source | None = None) -> None:
        self._engine = engine
        self.path = path = os.path.expanduser(path)
        is_resumed = resumed and resumed.path and is_same(path, os.fspath(resumed.path))
        self._resumed = resumed if is_resumed else None
        self._own: list[str] = []  # the entries that this interview last had in the file
        self.has_kept = False
        if not path or path == "-" or "\0" in path or os.path.isdir(path):
            raise HornbookError(f"cannot save to {path!r}: give the name of a file")
        folder = os.path.dirname(os.path.realpath(path))
        if is_replaceable(path) and not os.path.isdir(folder):
            raise HornbookError(f"cannot save to {path}: there is no folder {folder}")
        refuse_source(engine, path)
        if os.path.isfile(path) and not is_resumed and not _holds_answers(path):
            raise HornbookError(f"will not write over {path}: it is not a file of answers")
        if Path(path).suffix.lower() in DATA_FORMATS:
            raise HornbookError(f"cannot save to {path}: it is no table; end it in .answers")
        needed = [folder] * is_replaceable(path) + [path] * os.path.exists(path)
        if not all(os.access(each, os.W_OK) for each in needed):
            raise HornbookError(f"cannot save to {path}: permission denied")

    def begin(self, interview: Interview) -> None:
        """Refuse a file with answers that this interview neither has nor has gone on from."""
        if self._resumed:
            self._own = [entry for entry, _ in entries_in(interview, self._resumed)]
            return
        with suppress(SourceError):
            self._own = [entry for entry, _ in entries_in(interview, self._on_disk())]
            if set(self._own) <= set(entries_of(interview)):
                return
        raise HornbookError(
            f"will not write over {self.path}: it has other answers; go on from them with "
            f"--answers {shlex.quote(self.path)}, or save under another name"
        )

    def keep(self, interview: Interview, *, is_last: bool = False) -> None:
        """Write the changes since the last time."""
        entries = entries_of(interview)
        if not is_replaceable(self.path):
            if is_last and not self.has_kept:
                write_atomically(self.path, interview.to_text())
                self.has_kept = True
        elif set(entries) != set(self._own) or not os.path.exists(self.path):
            refuse_source(self._engine, self.path)  # the goal may have loaded more
            with exclusively(Path(self.path)):
                try:
                    write_atomically(self.path, self._edited(interview, entries))
                except SourceError as clash:
                    raise self._step_aside(interview, clash) from None
            self._own, self.has_kept = entries, True

    def _on_disk(self) -> Source:
        text = source_of(Path(self.path)).text if os.path.isfile(self.path) else ""
        return Source(self.path, text or HEADER.format(FORMAT))

    def _edited(self, interview: Interview, entries: list[str]) -> str:
        """Return the file with this interview's changes. Raises SourceError if they do not fit."""
        source = self._on_disk()
        text, stated = source.text, entries_in(interview, source)
        withdrawn = set(self._own) - set(entries)
        for entry, sentence in reversed(stated):
            if entry in withdrawn:
                before, after = text[: sentence.start], text[sentence.end :]
                text = before + (after.removeprefix("\n") if before[-1:] in "\n" else after)
        known = {*self._own, *(entry for entry, _ in stated)}
        lines = [text.removesuffix("\n")] * bool(text) + [x for x in entries if x not in known]
        text = "".join(f"{line}\n" for line in lines)
        entries_in(interview, Source(self.path, text))
        return text

    def _step_aside(self, interview: Interview, clash: SourceError) -> HornbookError:
        """Keep the answers in a new file, and return the error that says so."""
        taken = Path(self.path)
        names = (taken.with_stem(f"{taken.stem}-{number}") for number in count(2))
        spare = os.fspath(next(name for name in names if not os.path.lexists(name)))
        write_atomically(spare, interview.to_text())
        self.path, self._own, self.has_kept = spare, entries_of(interview), True
        return HornbookError(
            f"{taken} has been changed by someone else, and no longer fits this interview: "
            f"{clash.diagnostics[0].message}. This interview's answers are in {spare}"
        )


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

"""Saving an interview's answers as they are given, in a file that others may edit or share."""

import os
import shlex
from contextlib import suppress
from itertools import count
from pathlib import Path

from inference.expert.answer_set import (
    FORMAT,
    HEADER,
    VERSION,
    answers_source,
    check_format,
    read_entries,
)
from inference.expert.interview import Interview
from kb.clauses import key_of
from kb.diagnostics import Diagnostic, SourceError
from kb.errors import HornbookError
from kb.reader import Syntax, read_sentences
from kb.sources import DATA_FORMATS, DataSource, MissingSource, Source, open_source
from kb.support.atomic_files import exclusively, is_replaceable, is_same_file, write_atomically

ENTRY_KEYS = {("yes", 1), ("no", 1), ("unknown", 1), ("yes", 2), ("no", 2)}


class AnswerFile:
    """Saves an interview to a file after every answer, so that not even a kill loses one.

    The file is edited in place, so comments stay, and so do answers that another interview adds. An
    existing file with other answers is refused, unless the interview `resumed` from it.
    """

    def __init__(
        self,
        interview: Interview,
        path: str | os.PathLike[str],
        resumed: Source | str | os.PathLike[str] | None = None,
    ) -> None:
        self._runtime = interview.system.runtime
        self.path = path = os.path.expanduser(path)
        if resumed is not None and not isinstance(resumed, Source):
            resumed = answers_source(Path(resumed))
        is_resumed = resumed and resumed.path and _is_same(path, os.fspath(resumed.path))
        self._resumed = resumed if is_resumed else None
        self._own: list[str] = []  # the entries that this interview last had in the file
        self.is_saved = False
        if not path or path == "-" or "\0" in path or os.path.isdir(path):
            raise HornbookError(f"cannot save to {path!r}: give the name of a file")
        folder = os.path.dirname(os.path.realpath(path))
        if is_replaceable(path) and not os.path.isdir(folder):
            raise HornbookError(f"cannot save to {path}: there is no folder {folder}")
        self._refuse_source()
        if os.path.isfile(path) and not is_resumed and not _holds_answers(path):
            raise HornbookError(f"will not write over {path}: it is not a file of answers")
        if Path(path).suffix.lower() in DATA_FORMATS:
            raise HornbookError(f"cannot save to {path}: it is no table; end it in .answers")
        needed = [folder] * is_replaceable(path) + [path] * os.path.exists(path)
        if not all(os.access(each, os.W_OK) for each in needed):
            raise HornbookError(f"cannot save to {path}: permission denied")
        self._claim(interview)

    def is_at(self, path: str) -> bool:
        return _is_same(self.path, path)

    def _refuse_source(self) -> None:
        if self._runtime.loader.is_source(self.path):
            raise HornbookError(f"will not write over {self.path}: it is one of the sources")

    def _claim(self, interview: Interview) -> None:
        """Note which of the existing file's answers belong to this interview.

        Raise an error if the file has other answers, unless the interview was resumed from it.
        """
        if self._resumed:
            self._own = [entry for entry, _ in read_entries(interview.system, self._resumed)]
            return
        with suppress(SourceError):
            self._own = [entry for entry, _ in read_entries(interview.system, self._on_disk())]
            if set(self._own) <= set(interview.entries()):
                return
        raise HornbookError(
            f"will not write over {self.path}: it has other answers; go on from them with "
            f"--answers {shlex.quote(self.path)}, or save under another name"
        )

    def save(self, interview: Interview, *, is_last: bool = False) -> None:
        """Write the changes since the last time. A pipe is written to only if this `is_last`."""
        entries = interview.entries()
        if not is_replaceable(self.path):
            if is_last and not self.is_saved:
                write_atomically(self.path, interview.to_text())
                self.is_saved = True
        elif set(entries) != set(self._own) or not os.path.exists(self.path):
            self._refuse_source()  # the goal may have loaded more
            with exclusively(Path(self.path)):
                try:
                    write_atomically(self.path, self._edited(interview, entries))
                except SourceError as clash:
                    raise self._save_elsewhere(interview, clash) from None
            self._own, self.is_saved = entries, True

    def _on_disk(self) -> Source:
        text = answers_source(Path(self.path)).text if os.path.isfile(self.path) else ""
        return Source(self.path, text or HEADER.format(FORMAT))

    def _edited(self, interview: Interview, entries: list[str]) -> str:
        """Return the file with this interview's changes. Raises SourceError if they do not fit."""
        source = self._on_disk()
        text, stated = source.text, read_entries(interview.system, source)
        withdrawn = set(self._own) - set(entries)
        for entry, sentence in reversed(stated):
            if entry in withdrawn:
                before, after = text[: sentence.start], text[sentence.end :]
                text = before + (after.removeprefix("\n") if before[-1:] in "\n" else after)
        known = {*self._own, *(entry for entry, _ in stated)}
        lines = [text.removesuffix("\n")] * bool(text) + [x for x in entries if x not in known]
        text = "".join(f"{line}\n" for line in lines)
        read_entries(interview.system, Source(self.path, text))
        return text

    def _save_elsewhere(self, interview: Interview, clash: SourceError) -> HornbookError:
        """Keep the answers in a new file, and return the error that says so."""
        taken = Path(self.path)
        names = (taken.with_stem(f"{taken.stem}-{number}") for number in count(2))
        spare = os.fspath(next(name for name in names if not os.path.lexists(name)))
        write_atomically(spare, interview.to_text())
        self.path, self._own, self.is_saved = spare, interview.entries(), True
        return HornbookError(
            f"{taken} has been changed by someone else, and no longer fits this interview: "
            f"{clash.diagnostics[0].message}. This interview's answers are in {spare}"
        )


def _is_same(path: str, other: str) -> bool:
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
        if isinstance(item, Diagnostic) or key_of(item.term) not in ENTRY_KEYS:
            return False
        is_marked = True
    return is_marked

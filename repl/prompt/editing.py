"""Opening a file in the user's editor."""

import os
import shlex
import shutil
import subprocess
from contextlib import suppress

from kb.errors import HornbookError
from repl.prompt.describing import named
from repl.prompt.session import Session

KNOWS_LINES = {"emacs", "emacsclient", "gedit", "joe", "kak", "micro", "nano", "nvim", "vi", "vim"}
FALLBACKS = ("nano", "vi", "notepad")


def edit(session: Session, name: str) -> None:
    """Edit a file, or the one that defines a predicate, and load it afterwards."""
    label, line = _place(session, name) if name else _latest(session)
    path, editor = os.path.abspath(os.path.expanduser(label)), _editor()
    at_line = [f"+{line}"] if line and os.path.basename(editor[0]) in KNOWS_LINES else []
    try:
        process = subprocess.Popen(
            [*editor, *at_line, path], stdin=None if session.screen.watched else subprocess.DEVNULL
        )
    except OSError as error:
        cause = (error.strerror or "").lower()
        raise HornbookError(f"cannot start the editor {editor[0]}: {cause}; set $EDITOR") from None
    while process.returncode is None:
        with suppress(KeyboardInterrupt):  # that was meant for the editor
            process.wait()
    if process.returncode:
        raise HornbookError(
            f"the editor ended with status {process.returncode}; :load {label} loads it anyway"
        )
    if os.path.exists(path):
        session.load([label])


def _editor() -> list[str]:
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""
    try:
        words = shlex.split(chosen) or [name for name in FALLBACKS if shutil.which(name)][:1]
    except ValueError:
        raise HornbookError(f"a quote is not closed in the editor's command, {chosen}") from None
    if not words:
        raise HornbookError("no editor was found; set $EDITOR to one")
    return words


def _place(session: Session, name: str) -> tuple[str, int]:
    """Return the file that a name means, and a line in it or 0."""
    for label in (name, f"{name}.pl"):
        if os.path.isfile(os.path.expanduser(label)):
            return label, session.broken.get(label, 0)
    own = [each for each in named(session, name) if not each.builtin]
    firsts = [session.workspace.first_clause((each.name, each.arity)) for each in own]
    for first in firsts:
        if first and first.source and not first.source.bundled:
            return first.source.label, first.line
    for first in firsts:
        if first and first.source:
            raise HornbookError(
                f"{name} is bundled, in {first.source.label}; :list {name} shows it"
            )
    if own:
        raise HornbookError(f"{name} is in no file yet; :save FILE puts it in one")
    stem, _, arity = name.rpartition("/")
    if stem and arity.isdecimal():
        raise HornbookError(f"the program has no predicate {name}; :list shows those it has")
    if os.path.isdir(os.path.expanduser(name)):
        raise HornbookError(f"cannot edit {name}: it is a folder")
    return name if os.path.splitext(name)[1] else f"{name}.pl", 0


def _latest(session: Session) -> tuple[str, int]:
    if session.broken:
        return [*session.broken.items()][-1]
    own = [each for each in session.workspace.runtime.loader.sources() if not each.source.bundled]
    if not own:
        raise HornbookError("no file of yours is loaded; name one, as in :edit mine.pl")
    return max(own, key=lambda each: each.number).source.label, 0

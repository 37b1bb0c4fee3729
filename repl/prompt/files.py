"""`:reload`, `:save` and `:edit`, and the warning about unsaved work on leaving."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress

import inference
from kb.diagnostics import SourceError
from kb.errors import HornbookError
from kb.sources import DATA_FORMATS, DataSource, Source
from kb.support.english import counted
from repl.prompt.session import Session

TAKE_LINE_NUMBER = {
    "emacs",
    "emacsclient",
    "gedit",
    "joe",
    "kak",
    "micro",
    "nano",
    "nvim",
    "vi",
    "vim",
}
DEFAULT_EDITORS = ("nano", "vi", "notepad")
MAX_BACKED_UP = 20_000  # clauses; more are a program's working data, and would make leaving slow


def reload(session: Session) -> None:
    """Load the files that have changed, and try again those that had errors."""
    runtime = session.workspace.runtime
    loaded = {each.source.label for each in runtime.loader.sources()}
    loaded |= {each.source.label for each in runtime.origins.files if _is_loaded_table(each.source)}
    waiting = [name for name in session.failed_files if name not in loaded]
    session.failed_files.clear()
    session.load(waiting)
    with session.loading():
        labels = session.engine.reload()
    if labels or not waiting:
        session.confirm(f"Reloaded {', '.join(labels)}." if labels else "No file has changed.")


def _is_loaded_table(source: Source) -> bool:
    """Tell whether a source is a table that `load_facts` has read, or has tried to."""
    return isinstance(source, DataSource) and source.name is not None


def _is_same(source: Source, name: str) -> bool:
    return os.path.realpath(source.path or "") == os.path.realpath(os.path.expanduser(name))


def save(session: Session, name: str, *, force: bool) -> None:
    try:
        _save(session, name, force)
    except BaseException:
        session.has_lost_output = True
        raise


def _save(session: Session, name: str, force: bool) -> None:
    name = name or _only_saved_file(session)
    if not os.path.splitext(name)[1] and not os.path.exists(os.path.expanduser(name)):
        name += ".pl"
    is_table = any(
        _is_loaded_table(each.source) and _is_same(each.source, name)
        for each in session.workspace.runtime.origins.files
    )
    if is_table or os.path.splitext(name)[1].lower() in DATA_FORMATS:
        remedy = "name a rule file, as in :save mine.pl; `hornbook export` writes data"
        raise HornbookError(f"nothing was saved: {name} is the name of a data file; {remedy}")
    try:
        saved = session.saver.save(name, replace=force)
    except inference.ForeignFile as foreign:
        loaded = session.saver.is_current(name)
        deed = "Write to it, keeping what it has" if loaded else "Overwrite it"
        if not session.screen.confirm(f"{foreign}. {deed}?"):
            remedy = f"choose another name, or type :save {name} --force"
            raise HornbookError(f"nothing was saved: {foreign}; {remedy}") from None
        saved = session.saver.save(name, replace=True)
    except SourceError as error:
        error.add_note(f"Nothing was saved. Mend {name} first, or save under another name.")
        raise
    session.saved_as = name
    if saved.merged:
        session.console.note(f"{name} had {counted(saved.merged, 'other clause')}, now loaded too.")
    if saved.undone:
        labels = ", ".join(dict.fromkeys(source.label for source in saved.undone))
        raise HornbookError(
            f"not all was saved: {name} has what was added, but {labels} will bring back clauses "
            "that were taken out; take them out there too"
        )
    session.console.note(f"Saved {counted(saved.clauses, 'clause')} in {name}.")


def report_unsaved(session: Session, back_up: Callable[[str], str] | None = None) -> None:
    """Say what is unsaved. `back_up` keeps a copy of that text, and returns the copy's path."""
    if count := len(session.workspace.unsaved()):
        text = f"Leaving with {counted(count, 'unsaved clause')}."
        if back_up and count <= MAX_BACKED_UP:
            with suppress(OSError):
                text += f" A copy is in {back_up(session.saver.copy())}"
        session.console.note(text)
    for source in session.saver.outdated():
        session.console.note(f"Unsaved: {source.label} still has clauses that were taken out.")


def _only_saved_file(session: Session) -> str:
    labels = [source.label for source in session.saver.files()]
    if session.saved_as or len(labels) == 1:
        return session.saved_as or labels[0]
    raise HornbookError(f"name the file, as in :save {labels[-1] if labels else 'mine.pl'}")


def edit(session: Session, name: str) -> None:
    """Edit a file, or the one that defines a predicate, and load it afterwards."""
    label, line = _locate(session, name) if name else _default_file(session)
    path, editor = os.path.abspath(os.path.expanduser(label)), _editor()
    at_line = [f"+{line}"] if line and os.path.basename(editor[0]) in TAKE_LINE_NUMBER else []
    try:
        process = subprocess.Popen(
            [*editor, *at_line, path],
            stdin=None if session.screen.is_terminal else subprocess.DEVNULL,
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
        words = shlex.split(chosen) or [name for name in DEFAULT_EDITORS if shutil.which(name)][:1]
    except ValueError:
        raise HornbookError(f"a quote is not closed in the editor's command, {chosen}") from None
    if not words:
        raise HornbookError("no editor was found; set $EDITOR to one")
    return words


def _locate(session: Session, name: str) -> tuple[str, int]:
    """Return the file that a name means, and a line in it or 0."""
    for label in (name, f"{name}.pl"):
        if os.path.isfile(os.path.expanduser(label)):
            return label, session.failed_files.get(label, 0)
    own = [
        each for each in inference.find_predicates(session.engine.runtime, name) if not each.builtin
    ]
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


def _default_file(session: Session) -> tuple[str, int]:
    if session.failed_files:
        return [*session.failed_files.items()][-1]
    own = [each for each in session.workspace.runtime.loader.sources() if not each.source.bundled]
    if not own:
        raise HornbookError("no file of yours is loaded; name one, as in :edit mine.pl")
    return max(own, key=lambda each: each.number).source.label, 0

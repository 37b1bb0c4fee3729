"""Reloading, saving, and leaving with something unsaved."""

import os
import time
from contextlib import suppress

from kb.diagnostics import SourceError
from kb.errors import HornbookError
from kb.sources import DATA_FORMS, DataSource, Source
from kb.wording import counted
from repl.prompt.session import Session

MOST_RESCUED = 20_000  # clauses; more are a program's working data, and would make leaving slow
KEPT_COPIES = 20


def reload(session: Session) -> None:
    """Load the files that have changed, and try again those that had errors."""
    runtime = session.workspace.runtime
    loaded = {each.source.label for each in runtime.loader.sources()}
    loaded |= {each.source.label for each in runtime.origins.files if _is_by_rules(each.source)}
    waiting = [name for name in session.broken if name not in loaded]
    session.broken.clear()
    session.load(waiting)
    with session.loading():
        labels = session.engine.reload()
    if labels or not waiting:
        session.confirm(f"Reloaded {', '.join(labels)}." if labels else "No file has changed.")


def _is_by_rules(source: Source) -> bool:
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
    from inference.tools.editing.saving import ForeignFile

    name = name or _only_saved_file(session)
    if not os.path.splitext(name)[1] and not os.path.exists(os.path.expanduser(name)):
        name += ".pl"
    is_table = any(
        _is_by_rules(each.source) and _is_same(each.source, name)
        for each in session.workspace.runtime.origins.files
    )
    if is_table or os.path.splitext(name)[1].lower() in DATA_FORMS:
        remedy = "name a rule file, as in :save mine.pl; `hornbook export` writes data"
        raise HornbookError(f"nothing was saved: {name} is the name of a data file; {remedy}")
    try:
        saved = session.saver.save(name, replace=force)
    except ForeignFile as foreign:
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


def take_leave(session: Session) -> None:
    """Say what is unsaved. For a person, who may have meant to save it, keep a copy."""
    if count := len(session.workspace.unsaved()):
        text = f"Leaving with {counted(count, 'unsaved clause')}."
        if session.screen.watched and count <= MOST_RESCUED:
            with suppress(OSError):
                text += f" A copy is in {_rescue(session)}"
        session.console.note(text)
    for source in session.saver.outdated():
        session.console.note(f"Unsaved: {source.label} still has clauses that were taken out.")


def _only_saved_file(session: Session) -> str:
    labels = [source.label for source in session.saver.files()]
    if session.saved_as or len(labels) == 1:
        return session.saved_as or labels[0]
    raise HornbookError(f"name the file, as in :save {labels[-1] if labels else 'mine.pl'}")


def _rescue(session: Session) -> str:
    from kb.files import write_atomically
    from repl.prompt.history import state_folder

    folder = state_folder() / "unsaved"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.pl"
    write_atomically(path, session.saver.copy())
    for old in sorted(folder.glob("????????-??????-*.pl"))[:-KEPT_COPIES]:
        old.unlink()
    return str(path)

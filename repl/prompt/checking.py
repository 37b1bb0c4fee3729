"""Checking and testing the program as it stands, with what has been told and not yet saved."""

from kb.english import counted
from kb.errors import HornbookError
from kb.sources import Source, open_source, reopen
from repl.prompt.session import Session, page


def check(session: Session, names: list[str]) -> None:
    from repl.commands.check import as_text, diagnostics

    sources = [open_source(name) for name in names] or own_sources(session)
    if not sources:
        raise HornbookError("there is nothing to check yet; :load a file, or name one")
    found = diagnostics(sources, session.workspace.runtime.safe)
    page(session, "\n".join(map(as_text, found)) or "No mistakes found.")
    if found:
        session.console.note(f"{counted(len(found), 'finding')}.")


def test(session: Session, names: list[str]) -> None:
    """Run the tests in an engine of their own, so that they change nothing in this one."""
    from inference.tools.test.suite import Suite
    from repl.commands.test import report

    runtime, sources = session.workspace.runtime, own_sources(session)
    sources += [open_source(name) for name in names]
    if not sources:
        raise HornbookError("there is nothing to test yet; :load a file, or name one")
    suite = Suite(
        sources,
        session.console.note,
        runtime.limits,
        safe=runtime.safe,
        standard=session.repeats,
        today=runtime.today,
    )
    report(session.console, suite, [source.label for source in sources], "text")


def own_sources(session: Session) -> list[Source]:
    """Return the loaded sources as they are now, and what is unsaved, but not the chess rules."""
    everything = session.workspace.runtime.loader.sources()
    loaded = [each.source for each in everything if each.into == "user" or not each.source.bundled]
    sources = [each if each.bundled else reopen(each) for each in loaded]
    labels = {source.label for source in sources}
    if session.workspace.runtime.safe:
        named = session.workspace.runtime.loader.named_data.values()
        sources += [reopen(each) for each in named if each.label not in labels]
    sources += [open_source(name) for name in session.broken if name not in labels]
    if session.workspace.unsaved():
        sources.append(Source("told", session.saver.copy()))
    return sources

"""`:check` and `:test`, on the program as it stands, with what is told and not yet saved."""

from inference import Engine, check_program
from kb.errors import HornbookError
from kb.support.english import counted
from repl.commands.check import CHESS
from repl.commands.test import print_tests
from repl.prompt.session import Session, own_sources, page


def check(session: Session, names: list[str]) -> None:
    """Check the named sources by themselves, or else the program."""
    if not names and not own_sources(session):
        raise HornbookError("there is nothing to check yet; :load a file, or name one")
    engine = Engine(safe=session.engine.runtime.safe) if names else session.engine
    found = check_program(engine.runtime, names or session.failed_files, framework=CHESS)
    page(session, "\n".join(map(str, found)) or "No mistakes found.")
    if found:
        session.console.note(f"{counted(len(found), 'finding')}.")


def test(session: Session, names: list[str]) -> None:
    if not names and not own_sources(session):
        raise HornbookError("there is nothing to test yet; :load a file, or name one")
    print_tests(session.console, session.engine, [*session.failed_files, *names], "text")

"""The `:` commands of the REPL, in one registry that also gives `:help`."""

import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches

from inference import Halt
from kb.errors import HornbookError
from repl.halting import refusing_halt
from repl.options import goal_text
from repl.prompt.session import Session

COMMAND = re.compile(r":(?P<name>[^\W\d]\w*|\?)\.?[^\S\n]*")
TERMS = ("GOAL", "CLAUSE")  # arguments in Prolog, which may run over several lines
GUIDE = """\
Type a goal to ask it, as in member(X, [a, b]). The final full stop is optional.
A line that leaves a bracket open, or ends in a comma or an operator, goes on.
Ctrl-C stops a question and keeps what is loaded. Ctrl-R searches the history.
"""

Action = Callable[[Session, str], None]


@dataclass(frozen=True)
class Command:
    """A command. `argument` names what must follow it, if anything."""

    name: str
    argument: str
    summary: str
    action: Action

    @property
    def usage(self) -> str:
        return f":{self.name} {self.argument}".rstrip()


REGISTRY: dict[str, Command] = {}


def command(name: str, argument: str = "") -> Callable[[Action], Action]:
    """Register a function as a command. Its docstring is its line in `:help`."""

    def register(action: Action) -> Action:
        REGISTRY[name] = Command(name, argument, action.__doc__ or "", action)
        return action

    return register


def takes_term(name: str) -> bool:
    """Say whether the argument of the command `name` is Prolog text."""
    return name in REGISTRY and REGISTRY[name].argument in TERMS


def obey(session: Session, entry: str) -> None:
    """Carry out `entry`, which starts with the name of a command."""
    typed = COMMAND.match(entry)
    assert typed is not None
    name, argument = typed["name"].replace("?", "help"), entry[typed.end() :]
    if name not in REGISTRY:
        near = [known for known in REGISTRY if known.startswith(name)]
        near = near or get_close_matches(name.lower(), REGISTRY)
        remedy = f"did you mean :{near[0]}?" if near else ":help lists the commands"
        raise HornbookError(f"there is no command :{name}; {remedy}")
    found = REGISTRY[name]
    if bool(argument) != bool(found.argument):
        raise HornbookError(f"write it as {found.usage}")
    found.action(session, argument)


@command("tell", "CLAUSE")
def _tell(session: Session, clause: str) -> None:
    """Add a fact or a rule, as in :tell father(dmitry, ivan)."""
    session.engine.add(clause)


@command("load", "SOURCE...")
def _load(session: Session, names: str) -> None:
    """Load rule files or bundled rule sets, as in :load family relatives."""
    words = shlex.shlex(names.removesuffix("."), posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        sources = list(words)
    except ValueError:
        raise HornbookError("a quote is not closed in the names to load") from None
    session.load(sources)


@command("why", "GOAL")
def _why(session: Session, goal: str) -> None:
    """Show the proof of the first answer, or why there is none."""
    with refusing_halt():
        session.console.result(str(session.engine.why(goal_text(goal))))


@command("help")
def _help(session: Session, nothing: str) -> None:
    """Show this list."""
    width = max(len(known.usage) for known in REGISTRY.values())
    lines = (f"{known.usage:{width}}  {known.summary}" for known in REGISTRY.values())
    session.console.result("\n".join([GUIDE, *lines]))


@command("quit")
def _quit(session: Session, nothing: str) -> None:
    """Leave, as halt and Ctrl-D do."""
    raise Halt(0)

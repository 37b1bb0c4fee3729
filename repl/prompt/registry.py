"""The registry of the `:` commands, and the parsing of their arguments.

Help and completion are made from the same entries.
"""

import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from inspect import cleandoc

from kb.errors import HornbookError
from kb.support.did_you_mean import close_matches
from repl.prompt.session import Session

COMMAND = re.compile(r":(?P<name>[^\W\d]\w*|\?)\.?[^\S\n]*")
OPTION = re.compile(r"\A--[a-z]+(?:\s+|\.?\Z)|\s--[a-z]+\.?\s*\Z")  # before or after an argument

Action = Callable[[Session, str], None]


@dataclass(frozen=True)
class Command:
    """A command. `argument` shows what follows it, with brackets round what may be left out."""

    name: str
    argument: str
    description: str
    action: Action

    @property
    def usage(self) -> str:
        return f":{self.name} {self.argument}".rstrip()

    @property
    def brief_usage(self) -> str:
        """The usage without the options that take a value, which are left to its own help."""
        return re.sub(r" \[--[a-z]+ [A-Z]+\]", "", self.usage)

    @property
    def summary(self) -> str:
        return self.description.partition("\n")[0]

    @property
    def options(self) -> list[str]:
        return re.findall(r"--[a-z]+", self.argument)

    @property
    def takes_term(self) -> bool:
        """Whether its argument is Prolog text, which may run over several lines."""
        return "GOAL" in self.argument or "CLAUSE" in self.argument

    @property
    def takes_file(self) -> bool:
        return "FILE" in self.argument or "SOURCE" in self.argument


REGISTRY: dict[str, Command] = {}


def command(name: str, argument: str = "") -> Callable[[Action], Action]:
    """Register a function as a command. Its docstring is its help."""

    def register(action: Action) -> Action:
        REGISTRY[name] = Command(name, argument, cleandoc(action.__doc__ or ""), action)
        return action

    return register


def find_command(name: str) -> Command:
    if name not in REGISTRY:
        near = [known for known in REGISTRY if known.startswith(name)]
        near = near or close_matches(name, list(REGISTRY))
        remedy = f"did you mean :{near[0]}?" if near else ":help lists the commands"
        raise HornbookError(f"there is no command :{name}; {remedy}")
    return REGISTRY[name]


def run_command(session: Session, entry: str) -> None:
    """Carry out `entry`, which starts with the name of a command."""
    typed = COMMAND.match(entry)
    assert typed is not None
    found, argument = find_command(typed["name"].replace("?", "help")), entry[typed.end() :].strip()
    rest, options = take_options(argument)
    needed = found.argument and not found.argument.startswith("[")
    if (needed and not rest) or (rest and not found.argument) or options - {*found.options}:
        raise HornbookError(f"write it as {found.usage}")
    found.action(session, argument)


def take_options(argument: str) -> tuple[str, set[str]]:
    """Return an argument without its options, such as `--all`, and the options."""
    options = set()
    while option := OPTION.search(argument):
        options.add(option[0].strip(". \t\n"))
        argument = OPTION.sub("", argument, count=1).strip()
    return argument.strip(), options


def file_names(argument: str) -> list[str]:
    """Return the names in an argument. One with a space in it has quotes round it."""
    if "\0" in argument:
        raise HornbookError(f"{argument!r} is not a file name")
    words = shlex.shlex(argument.removesuffix("."), posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        return list(words)
    except ValueError:
        raise HornbookError("a quote is not closed in the name of a file") from None

"""The subcommands of `hornbook`.

To add one, write a click command of the same name and list its module here. The command gets the
`Console` through `click.pass_obj`, returns a `Status`, and raises `HornbookError` for bad input.
"""

from enum import IntEnum
from typing import NamedTuple


class Status(IntEnum):
    """How a command ended."""

    SUCCESS = 0
    NO = 1
    ERROR = 2  # a limit too
    INTERRUPTED = 130


class Subcommand(NamedTuple):
    """Where a command is defined, and its line in `hornbook --help`."""

    module: str
    summary: str


COMMANDS = {
    "query": Subcommand("repl.commands.query", "Print the answers to a goal."),
    "why": Subcommand("repl.commands.why", "Print a goal's proof, or why there is none."),
    "run": Subcommand("repl.commands.run", "Run a program, printing only its own output."),
    "export": Subcommand("repl.commands.export", "Write predicates as SQLite, CSV, JSON or rules."),
    "draw": Subcommand("repl.commands.draw", "Draw a relation, or which predicate uses which."),
    "check": Subcommand("repl.commands.check", "Find mistakes without running anything."),
    "test": Subcommand("repl.commands.test", "Run the rule tests."),
    "new": Subcommand("repl.commands.new", "Start a domain: rules, facts and tests."),
    "game": Subcommand(
        "repl.commands.game.commands", "Solve, play or learn a game defined by rules."
    ),
    "interview": Subcommand("repl.commands.interview.command", "Ask, conclude and explain."),
    "chess": Subcommand("repl.commands.chess.commands", "Explained chess advice."),
}

"""`hornbook` with no subcommand: the REPL, and the help for the whole program."""

import sys

import click

from inference import Halt
from kb.support.did_you_mean import close_matches
from repl.commands import COMMANDS, Status
from repl.console import Console, version
from repl.options import Setup, names_source, with_setup
from repl.prompt import terminal
from repl.prompt.dispatch import run_on_pipe
from repl.prompt.session import Session

COMMAND_LIST = "\b\nCommands (each has its own --help):\n" + "\n".join(
    f"  {name:11}{command.summary}" for name, command in COMMANDS.items()
)


def _print_version(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(version())
        context.exit()


class _Root(click.Command):
    """The REPL's command, which also gets every command line whose first word is mistyped."""

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_usage(ctx, formatter)
        formatter.write_usage(ctx.command_path, "COMMAND [ARGUMENTS]...", prefix="   or: ")

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and (meant := _command_like(args[0])):
            raise click.UsageError(f"No such command {args[0]!r}. Did you mean {meant!r}?", ctx)
        for word in args:
            if word in COMMANDS and not names_source(word):
                raise click.UsageError(f"Put the command first: hornbook {word} ...", ctx)
        return super().parse_args(ctx, args)


def _command_like(word: str) -> str | None:
    """Return the command that `word` resembles, unless it names a file."""
    if not word.isalpha() or names_source(word):
        return None
    return next(iter(close_matches(word, list(COMMANDS), cutoff=0.65)), None)


@click.command(cls=_Root, epilog=COMMAND_LIST)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether it is compiled.",
)
@with_setup
@click.pass_obj
def interact(console: Console, setup: Setup) -> int:
    """Answers from facts and rules, with the reasons for them.

    With no command, load the sources and answer questions typed at a prompt or read from a pipe.
    A SOURCE is a rule file, a data file (CSV, TSV, Excel, JSON, SQLite or GEDCOM), or a bundled
    rule set such as `family` or `relatives`.
    """
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    run = terminal.run_on_terminal if is_terminal else run_on_pipe
    session = Session(setup.engine(console), console, setup.standard)
    try:
        run(session, setup.sources)
    except Halt as halt:
        if halt.status:
            return halt.status
    is_unnoticed = session.has_lost_output and not session.screen.is_terminal
    return Status.ERROR if is_unnoticed else Status.SUCCESS

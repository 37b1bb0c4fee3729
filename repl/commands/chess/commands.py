"""The `hornbook chess` group of commands."""

from importlib import import_module

import click

NAMES = ("advise", "compare", "perft", "play", "review", "uci")  # each in a module of its name


class OnDemand(click.Group):
    """Only the command that is asked for is imported, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in NAMES else NAMES:  # click suggests a near one
            self.add_command(getattr(import_module(f"repl.commands.chess.{name}"), name))
        return self.commands.get(cmd_name)


@click.group(cls=OnDemand)
def chess() -> None:
    """Chess advice that gives its reasons."""

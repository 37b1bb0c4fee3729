"""The `hornbook chess` group of commands."""

from importlib import import_module

import click

MODULES = {
    "advise": "advise",
    "compare": "compare_algorithms",
    "drill": "drill",
    "perft": "perft",
    "play": "play",
    "review": "review",
    "uci": "uci",
}


class OnDemand(click.Group):
    """A command group that imports only the command asked for, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in MODULES else MODULES:  # click suggests a near one
            self.add_command(getattr(import_module(f"repl.commands.chess.{MODULES[name]}"), name))
        return self.commands.get(cmd_name)


@click.group(cls=OnDemand)
def chess() -> None:
    """Chess advice that gives its reasons."""

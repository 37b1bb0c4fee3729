"""The `hornbook` command: it picks a subcommand and turns its outcome into an exit status."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from repl import deferred, streams
from repl.commands import COMMANDS, Status
from repl.console import Console

INTERPRETED = (
    "Hornbook is running interpreted, which is many times slower. "
    "Install a C compiler and Python's headers, then install Hornbook again."
)
# Objects made between collections. Python's 700 has a load go over its own clauses again and again.
COLLECT_EVERY = 100_000


def launch() -> int:
    """Run this process's command line, with the garbage collector set for a process of our own."""
    gc.set_threshold(COLLECT_EVERY)
    status = main()
    gc.freeze()  # or Python would look for cycles among all that is left, only to exit
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default this process's, and return its exit status."""
    streams.prepare()
    sys.set_int_max_str_digits(0)  # Prolog's integers have no bound
    arguments, debug = _without_debug(sys.argv[1:] if arguments is None else arguments)
    console = Console(debug=debug)
    status: int = Status.SUCCESS
    try:
        status = _outcome(arguments, console)
        sys.stdout.flush()
    except BrokenPipeError:
        pass  # the reader has all that it wants
    except OSError as error:
        streams.drop_undeliverable()
        console.error(error)
        status = Status.ERROR
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    streams.drop_undeliverable()
    return status


def _without_debug(arguments: Sequence[str]) -> tuple[list[str], bool]:
    """Take out `--debug`, which every command accepts anywhere before a `--`."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    kept = [argument for argument in arguments[:end] if argument != "--debug"]
    return [*kept, *arguments[end:]], len(kept) < end


def _outcome(arguments: list[str], console: Console) -> int:
    """Run a command and report whatever stops it. Trouble with a stream is left to the caller."""
    try:
        return _dispatch(arguments, console)
    except deferred.click.exceptions.Exit as stop:
        return stop.exit_code
    except deferred.click.ClickException as error:
        error.show()
    except KeyboardInterrupt as interrupt:
        console.error(interrupt)
        return Status.INTERRUPTED
    except OSError:
        raise
    except Exception as error:
        console.error(error)
    return Status.ERROR


def _dispatch(arguments: list[str], console: Console) -> int:
    """Import only the command that is asked for, which keeps start-up short, and run it."""
    if arguments and arguments[0] in COMMANDS:
        name, *arguments = arguments
        module, title = COMMANDS[name].module, f"hornbook {name}"
    else:
        name, module, title = "interact", "repl.prompt.main", "hornbook"
    command: deferred.click.Command = getattr(import_module(module), name)
    with command.make_context(
        title, arguments, obj=console, help_option_names=["-h", "--help"]
    ) as context:
        if not deferred.inference.COMPILED:
            console.note(INTERPRETED)
        status = command.invoke(context)
    return status if isinstance(status, int) else Status.SUCCESS

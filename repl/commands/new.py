"""`hornbook new`: the first files of a domain, written as a model to copy."""

import shlex

import click

from inference import create_domain
from kb.sources import rule_sets
from repl.commands import Status
from repl.console import Console

NEXT = """\
Wrote {rules} (facts and rules) and {tests} (their tests). Try:
  hornbook query 'may_borrow(Reader, Book)' {source}
  hornbook why 'may_borrow(ben, dracula)' {source}
Then put in your own facts, rules and tests, and after each change:
  hornbook check {source}
  hornbook test {source}"""


@click.command()
@click.argument("name")
@click.pass_obj
def new(console: Console, name: str) -> Status:
    """Start a domain: facts and rules in NAME.pl, and their tests in NAME.plt.

    No file is ever overwritten.

    \b
    Example: hornbook new lending
    """
    rules, tests = create_domain(name)
    stem = name.removesuffix(".plt").removesuffix(".pl")
    source = f"./{rules}" if str(rules).startswith(("-", "~")) else str(rules)
    console.result(NEXT.format(rules=rules, tests=tests, source=shlex.quote(source)))
    if stem in rule_sets():
        console.note(f"note: in this folder, {stem} now means {rules} and not the bundled rule set")
    return Status.SUCCESS

"""`hornbook draw`: a picture of a relation, or of which predicate uses which."""

import os

import click

from inference import DRAWING_FORMATS, NothingToDraw, require_format, undecided_in_words
from repl.commands import Status
from repl.console import Console
from repl.destination import Destination, with_destination
from repl.options import Setup, goal_text, positive, with_setup
from repl.streams import repaired


@click.command()
@click.argument("relation", default="", metavar="RELATION")
@click.option("--calls", is_flag=True, help="Draw which predicate uses which; give no RELATION.")
@click.option("--around", type=repaired, metavar="X", help="Draw only what is near X.")
@click.option("--depth", type=positive, metavar="N", help="Arrows to follow from X [2].")
@with_destination(DRAWING_FORMATS)
@with_setup
@click.pass_obj
def draw(
    console: Console,
    relation: str,
    calls: bool,
    around: str | None,
    depth: int | None,
    form: str | None,
    output: str | None,
    setup: Setup,
) -> Status:
    """Draw RELATION: a name such as parent or parent/2, or a goal with two variables.

    A third variable labels the arrows. Every format but dot needs Graphviz.

    \b
    Examples: hornbook draw parent family relatives -o tree.svg
              hornbook draw --calls family -o rules.html
    """

    if not relation:
        raise click.UsageError("--calls needs a SOURCE." if calls else "RELATION is missing.")
    if not calls and "." in relation and os.path.isfile(relation):
        raise click.UsageError(f"{relation} is a file: put a RELATION or --calls before it.")
    if depth and around is None:
        raise click.UsageError("--depth counts from somewhere: give --around too.")
    destination = Destination.choose(DRAWING_FORMATS, form, output)
    require_format(destination.form)
    engine = setup.engine(console, data=True)
    engine.load(*[relation] * calls, *setup.sources)
    destination.spare_sources(engine)
    try:
        goal = None if calls else goal_text(relation)
        drawing = engine.draw(goal, around=around, depth=depth)
    except NothingToDraw as nothing:
        console.note(str(nothing))
        return Status.NO
    if drawing.one_way:
        console.note("It cannot be asked from both ends, so arrows may be missing.")
    if drawing.undecided:
        console.note(f"{undecided_in_words(drawing.undecided, are_more=True)}.")
    destination.write(drawing.render(destination.form), engine, console)
    return Status.SUCCESS

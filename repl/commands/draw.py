"""`hornbook draw`: a picture of a relation, or of which predicate uses which."""

import os

import click

from inference.errors import refusing_halt
from repl.commands import Status
from repl.console import Console
from repl.destination import PICTURES, Destination, with_destination
from repl.options import Setup, goal_text, positive, with_setup
from repl.streams import repaired

FORMS = ("dot", *PICTURES, "html")
DEPTH = 2


@click.command()
@click.argument("relation", default="", metavar="RELATION")
@click.option("--calls", is_flag=True, help="Draw which predicate uses which; give no RELATION.")
@click.option("--around", type=repaired, metavar="X", help="Draw only what is near X.")
@click.option("--depth", type=positive, metavar="N", help=f"Arrows to follow from X [{DEPTH}].")
@with_destination(FORMS)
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
    from inference.explain.views.graphviz import find_dot, render
    from inference.tools.draw.calls import call_graph
    from inference.tools.draw.relations import NothingToDraw, Relation

    if not relation:
        raise click.UsageError("--calls needs a SOURCE." if calls else "RELATION is missing.")
    if not calls and "." in relation and os.path.isfile(relation):
        raise click.UsageError(f"{relation} is a file: put a RELATION or --calls before it.")
    if depth and around is None:
        raise click.UsageError("--depth counts from somewhere: give --around too.")
    destination = Destination.choose(FORMS, form, output)
    form = destination.form
    if form != "dot":
        find_dot(form)
    engine = setup.engine(console, data=True)
    engine.load(*[relation] * calls, *setup.sources)
    destination.spare_sources(engine)
    try:
        if calls:
            graph = call_graph(engine, around, depth or DEPTH)
        else:
            asked = Relation(engine, goal_text(relation))
            with refusing_halt():
                graph = asked.whole() if around is None else asked.around(around, depth or DEPTH)
            if asked.one_way:
                console.note("It cannot be asked from both ends, so arrows may be missing.")
    except NothingToDraw as nothing:
        console.note(str(nothing))
        return Status.NO

    remedy = "draw less with --around and --depth"
    content: str | bytes
    if form == "dot":
        content = graph.to_dot()
    elif form == "html":
        from inference.explain.views.html import picture_page

        content = picture_page(graph, render(graph, "svg", setup.timeout, remedy))
    else:
        content = render(graph, form, setup.timeout, remedy)
    destination.write(content, engine, console)
    return Status.SUCCESS

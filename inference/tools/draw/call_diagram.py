"""Draw which of a program's predicates uses which. Nothing is run."""

from collections.abc import Iterator
from typing import NamedTuple

from inference.explain.views.graphviz import (
    AMBER,
    DASHED,
    GREEN,
    MOST_ARROWS,
    RED,
    SQUARE,
    Arrow,
    Box,
    Graph,
)
from inference.kernel.constants.layout import Pred
from inference.runtime.runtime import Runtime
from inference.tools.draw.relation_diagram import NothingToDraw
from kb.errors import HornbookError
from kb.support.did_you_mean import did_you_mean
from kb.support.english import counted
from kb.terms import Compound, Term

NEGATED = {"style": "dashed", "color": RED["color"], "fontcolor": RED["color"]}


class Use(NamedTuple):
    """A call of a predicate, perhaps `through` one such as findall."""

    pred: int
    negated: bool
    through: str


def call_diagram(runtime: Runtime, around: str | None, depth: int) -> Graph:
    """Return the whole program, or what lies within `depth` arrows of the predicates of a name."""
    store = runtime.store
    with runtime.lock:
        runtime.refresh()
        own = [
            pred
            for module in store.modules()
            for pred in store.defined(module).values()
            if _is_drawn(runtime, pred)
        ]
        graph = Graph("Which predicate uses which", {"rankdir": "LR", "nodesep": "0.15"})
        for pred in own:
            bodies, facts = _definition(runtime, pred)
            graph.boxes[pred] = _box(_name(runtime, pred), len(bodies), facts)
            uses = (use for body in bodies for use in _uses(runtime, store.module(pred), body))
            graph.arrows += [_arrow(pred, use) for use in dict.fromkeys(uses)]
        for arrow in graph.arrows:
            if arrow.end not in graph.boxes and isinstance(arrow.end, int):
                name = _name(runtime, arrow.end)
                graph.boxes[arrow.end] = Box(f"? {name}", {**AMBER, **DASHED}, ("not defined",))
    if not graph.boxes:
        raise NothingToDraw("Nothing to draw: the sources define no predicate.")
    if around is not None:
        _keep_around(graph, around, depth)
    if max(len(graph.arrows), len(graph.boxes)) > MOST_ARROWS:
        remedy = "try a smaller `depth`" if around else "draw a part with the `around` option"
        raise HornbookError(f"over {MOST_ARROWS:,} arrows or boxes are too many; {remedy}")
    return graph


def _is_drawn(runtime: Runtime, pred: int) -> bool:
    """Tell whether a predicate gets a box: not the library's, nor one that stores indirect rules.

    Forward rules and rules with factors are drawn as what they conclude.
    """
    return not (
        runtime.store.is_library(pred)
        or runtime.store.key(pred)[0].startswith("$")
        or runtime.hooks.form_of(pred)
    )


def _definition(runtime: Runtime, pred: int) -> tuple[list[Term], int]:
    """Return the bodies of all the rules that conclude a predicate, and how many facts it has."""
    store, indirect = runtime.store, runtime.hooks.indirect_rules(pred)
    plain = [body for _, body in store.rules(pred) if body != "true"]
    others = [Compound(":", (rule.module, rule.body)) for rule in indirect if rule.body != "true"]
    return plain + others, store.get(pred, Pred.LIVE) - len(plain) + len(indirect) - len(others)


def _name(runtime: Runtime, pred: int) -> str:
    store = runtime.store
    (name, arity), module = store.key(pred), store.module(pred)
    return f"{'' if module == 'user' else f'{module}:'}{runtime.show(name)}/{arity}"


def _box(name: str, rules: int, facts: int) -> Box:
    counts = [counted(count, noun) for count, noun in ((rules, "rule"), (facts, "fact")) if count]
    return Box(name, {} if rules else {**GREEN, **SQUARE}, (", ".join(counts) or "no facts",))


def _arrow(caller: int, use: Use) -> Arrow:
    words = ["not"] * use.negated + [use.through] * bool(use.through)
    return Arrow(caller, use.pred, ", ".join(words), NEGATED if use.negated else {})


def _uses(runtime: Runtime, module: str, body: Term) -> Iterator[Use]:
    """Yield the calls of whatever is not built in, looking inside the goals that others take."""
    for call in runtime.graph.calls_in(body, module):
        record = runtime.store.record(call.module, *call.key)
        if call.key[0] != "!" and not call.key[0].startswith("$"):
            pred = runtime.linker.find(record)
            if not pred or not runtime.store.is_library(pred):
                yield Use(pred or record, call.negated, call.through)


def _keep_around(graph: Graph, name: str, depth: int) -> None:
    names = {key: box.text.removeprefix("? ") for key, box in graph.boxes.items()}
    bare = {key: full.rpartition("/")[0] for key, full in names.items()}
    centres = {key for key in names if name in (names[key], bare[key])}
    if not centres:
        hint = did_you_mean(name, sorted(set(bare.values())), 2, 0.7, prefix="; ")
        raise HornbookError(f"unknown predicate {name}{hint}")
    reached = set(centres)
    for _ in range(depth):
        pairs = [(arrow.start, arrow.end) for arrow in graph.arrows]
        more = {end for pair in pairs if not reached.isdisjoint(pair) for end in pair} - reached
        if not more:
            break
        reached |= more
    graph.title += f", around {name}"
    graph.arrows = [arrow for arrow in graph.arrows if {arrow.start, arrow.end} <= reached]
    graph.boxes = {
        key: Box(box.text, {**box.look, "penwidth": "2.6"}, box.remarks) if key in centres else box
        for key, box in graph.boxes.items()
        if key in reached
    }

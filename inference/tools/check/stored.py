"""The rules that a program holds now, whether they were loaded or told, with their calls."""

from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from inference.kernel.constants.layout import Clause, Shape
from inference.program.calls import Call, calls_in, marks_in
from kb.clauses import conjunction, key_of, parts
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


class StoredRule(NamedTuple):
    """A clause that gives `pred` answers with these `args`. A question is one with no `pred`."""

    pred: int
    args: tuple[Term, ...]
    calls: list[Call]
    origin: int


def stored_rules(runtime: "Runtime") -> Iterator[StoredRule]:
    """Yield each clause that has a body or a variable, and each conclusion of a forward rule."""
    store, expertise = runtime.store, runtime.expertise
    marks = cache(partial(marks_in, runtime))
    for pred in store.own_preds():
        module = store.module(pred)
        is_forward = runtime.chainer is not None and pred in runtime.chainer.arrows
        for clause in store.clauses(pred, Shape.FLAT if is_forward else Shape.OPEN):
            arguments, body = store.contents(clause)
            heads: list[Term] = [Compound(store.key(pred)[0], tuple(arguments))]
            if is_forward:
                from inference.forward.rules import sides

                conditions, heads, actions = sides(runtime, heads[0], module)
                body, heads = conjunction([*conditions, *actions]), heads or ["true"]
            elif expertise and expertise.holds_factors(pred):
                heads = arguments[:1]
            calls = calls_in(body, module, 0, marks)
            for head in heads:
                owner = runtime.linker.own(store.record(module, *key_of(head) or ("true", 0)))
                args = (parts(head) or ("", ()))[1]
                yield StoredRule(owner or pred, args, calls, store.get(clause, Clause.ORIGIN))

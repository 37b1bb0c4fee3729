"""Why a call of `rules/library/graphs.pl` fails: another result, no path, or a cycle."""

from typing import Any

from inference.explain.builtin_sentences import Phrase
from inference.explain.graph_sentences import route
from inference.explain.why_not.failures import Failure
from inference.explain.why_not.near_misses import near_miss
from inference.explain.why_not.search import PROOF, WhyNotSearch
from inference.explain.why_not.words import Words, denied, phrase_of, value_words
from kb.clauses import parts, unqualified
from kb.terms import Compound, Term, Var, compound, variables

GIVEN = {"shortest_path": 3, "top_n": 2}  # the arguments before the results, if more than one


def tell_graph_failure(failure: Failure, search: WhyNotSearch) -> None:
    """Say what the result is instead of the one that was asked for, or else why there is none."""
    module, goal = failure.module, failure.goal
    assert isinstance(goal, Compound)
    given = GIVEN.get(goal.functor, 1)
    general = Compound(goal.functor, (*goal.args[:given], *(Var() for _ in goal.args[given:])))
    asked = search.nodes.phrase(module, goal)
    failure.says, failure.need = [denied(asked)], [asked]
    is_open = all(isinstance(each, Var) for each in goal.args[given:])
    if not search.holds(module, general) if is_open else search.fails(module, general):
        failure.says = [denied(search.nodes.phrase(module, general))]
        if goal.functor == "topological_order":
            _tell_cycle(failure, goal.args[0], search)
        elif goal.functor == "shortest_path":
            _tell_reach(failure, goal, search)
    elif is_open:  # only a goal that waits on its variables, such as dif/2, can have stopped it
        failure.says = [asked, ", but the other conditions rule it out"]
    elif goal.functor == "cyclic_component":
        _tell_group(failure, goal, general, search)
    elif not variables([*goal.args[1:given]]) and _tell_actual(failure, general, search):
        failure.says = [*(failure.actual or ()), ", and not ", *_wanted(goal.args[given:], goal)]
        return
    if failure.actual:
        failure.says = [*failure.says, ": ", *failure.actual]
        failure.causes = [failure.says]


def _tell_actual(failure: Failure, goal: Term, search: WhyNotSearch) -> bool:
    """Give the sentence and the edges of a goal that holds instead, unless blanks leave it open."""
    for answer in search.values(failure.module, goal, goal, 1):
        for proof in search.prove(failure.module, answer):
            if proof.holds:
                failure.actual, failure.proofs = [phrase_of(proof)], proof.because
    return failure.actual is not None


def _wanted(results: tuple[Term, ...], goal: Compound) -> Words:
    result, *cost = results
    if goal.functor == "shortest_path" and isinstance(result, list) and not variables(result):
        words: Words = [route(result) if result else value_words(result)]
    else:
        words = [] if isinstance(result, Var) else [value_words(result)]
    if cost and not isinstance(cost[0], Var):
        words += [" with a total of " * bool(words), value_words(cost[0])]
    return words


def _tell_group(failure: Failure, goal: Compound, general: Compound, search: WhyNotSearch) -> None:
    """Name the group that the first of the nodes is in."""
    nodes, group = goal.args[1], general.args[1]
    if isinstance(nodes, list) and nodes:
        has_first = compound(":", "lists", compound("memberchk", nodes[0], group))
        for found in search.values(failure.module, compound(",", general, has_first), group, 1):
            _tell_actual(failure, compound(goal.functor, goal.args[0], found), search)


def _tell_cycle(failure: Failure, edge: Term, search: WhyNotSearch) -> None:
    query = compound("$cycle_steps", compound(":", failure.module, edge), PROOF)
    for found in search.values("system", query, PROOF, 1):
        nodes, steps = found.args
        failure.actual = [route(nodes), " is a cycle"]
        failure.proofs = search.builder.build(steps)
        if more := steps[-1].args[0]:
            failure.note = [f"{more:,} more are not shown"]


def _tell_reach(failure: Failure, goal: Compound, search: WhyNotSearch) -> None:
    reached = Var()
    query = compound("$reached", compound(":", failure.module, goal), reached)
    for nodes in search.values("system", query, reached, 1):
        words = "{From} leads only to {Nodes:list}" if nodes else "no edge leads away from {From}"
        values: dict[str, Any] = {"From": goal.args[1], "Nodes": nodes}
        failure.actual = [Phrase(goal, words, values)]
        if search.row is None:  # a row's values come from the data, not from typing
            ends = (Var(), goal.args[2]) if nodes else (goal.args[1], Var())
            failure.note = _misspelt_end(failure.module, goal, ends, search)


def _misspelt_end(
    module: str, goal: Compound, ends: tuple[Term, Term], search: WhyNotSearch
) -> Words | None:
    """Return a hint, if no edge has one of the `ends` but some have a name like it."""
    module, closure = unqualified(goal.args[0], module)
    name, first = parts(closure) or ("", ())
    edge = Compound(name, (*first, *ends, *(Var() for _ in goal.args[4:])))
    if not name.isidentifier() or not search.hints(module, compound("\\+", edge), Var(), 1):
        return None
    return near_miss(module, edge, search, may_swap=False)

"""Tell a recursion that is only deep from one that may never end, for a limit's message."""

from collections.abc import Sequence

from inference.kernel.constants.layout import Clause
from inference.program.body_walker import Call
from inference.program.call_graph import RuleCalls
from inference.program.program import Program
from kb.terms import Compound, Term, Var, subterms

BELOW, ABOVE = ("<", "=<"), (">", ">=")


def may_never_end(program: Program, clause: int) -> bool:
    """Tell whether nothing shows that the recursion of a clause's predicate ends.

    It ends if tables see to it, or if each call of itself comes nearer an end in the same argument.
    """
    pred = program.store.get(clause, Clause.OWNER)
    if program.auto_tabling.always_ends(pred):
        return False
    key, rules = program.store.key(pred), program.graph.rules(pred)
    steps = [(rule, call) for rule in rules for call in rule.calls if call.key == key]
    others = program.graph.first_step(pred).own - {pred}
    if not steps or any(pred in program.graph.reach(other).own for other in others):
        return True
    return not any(
        all(_comes_nearer(rule, call, place) for rule, call in steps) for place in range(key[1])
    )


def _comes_nearer(rule: RuleCalls, call: Call, place: int) -> bool:
    """Tell whether a call gets a part of the head's argument, or a number nearer to its bound."""
    before, after = rule.args[place], call.all_args[place]
    if not isinstance(after, Var) or after is before:
        return False
    if any(part is after for part in subterms(before)):
        return True
    earlier = rule.calls[: next(n for n, each in enumerate(rule.calls) if each is call)]
    sure = [each for each in earlier if not each.negated and each.branch in (None, call.branch)]
    kept = [mine for mine, its in zip(rule.args, call.all_args, strict=True) if mine is its]
    for each in sure:
        match each.term:
            case Compound("is", (result, Compound("+" | "-" as sign, (source, int(step))))) if (
                result is after and source is before and step > 0
            ):
                return any(_is_bound(test, before, sign == "+", kept) for test in sure)
    return False


def _is_bound(test: Call, counter: Term, rises: bool, kept: Sequence[Term]) -> bool:
    """Tell whether a test stops a counter at a number, or at an argument that is passed on."""
    if test.key[0] not in BELOW + ABOVE or len(test.args) != 2:
        return False
    left, right = test.args if (test.key[0] in BELOW) == rises else test.args[::-1]
    return left is counter and (isinstance(right, int) or any(right is each for each in kept))

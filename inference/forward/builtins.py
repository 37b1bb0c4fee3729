"""The builtins with which forward rules report to their engine."""

from typing import TYPE_CHECKING

from inference.error_messages import shown
from inference.forward.chainer import Chainer
from inference.forward.rules import mistake
from inference.program.arguments import need_integer
from inference.program.builtins import Result, builtin
from kb.clauses import unqualified
from kb.terms import Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


@builtin("'$count_firing'(+Rule)", pure=True)
def count_firing(runtime: "Runtime", number: Term) -> Result:
    Chainer.of(runtime).count_firing(need_integer(number))
    return True


@builtin("'$failed'(+Rule, +Action)")
def action_failed(runtime: "Runtime", number: Term, action: Term) -> Result:
    place = runtime.origins.cite(Chainer.of(runtime).rules[need_integer(number)].origin)
    words = f"warning: the action {shown(unqualified(action, '')[1])} failed"
    runtime.notify(f"{place}: {words}" if place else words)
    return True


@builtin("'$not_a_fact'(+Conclusion)", pure=True)
def not_a_fact(conclusion: Term) -> Result:
    raise mistake(f"the conclusion {shown(conclusion)} still has a variable, so it is no fact")

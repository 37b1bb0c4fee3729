"""The builtins that declare questions, and through which an interview's goal gets its answers."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from inference.error_messages import shown
from inference.expert.expertise import Expertise
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import need_integer, need_list
from kb.clauses import unqualified
from kb.errors import HornbookError
from kb.terms import Compound, Term, Var

if TYPE_CHECKING:
    from inference.expert.sitting import Sitting
    from inference.runtime.runtime import Runtime

MOST_SUPPOSED_DEPTH = 100  # of rules below a doubt
MOST_SUPPOSED_ANSWERS = 1000
MOST_SUPPOSED_INFERENCES = 200_000


def sitting_of(runtime: "Runtime") -> "Sitting | None":
    """Forward rules and the queries of Python predicates are no part of an interview."""
    sitting = expertise.sitting if (expertise := Expertise.find(runtime)) else None
    is_own = sitting and len(runtime.running) == sitting.depth + 1
    return sitting if is_own and not runtime.db.is_settling else None


def place_of(runtime: "Runtime", about: Any) -> str:
    """Return `file:line: ` for a clause as `'$clause'/3` describes it, or nothing."""
    place = runtime.origins.cite(about.args[0].args[1]) if about != "none" else None
    return f"{place}: " if place else ""


@builtin("askable(:Goal, +Question)")
@builtin("askable(:Goal, +Question, +Kind)")
def askable(runtime: "Runtime", goal: Term, question: Term, kind: Term = "yes_no") -> Result:
    """An interview may put Question to find out about Goal.

    Kind is `one_of(Choices)`, `number(Low, High)` or `text`, or else the answer is yes or no.
    """
    from inference.expert.askables import BadDeclaration, declared

    expertise = Expertise.of(runtime)
    try:
        expertise.add_askable(declared(goal, question, kind))
    except BadDeclaration as fault:
        expertise.refuse(fault)
    return True


@builtin("interview(:Goal, +Answers)")
def interview(runtime: "Runtime", goal: Term, answers: Term) -> Result:
    """An interview with Answers concludes Goal.

    Answers is a list of `yes(Fact)`, `no(Fact)` and `unknown(Fact)`. A question that it leaves out
    is an error, unless it has `otherwise(no)` or `otherwise(unknown)`.
    """
    return [(found, None) for found, _ in _concluded(runtime, goal, answers)]


@builtin("interview(:Goal, +Answers, -Certainty)")
def interview_with_certainty(runtime: "Runtime", goal: Term, answers: Term, _: Term) -> Result:
    """An interview with Answers concludes Goal with Certainty. The most certain comes first."""
    concluded = _concluded(runtime, goal, answers)
    return [(found, None, runtime.decimals.as_typed(sure)) for found, sure in concluded]


def _concluded(runtime: "Runtime", goal: Term, answers: Term) -> list[tuple[Term, float]]:
    from inference.expert.rehearsal import rehearse

    module = unqualified(goal, "user")[0]
    found = rehearse(runtime, goal, need_list(answers))
    return [(Compound(":", (module, each.term)), each.certainty) for each in found]


@builtin("'$voice'(-Voice)", pure=True)
def voice(runtime: "Runtime", _: Term) -> Result:
    return ("muted" if sitting_of(runtime) else "none",)


@builtin("'$questions'(+Goal, -Questions)", pure=True)
def questions(runtime: "Runtime", qualified: Term, _: Term) -> Result:
    module, goal = unqualified(qualified, "user")
    sitting, found = sitting_of(runtime), list[Term]()
    for question, general in (
        expertise.topics(module, goal) if (expertise := Expertise.find(runtime)) else ()
    ):
        status: Term = Compound("open", (0,)) if question else "unbound"
        if question and sitting:
            status = sitting.status(question, goal)
        found.append(Compound("-", (Compound(":", (module, general)), status)))
    return None, found


@builtin("'$ask'(+Question, +Rules)", pure=True, finite=False)
def ask(runtime: "Runtime", number: Term, rules: Term) -> Result:
    from inference.expert.sitting import Asking

    sitting = sitting_of(runtime)
    assert sitting is not None
    sitting.stop_listening()
    raise Asking(sitting.questions[need_integer(number)], need_list(rules))


@builtin("'$not_asked'(+Goal)", pure=True)
def not_asked(runtime: "Runtime", goal: Term) -> Result:
    expertise = Expertise.find(runtime)
    if expertise and not (expertise.pointed_out or expertise.sitting or runtime.db.is_settling):
        expertise.pointed_out = True
        runtime.notify(
            f"note: only an interview asks about {_written(runtime, goal)}, so here just the "
            "stated facts count; see `hornbook interview`"
        )
    return True


@builtin("'$unbound_question'(+Goal, +Rule)", pure=True)
def unbound_question(runtime: "Runtime", goal: Term, rule: Term) -> Result:
    raise HornbookError(
        f"{place_of(runtime, rule)}cannot ask about {_written(runtime, goal)}, since it has a "
        "variable; give that a value first, or declare a menu with one_of([...])"
    )


def _written(runtime: "Runtime", goal: Term) -> str:
    from inference.expert.answers import written

    plain = unqualified(goal, "user")[1]
    return written(expertise, plain) if (expertise := Expertise.find(runtime)) else shown(plain)


@builtin("'$refuel'", pure=True)
def refuel(runtime: "Runtime") -> Result:
    from inference.expert.sitting import MOST_SUPPOSED

    if sitting := sitting_of(runtime):
        sitting.fuel = MOST_SUPPOSED
    return True


@builtin("'$may_suppose'(+Depth)", pure=True)
def may_suppose(runtime: "Runtime", depth: Term) -> Result:
    sitting = sitting_of(runtime)
    assert sitting is not None
    sitting.fuel -= 1
    return sitting.fuel > 0 and need_integer(depth) < MOST_SUPPOSED_DEPTH


@builtin("'$harmless'(+Goal, +Questions, -Answers)", pure=True, finite=False)
def harmless(runtime: "Runtime", goal: Term, numbers: Term, _: Term) -> Result:
    result = Var()
    both = Compound(",", (goal, Compound("=", (result, goal))))
    limits = replace(runtime.limits, inferences=MOST_SUPPOSED_INFERENCES)
    search = runtime.search(both, "system", [result], limits, {})
    search.forbid_effects()
    found: list[Term] = []
    try:
        while len(found) < MOST_SUPPOSED_ANSWERS:
            if (values := search.next()) is None:
                return None, None, found
            found += values
    except HornbookError:
        spoil(runtime, goal, numbers)
    finally:
        search.close()
    return False


@builtin("'$spoil'(+Goal, +Questions)", pure=True, finite=False)
def spoil(runtime: "Runtime", goal: Term, numbers: Term) -> Result:
    expertise = Expertise.find(runtime)
    assert expertise is not None and expertise.sitting is not None
    if numbers and expertise.natures.may_change(*unqualified(goal, "user")):
        expertise.sitting.spoiled.update(map(need_integer, need_list(numbers)))
    return True


@builtin("'$spoiled'(-Questions)", pure=True)
def spoiled(runtime: "Runtime", _: Term) -> Result:
    sitting = sitting_of(runtime)
    return (list[Term](sorted(sitting.spoiled) if sitting else ()),)

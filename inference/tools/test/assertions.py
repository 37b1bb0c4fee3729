"""Decide whether one case of a test passes, and explain it if it does not."""

from dataclasses import replace

from inference.builtins.streams.input_streams import InputEnded
from inference.errors import Halt, LimitError, PrologError
from inference.runtime.error_locations import point_at
from inference.runtime.undecided import UndecidedError
from inference.runtime.unknown_predicates import missing_predicate
from inference.tools.test.fixture import Fixture, TestOverLimit, is_huge
from inference.tools.test.outcomes import TestResult
from inference.tools.test.units import OUTCOMES, Options, Test
from kb.clauses import unqualified
from kb.errors import HornbookError
from kb.terms import Compound, Term, Var, variables
from kb.writer import write_canonical, write_term

STOPS = (HornbookError, Halt, TestOverLimit)
EQUALITIES = ("=", "==", "=@=", "=:=")
HIDDEN = "note: the rules cannot see the unit's own {name}; to add to theirs, assert {outer}:Fact"
MAX_MESSAGE_CHARACTERS = 2000  # characters of an error's message


def packed(options: Options) -> Term:
    """Return options as one term, so that a goal can bind the variables that they share."""
    return [Compound(name, (value,)) for name, value in options.items()]


def unpacked(term: Term) -> Options:
    assert isinstance(term, list)
    return {each.functor: each.args[0] for each in term if isinstance(each, Compound)}


def prepare(fixture: Fixture, options: Options, whose: str) -> Options | TestResult:
    """Run a condition and a setup. Return the options as these leave them, or why not to go on."""
    for step in ("condition", "setup"):
        if step not in options:
            continue
        try:
            after = fixture.bound_by(options[step], packed(options))
        except STOPS as stop:
            return stopped_result(fixture, stop, f"in {whose} {step}, ")
        if after is None and step == "condition":
            return TestResult("skipped", None, f"{whose} condition does not hold")
        if after is None:
            why = fixture.why_not(options[step])
            return TestResult("failed", "setup", f"{whose} setup has no answer", why=why)
        options = unpacked(after)
    return options


def clean_up(fixture: Fixture, options: Options) -> str | None:
    """Run a cleanup, and return what went wrong with it, which does not fail the test."""
    try:
        if "cleanup" in options and fixture.once(options["cleanup"], []) is None:
            return "its cleanup has no answer"
    except STOPS as stop:
        return stopped_result(fixture, stop, "in its cleanup, ").message
    return None


def run_case(fixture: Fixture, test: Test, case: Options) -> TestResult:
    """Run a case: a test's options, with its body under `body`."""
    options = prepare(fixture, case, "its")
    if isinstance(options, TestResult):
        return options
    kind = next((each for each in OUTCOMES if each in options), "true")
    expected = options.get(kind, "true")
    ending, cleanup = Var(), Var()
    attempt = Compound(
        "$attempt_test", (Compound(kind, (expected,)), fixture.unit.module, options["body"], ending)
    )
    goal = Compound(",", (attempt, Compound("=", (cleanup, options.get("cleanup", "true")))))
    try:
        values = fixture.once(goal, [ending, cleanup], "system")
        result = _failed_assertion(fixture) or _result_of(
            fixture, kind, options, values and values[0]
        )
        options = options | {"cleanup": values[1]} if values and "cleanup" in options else options
    except PrologError as error:
        result = _failed_assertion(fixture) or _result_of_error(
            fixture, test, error, options.get("throws")
        )
    except STOPS as stop:
        result = stopped_result(fixture, stop)
    hidden = fixture.shadowed_predicates() if result.status == "failed" else []
    remarks = [HIDDEN.format(name=name, outer=fixture.unit.outer) for name in hidden]
    remarks += filter(None, [clean_up(fixture, options)])
    if "fixme" in options:
        state = "it passes now" if result.status == "passed" else "it still fails"
        return TestResult("fixme", result.cause, f"{plain_text(options['fixme'])} ({state})")
    return replace(result, message="\n".join(filter(None, (result.message, *remarks))) or None)


def plain_text(term: Term) -> str:
    """Return a test's name or a reason as text. Words need no quotes."""
    return write_term(term, quoted=isinstance(term, Compound | list), spacing=True)


def stopped_result(
    fixture: Fixture, stop: HornbookError | Halt | TestOverLimit, where: str = ""
) -> TestResult:
    """Return the result of a test with a goal that did not get to its end."""
    if isinstance(stop, Halt):
        return TestResult("failed", "halt", f"{where}it called halt")
    if isinstance(stop, InputEnded):
        return TestResult(
            "failed", "input", f"{where}it kept asking for input, and a test has none"
        )
    if isinstance(stop, UndecidedError):
        return TestResult("failed", "undecided", f"{where}{stop}")
    error: HornbookError | None
    if isinstance(stop, TestOverLimit):
        words = f"it {fixture.runtime.limits.words_for(stop.resource)}"
        cause, error = stop.resource, stop.error
    else:
        cause, error = "memory" if _is_out_of_memory(stop) else "error", stop
        words = "it ran out of memory" if cause == "memory" else "it raised an error"
    detail = (
        f"\n{error}"[:MAX_MESSAGE_CHARACTERS].replace(f"{fixture.unit.module}:", "")
        if error
        else ""
    )
    return TestResult("failed", cause, f"{where}{words}{detail}")


def _is_out_of_memory(error: HornbookError) -> bool:
    match error.term if isinstance(error, PrologError) else None:
        case Compound("error", (Compound("resource_error", ("memory",)), _)):
            return True
    return False


def _failed_assertion(fixture: Fixture) -> TestResult | None:
    match fixture.failed_assertions:
        case [Compound(_, (ball, qualified))]:
            goal = unqualified(qualified, "")[1]
            message = f"the assertion {fixture.show(goal)} does not hold"
            if ball != "fail":
                detail = PrologError(ball).message[:MAX_MESSAGE_CHARACTERS]
                return TestResult("failed", "assertion", f"{message}\n{detail}")
            return TestResult("failed", "assertion", message, why=fixture.why_not(qualified))
    return None


def _result_of_error(
    fixture: Fixture, test: Test, error: PrologError, expected: Term | None
) -> TestResult:
    if expected is not None and _is_expected(fixture, error, expected):
        return TestResult("passed")
    if error.diagnostic is None and missing_predicate(error.term):
        error.diagnostic = point_at(error, test.source, test.sentence, None)
    result = stopped_result(fixture, error)
    if expected is None:
        return result
    return replace(result, expected=fixture.show(expected), found=fixture.show(error.term))


def _is_expected(fixture: Fixture, error: PrologError, expected: Term) -> bool:
    match expected:
        case Var() | Compound("error", (Var(), _)) if isinstance(error, LimitError):
            return False  # hitting a limit does not count as raising the expected error
    try:
        return fixture.once(Compound("subsumes_term", (expected, error.term)), [], "system") == []
    except STOPS:
        return False


def _result_of(fixture: Fixture, kind: str, options: Options, ending: Term | None) -> TestResult:
    body = options["body"]
    match ending:
        case "passed":
            return TestResult("passed")
        case Compound("wrong", (Compound(test, (found, expected)),)) if test in EQUALITIES:
            if _is_backwards(options["true"], body):
                found, expected = expected, found
            values = fixture.show(expected), fixture.show(found)
            return TestResult("failed", "wrong_answer", "it gave another answer", *values)
        case Compound("wrong", (condition,)):
            message = f"{fixture.show(condition)} does not hold"
            return TestResult("failed", "wrong_answer", message, why=fixture.why_not(condition))
        case Compound("answered", (answer,)) if kind == "fail":
            why = fixture.proof(body)
            given = fixture.show(answer) if why is None else None
            return TestResult("failed", "answer", "it should have no answer", None, given, why)
        case Compound("answered", (answer,)):
            values = fixture.show(options["throws"]), fixture.show(answer)
            return TestResult("failed", "no_error", "it should have raised an error", *values)
        case Compound("differ", (list(answers), list(listed))):
            return _difference(fixture, options[kind], body, answers, listed)
    if kind == "throws":
        message = "it should have raised an error, and has no answer"
        wanted = fixture.show(options["throws"])
        return TestResult("failed", "no_error", message, wanted, why=fixture.why_not(body))
    return TestResult("failed", "no_answer", "it has no answer", why=fixture.why_not(body))


def _is_backwards(condition: Term, body: Term) -> bool:
    """Tell whether a comparison has the answer on its right, as in `3 == Sum`."""
    match condition:
        case Compound(test, (left, right)) if test in EQUALITIES:
            own = set(variables(body))
            return own.isdisjoint(variables(left)) and not own.isdisjoint(variables(right))
    return False


def _difference(
    fixture: Fixture, comparison: Term, body: Term, found: list[Term], expected: list[Term]
) -> TestResult:
    """Explain the first answer that is missing, or else the first that should not be there."""
    assert isinstance(comparison, Compound)
    values = fixture.show(expected), fixture.show(found)
    result = TestResult("failed", "wrong_answer", "it gave other answers", *values)
    if comparison.functor != "==" or is_huge([found, expected]) or variables([found, expected]):
        return result
    have, want = ({write_canonical(each): each for each in side} for side in (found, expected))
    missing = [term for text, term in want.items() if text not in have]
    extra = [term for text, term in have.items() if text not in want]
    if not missing and not extra:
        flaw = "order" if len(found) == len(expected) else "number of times"
        remedy = "set(...) in place of all(...) would accept that"
        return replace(result, message=f"the answers differ only in their {flaw}; {remedy}")
    odd = (missing or extra)[0]
    message = f"the answer {fixture.show(odd)} {'is missing' if missing else 'should not be there'}"
    if fixture.had_effects:
        return replace(result, message=message)
    try:
        goal = fixture.bound_by(Compound("=", (comparison.args[0], odd)), body)
    except STOPS:
        goal = None
    why = None if goal is None else fixture.why_not(goal) if missing else fixture.proof(goal)
    return replace(result, message=message, why=why)

"""Deciding whether one case of a test passes, and finding what to say if it does not."""

from dataclasses import replace

from inference.builtins.streams.input_streams import InputEnded
from inference.errors import Halt, LimitError, PrologError
from inference.tools.test.bench import Bench, Overrun, is_huge
from inference.tools.test.outcomes import Verdict
from inference.tools.test.units import OUTCOMES, Options, Test
from kb.clauses import unqualified
from kb.errors import HornbookError
from kb.terms import Compound, Term, Var, variables
from kb.writer import write_canonical, write_term

Stopped = (HornbookError, Halt, Overrun)
EQUALITIES = ("=", "==", "=@=", "=:=")
HIDDEN = "note: the rules cannot see the unit's own {name}; to add to theirs, assert {outer}:Fact"
MOST_MESSAGE = 2000  # characters of an error's message


def packed(options: Options) -> Term:
    """Return options as one term, so that a goal can bind the variables that they share."""
    return [Compound(name, (value,)) for name, value in options.items()]


def unpacked(term: Term) -> Options:
    assert isinstance(term, list)
    return {each.functor: each.args[0] for each in term if isinstance(each, Compound)}


def prepare(bench: Bench, options: Options, whose: str) -> Options | Verdict:
    """Run a condition and a setup. Return the options as these leave them, or why not to go on."""
    for step in ("condition", "setup"):
        if step not in options:
            continue
        try:
            after = bench.after(options[step], packed(options))
        except Stopped as stop:
            return stopped(bench, stop, f"in {whose} {step}, ")
        if after is None and step == "condition":
            return Verdict("skipped", None, f"{whose} condition does not hold")
        if after is None:
            why = bench.why_not(options[step])
            return Verdict("failed", "setup", f"{whose} setup has no answer", why=why)
        options = unpacked(after)
    return options


def clean_up(bench: Bench, options: Options) -> str | None:
    """Run a cleanup, and return what went wrong with it, which changes no verdict."""
    try:
        if "cleanup" in options and bench.once(options["cleanup"], []) is None:
            return "its cleanup has no answer"
    except Stopped as stop:
        return stopped(bench, stop, "in its cleanup, ").message
    return None


def judge(bench: Bench, test: Test, case: Options) -> Verdict:
    """Run a case: a test's options, with its body under `body`."""
    options = prepare(bench, case, "its")
    if isinstance(options, Verdict):
        return options
    kind = next((each for each in OUTCOMES if each in options), "true")
    expected = options.get(kind, "true")
    result, cleanup = Var(), Var()
    attempt = Compound(
        "$attempt_test", (Compound(kind, (expected,)), bench.unit.module, options["body"], result)
    )
    goal = Compound(",", (attempt, Compound("=", (cleanup, options.get("cleanup", "true")))))
    try:
        values = bench.once(goal, [result, cleanup], "system")
        verdict = _broken(bench) or _verdict(bench, kind, options, values and values[0])
        options = options | {"cleanup": values[1]} if values and "cleanup" in options else options
    except PrologError as error:
        verdict = _broken(bench) or _thrown(bench, test, error, options.get("throws"))
    except Stopped as stop:
        verdict = stopped(bench, stop)
    hidden = bench.hidden() if verdict.status == "failed" else []
    remarks = [HIDDEN.format(name=name, outer=bench.unit.outer) for name in hidden]
    remarks += filter(None, [clean_up(bench, options)])
    if "fixme" in options:
        state = "it passes now" if verdict.status == "passed" else "it still fails"
        return Verdict("fixme", verdict.cause, f"{wording(options['fixme'])} ({state})")
    return replace(verdict, message="\n".join(filter(None, (verdict.message, *remarks))) or None)


def wording(term: Term) -> str:
    """Return a test's name or a reason as text. Words need no quotes."""
    return write_term(term, quoted=isinstance(term, Compound | list), spacing=True)


def stopped(bench: Bench, stop: HornbookError | Halt | Overrun, where: str = "") -> Verdict:
    """Return the verdict on a goal that did not get to its end."""
    if isinstance(stop, Halt):
        return Verdict("failed", "halt", f"{where}it called halt")
    if isinstance(stop, InputEnded):
        return Verdict("failed", "input", f"{where}it kept asking for input, and a test has none")
    error: HornbookError | None
    if isinstance(stop, Overrun):
        words = f"it {bench.runtime.limits.words_for(stop.resource)}"
        cause, error = stop.resource, stop.error
    else:
        cause, error = "memory" if _is_out_of_memory(stop) else "error", stop
        words = "it ran out of memory" if cause == "memory" else "it raised an error"
    detail = f"\n{error}"[:MOST_MESSAGE].replace(f"{bench.unit.module}:", "") if error else ""
    return Verdict("failed", cause, f"{where}{words}{detail}")


def _is_out_of_memory(error: HornbookError) -> bool:
    match error.term if isinstance(error, PrologError) else None:
        case Compound("error", (Compound("resource_error", ("memory",)), _)):
            return True
    return False


def _broken(bench: Bench) -> Verdict | None:
    match bench.broken:
        case [Compound(_, (ball, qualified))]:
            goal = unqualified(qualified, "")[1]
            message = f"the assertion {bench.show(goal)} does not hold"
            if ball != "fail":
                detail = PrologError(ball).message[:MOST_MESSAGE]
                return Verdict("failed", "assertion", f"{message}\n{detail}")
            return Verdict("failed", "assertion", message, why=bench.why_not(qualified))
    return None


def _thrown(bench: Bench, test: Test, error: PrologError, expected: Term | None) -> Verdict:
    if expected is not None and _is_expected(bench, error, expected):
        return Verdict("passed")
    if error.diagnostic is None:
        from inference.runtime.error_locations import point_at
        from inference.runtime.unknown_predicates import missing_predicate

        if missing_predicate(error.term):
            error.diagnostic = point_at(error, test.source, test.sentence, None)
    verdict = stopped(bench, error)
    if expected is None:
        return verdict
    return replace(verdict, expected=bench.show(expected), found=bench.show(error.term))


def _is_expected(bench: Bench, error: PrologError, expected: Term) -> bool:
    match expected:
        case Var() | Compound("error", (Var(), _)) if isinstance(error, LimitError):
            return False  # to run away is not to raise the error that was asked for
    try:
        return bench.once(Compound("subsumes_term", (expected, error.term)), [], "system") == []
    except Stopped:
        return False


def _verdict(bench: Bench, kind: str, options: Options, result: Term | None) -> Verdict:
    body = options["body"]
    match result:
        case "passed":
            return Verdict("passed")
        case Compound("wrong", (Compound(test, (found, expected)),)) if test in EQUALITIES:
            if _is_backwards(options["true"], body):
                found, expected = expected, found
            values = bench.show(expected), bench.show(found)
            return Verdict("failed", "wrong_answer", "it gave another answer", *values)
        case Compound("wrong", (condition,)):
            message = f"{bench.show(condition)} does not hold"
            return Verdict("failed", "wrong_answer", message, why=bench.why_not(condition))
        case Compound("answered", (answer,)) if kind == "fail":
            why = bench.proof(body)
            given = bench.show(answer) if why is None else None
            return Verdict("failed", "answer", "it should have no answer", None, given, why)
        case Compound("answered", (answer,)):
            values = bench.show(options["throws"]), bench.show(answer)
            return Verdict("failed", "no_error", "it should have raised an error", *values)
        case Compound("differ", (list(answers), list(listed))):
            return _difference(bench, options[kind], body, answers, listed)
    if kind == "throws":
        message = "it should have raised an error, and has no answer"
        wanted = bench.show(options["throws"])
        return Verdict("failed", "no_error", message, wanted, why=bench.why_not(body))
    return Verdict("failed", "no_answer", "it has no answer", why=bench.why_not(body))


def _is_backwards(condition: Term, body: Term) -> bool:
    """Tell whether a comparison has the answer on its right, as in `3 == Sum`."""
    match condition:
        case Compound(test, (left, right)) if test in EQUALITIES:
            own = set(variables(body))
            return own.isdisjoint(variables(left)) and not own.isdisjoint(variables(right))
    return False


def _difference(
    bench: Bench, comparison: Term, body: Term, found: list[Term], expected: list[Term]
) -> Verdict:
    """Explain the first answer that is missing, or else the first that should not be there."""
    assert isinstance(comparison, Compound)
    values = bench.show(expected), bench.show(found)
    verdict = Verdict("failed", "wrong_answer", "it gave other answers", *values)
    if comparison.functor != "==" or is_huge([found, expected]) or variables([found, expected]):
        return verdict
    have, want = ({write_canonical(each): each for each in side} for side in (found, expected))
    missing = [term for text, term in want.items() if text not in have]
    extra = [term for text, term in have.items() if text not in want]
    if not missing and not extra:
        flaw = "order" if len(found) == len(expected) else "number of times"
        remedy = "set(...) in place of all(...) would accept that"
        return replace(verdict, message=f"the answers differ only in their {flaw}; {remedy}")
    odd = (missing or extra)[0]
    message = f"the answer {bench.show(odd)} {'is missing' if missing else 'should not be there'}"
    if bench.had_effects:
        return replace(verdict, message=message)
    try:
        goal = bench.after(Compound("=", (comparison.args[0], odd)), body)
    except Stopped:
        goal = None
    why = None if goal is None else bench.why_not(goal) if missing else bench.proof(goal)
    return replace(verdict, message=message, why=why)

"""Format a Prolog error term as a message."""

from kb.clauses import Key
from kb.terms import Compound, String, Term, Var
from kb.writer import show, write_term

SHOWN_DEPTH = 12  # of a culprit; the rest is left out
SHOWN_CHARACTERS = 300
SHOWN_CALLS = 8  # of a cycle
KINDS = {
    "acyclic_term": "a finite term",
    "atom": "an atom",
    "atomic": "an atom or a number",
    "callable": "a goal",
    "character": "a single character",
    "compound": "a compound term",
    "integer": "an integer",
    **dict.fromkeys(("nonneg", "not_less_than_zero"), "an integer that is not negative"),
    "pair": "a pair Key-Value",
    "predicate_indicator": "Name/Arity",
}
EVALUATION = {
    "zero_divisor": "division by zero",
    "undefined": "the result is undefined",
    "float_overflow": "the result is too large for a float",
}
LIMITS = ("time", "inferences", "memory", "firings")


def shown(term: Term) -> str:
    """Return a term as a message quotes it."""
    text = write_term(term, quoted=True, numbervars=True, spacing=True, max_depth=SHOWN_DEPTH)
    return text if len(text) <= SHOWN_CHARACTERS else f"{text[:SHOWN_CHARACTERS]}..."


def describe(ball: Term) -> str:
    """Return one line that says what an uncaught exception means."""
    match ball:
        case Compound(
            "error",
            (Compound("forward_rule" | "mixed_decimals" | "source_error", (str(words),)), _),
        ):
            return words
        case Compound("error", (_, Compound("unsettled", (str(words),)))):
            return words
        case Compound("error", (formal, context)) if not isinstance(formal, Var):
            return _describe_error(formal, *_context(context))
        case "$aborted":
            return "the program called abort"
        case "time_limit_exceeded":
            return "the time limit was exceeded"
    return f"uncaught exception: {shown(ball)}"


def _context(context: Term) -> tuple[str, str]:
    """Return the predicate and the remark in an error's context, each possibly empty."""
    if not isinstance(context, Compound) or context.functor != "context" or len(context.args) != 2:
        return "", ""
    culprit, remark = context.args
    text = remark.text if isinstance(remark, String) else remark if isinstance(remark, str) else ""
    return ("" if isinstance(culprit, Var) else predicate_name(culprit)), text


def predicate_name(term: Term) -> str:
    """Return `Module:Name/Arity` as people write it."""
    match term:
        case Compound(":", ("user" | "system", inner)):
            return predicate_name(inner)
        case Compound(":", (str(module), inner)):
            return f"{shown(module)}:{predicate_name(inner)}"
        case Compound("/", (str(name), int(arity))):
            return f"{shown(name)}/{shown(arity)}"
    return shown(term)


def cycle_of_calls(goals: list[Term]) -> str | None:
    """Return calls that depend on each other as a message shows them, if any has arguments."""
    if not any(isinstance(goal, Compound) for goal in goals):
        return None
    ring = [*goals, goals[0]]
    if len(goals) <= SHOWN_CALLS:
        return " -> ".join(map(_shown_call, ring))
    start, end = ring[: SHOWN_CALLS - 2], ring[-2:]
    left_out = f"({len(ring) - SHOWN_CALLS:,} more)"
    return " -> ".join([*map(_shown_call, start), left_out, *map(_shown_call, end)])


def _shown_call(goal: Term) -> str:
    if not isinstance(goal, Compound):
        return shown(goal)
    unbound = Compound("$VAR", ("_",))
    return shown(
        Compound(goal.functor, tuple(unbound if isinstance(x, Var) else x for x in goal.args))
    )


def _describe_error(formal: Term, culprit: str, remark: str) -> str:
    match formal:
        case Compound("existence_error", ("procedure", missing)):
            return f"unknown predicate {predicate_name(missing)}"
        case Compound("resource_error", (limit,)) if limit in LIMITS and remark:
            return f"{culprit} {remark}" if culprit else f"the query {remark}"
        case Compound("domain_error", (Compound("row_arity", (int(wanted),)), int(found))):
            return f"each row should have {shown(wanted)} fields, but one has {shown(found)}"
        case Compound("unstratified", (list(cycle),)):
            names = remark or " -> ".join(map(predicate_name, [*cycle, *cycle[:1]]))
            return f"recursion through negation or aggregation has no single meaning: {names}"
        case Compound("unsettled_sum", (name, int(rounds))):
            return (
                f"the sums of {predicate_name(name)} still change after {rounds:,} rounds: they "
                "depend on themselves through a circle in the data (if they only draw nearer to "
                "a limit, work them out in floats, with float/1)"
            )
    text = _describe_formal(formal)
    if remark:
        text = f"{text} ({remark})"
    return f"{culprit}: {text}" if culprit else text


def _kind(kind: Term) -> str:
    if not isinstance(kind, str):
        return shown(kind)
    words = kind.replace("_", " ")
    return KINDS.get(kind) or (f"an {words}" if words[:1] in "aeiou" else f"a {words}")


def _words(term: Term) -> str:
    if isinstance(term, String):
        return term.text
    return term.replace("_", " ") if isinstance(term, str) else shown(term)


def _describe_formal(formal: Term) -> str:
    match formal:
        case "instantiation_error":
            return "a value is needed, but a variable is still unbound"
        case Compound("uninstantiation_error", (culprit,)):
            return f"expected an unbound variable, found {shown(culprit)}"
        case Compound("type_error", ("evaluable", Compound("/", (name, 0)))):
            return f"{shown(name)} is not a number"
        case Compound("type_error", ("evaluable", culprit)):
            return f"{predicate_name(culprit)} is not an arithmetic function"
        case Compound("type_error" | "domain_error", (kind, culprit)):
            return f"expected {_kind(kind)}, found {shown(culprit)}"
        case Compound("existence_error", ("source_sink", Compound("library", (name,)))):
            return f"Hornbook has no library({shown(name)})"
        case Compound("existence_error", ("source_sink", culprit)):
            return f"cannot find the file {shown(culprit)}"
        case Compound("existence_error", ("format_character", str(letter))):
            return (
                "the template ends in ~" if letter == "\0" else f"there is no directive ~{letter}"
            )
        case Compound("permission_error", ("input", "past_end_of_stream", _)):
            return "cannot read past the end of the stream"
        case Compound("permission_error", (action, "source_sink", culprit)):
            return f"no permission to {_words(action)} {shown(culprit)}"
        case Compound("existence_error", ("matching_rule", goal)):
            return f"no => rule matches {shown(goal)}"
        case Compound("existence_error", (kind, culprit, *_)):
            return f"there is no {_words(kind)} {shown(culprit)}"
        case Compound("permission_error", (action, "static_procedure" | "private_procedure", name)):
            return f"cannot {_words(action)} the built-in predicate {predicate_name(name)}"
        case Compound("permission_error", (action, kind, culprit)):
            return f"no permission to {_words(action)} the {_words(kind)} {shown(culprit)}"
        case Compound("evaluation_error", (str(kind),)):
            return EVALUATION.get(kind) or _words(kind)
        case Compound("representation_error", (limit,)):
            return f"a value is outside the range of {_words(limit)}"
        case Compound("resource_error", (resource,)):
            return f"not enough {_words(resource)}"
        case Compound("syntax_error", (what,)):
            return f"syntax error: {_words(what)}"
        case Compound("io_error", (action, _)):
            return f"cannot {_words(action)}"
        case Compound("format_argument_type", (str(letter), culprit)):
            return f"the directive ~{letter} cannot write {shown(culprit)}"
        case Compound("assertion_error", (_, Compound(":", ("user", goal)) | goal)):
            return f"assertion failed: {shown(goal)}"
        case Compound("format", (what, *_)):
            return _words(what)
    return f"error: {shown(formal)}"


def indicator_text(key: Key) -> str:
    return f"{show(key[0])}/{key[1]}"

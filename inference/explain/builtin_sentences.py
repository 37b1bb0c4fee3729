"""The English of comparisons, and of the other built-in predicates that can be reasons."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from kb.data_values import iso_date
from kb.templates import fields_of
from kb.terms import Compound, Number, String, Term, Var, subterms

MOST_NESTED = 6  # levels of an expression that are put into words
SUM, PRODUCT, OPERAND = 1, 2, 3  # how tightly a form binds

IS = "{A} is {B}", "{A} is not {B}"
IS_NOT = IS[::-1]
IS_AMONG = "{A} is one of {B:list}", "{A} is not one of {B:list}"
CONTAINS = "{A} contains {E}", None
COME_TO = "{A:list} come to {B}", "{A:list} do not come to {B}"
# What is said of a goal that holds, and of one that fails. Its arguments are A, B and so on.
SENTENCES: dict[tuple[str, int], tuple[str, str | None]] = {
    **dict.fromkeys([("=", 2), ("==", 2), ("=:=", 2), ("is", 2)], IS),
    **dict.fromkeys([("\\=", 2), ("\\==", 2), ("=\\=", 2), ("dif", 2)], IS_NOT),
    ("<", 2): ("{A} is less than {B}", "{A} is not less than {B}"),
    (">", 2): ("{A} is more than {B}", "{A} is not more than {B}"),
    ("=<", 2): ("{A} is at most {B}", "{A} is more than {B}"),
    (">=", 2): ("{A} is at least {B}", "{A} is less than {B}"),
    ("@<", 2): ("{A} is before {B}", "{A} is not before {B}"),
    ("@>", 2): ("{A} is after {B}", "{A} is not after {B}"),
    ("@=<", 2): ("{A} is not after {B}", "{A} is after {B}"),
    ("@>=", 2): ("{A} is not before {B}", "{A} is before {B}"),
    ("between", 3): ("{C} is between {A} and {B}", "{C} is not between {A} and {B}"),
    **dict.fromkeys([("member", 2), ("memberchk", 2)], IS_AMONG),
    ("subset", 2): ("{B:list} include {A:list}", "{B:list} do not include all of {A:list}"),
    ("length", 2): ("the count is {B}: {A:list}", "the count is not {B}: {A:list}"),
    **dict.fromkeys([("sum_list", 2), ("sumlist", 2)], COME_TO),
    ("max_list", 2): ("the highest of {A:list} is {B}", "the highest of {A:list} is not {B}"),
    ("min_list", 2): ("the lowest of {A:list} is {B}", "the lowest of {A:list} is not {B}"),
    **dict.fromkeys([("sub_atom", 5), ("sub_string", 5)], CONTAINS),
    **dict.fromkeys(
        [("atom_length", 2), ("string_length", 2)],
        ("{A} has {B:plural(character)}", "{A} does not have {B:plural(character)}"),
    ),
    ("today", 1): ("today is {A:date}", "today is not {A:date}"),
    ("days_between", 3): ("from {A:date} to {B:date} is {C:plural(day)}", None),
    ("years_between", 3): ("from {A:date} to {B:date} is {C:plural(whole year)}", None),
}
BEFORE = "{A:date} is before {B:date}", "{A:date} is on or after {B:date}"
AFTER = "{A:date} is after {B:date}", "{A:date} is on or before {B:date}"
DATE_ORDERS = {"<": BEFORE, ">=": BEFORE[::-1], ">": AFTER, "=<": AFTER[::-1]}
SUBSTRINGS = {  # by whether nothing comes before the part, and nothing after it
    (True, False): ("{A} starts with {E}", "{A} does not start with {E}"),
    (False, True): ("{A} ends with {E}", "{A} does not end with {E}"),
    (False, False): ("{A} contains {E}", "{A} does not contain {E}"),
    (True, True): ("{A} is {E}", "{A} is not {E}"),
}
BOUNDS = {  # on a number, and on a date
    "<": ("less than", "before"),
    ">": ("more than", "after"),
    "=<": ("at most", "on or before"),
    ">=": ("at least", "on or after"),
    **dict.fromkeys(("\\=", "\\==", "=\\="), ("other than", "other than")),
}
MIRRORED = {"<": ">", ">": "<", "=<": ">=", ">=": "=<"}
FORALL = "forall", 2
# The words before the goals of each control construct, and between them
JOINED = {
    **dict.fromkeys([(",", 2), ("->", 2)], ("", " and ")),
    **dict.fromkeys([("once", 1), ("\\+", 1), ("not", 1), ("tnot", 1)], ("", "")),
    (";", 2): ("", " or "),
    FORALL: ("whenever ", ", "),
}
TERM_TESTS = frozenset(
    {"var", "nonvar", "ground", "atom", "atomic", "string", "number", "integer", "rational"}
    | {"float", "compound", "callable", "is_list", "functor", "arg", "=..", "true", "fail", "false"}
)
ARITHMETIC = frozenset(("is", "=:=", "=\\=", "<", ">", "=<", ">="))
INEQUALITIES = frozenset(("\\=", "\\==", "dif"))
ASSIGNMENTS = frozenset(("is", "=", "=="))  # when they hold, they tell a reader nothing
# Each function's words, how tightly they bind, and how tightly each argument must.
FUNCTIONS: dict[tuple[str, int], tuple[str, int, tuple[int, ...]]] = {
    ("+", 2): ("{A} + {B}", SUM, (SUM, SUM)),
    ("-", 2): ("{A} − {B}", SUM, (SUM, PRODUCT)),
    ("*", 2): ("{A} × {B}", PRODUCT, (PRODUCT, OPERAND)),
    ("/", 2): ("{A} ÷ {B}", PRODUCT, (PRODUCT, OPERAND)),
    ("//", 2): ("the whole part of {A} ÷ {B}", 0, (PRODUCT, OPERAND)),
    ("mod", 2): ("the remainder of {A} ÷ {B}", 0, (PRODUCT, OPERAND)),
    ("max", 2): ("the greater of {A} and {B}", 0, (SUM, SUM)),
    ("min", 2): ("the lesser of {A} and {B}", 0, (SUM, SUM)),
    ("abs", 1): ("the size of {A}", 0, (OPERAND,)),
    ("round", 1): ("{A}, rounded,", 0, (SUM,)),
}


class Phrase(NamedTuple):
    """A goal or an expression with its words, which can be a value in a longer sentence.

    `negative` is the sentence that denies it, where there is one.
    """

    goal: Term
    template: str | None
    values: Mapping[str, Any]
    negative: str | None = None


class Bounds(NamedTuple):
    """What a condition asks of a value that it leaves open: pairs such as `("at least", 18)`."""

    limits: tuple[tuple[str, Term], ...]


def with_bounds(phrases: list[Phrase]) -> list[Phrase]:
    """Return the goals of a conjunction, with each bound on a value in the place of that value.

    So `age(ann, Age), Age < 5` reads as "the age of ann is less than 5".
    """
    uses = Counter(x for each in phrases for x in subterms(each.goal) if isinstance(x, Var))
    tests: dict[Var, dict[int, tuple[str, Term]]] = {}  # of each variable, by their places
    for place, each in enumerate(phrases):
        match each.goal:
            case Compound(name, (Var() as tested, limit)) if name in BOUNDS:
                words = BOUNDS[name][iso_date(limit) is not None]
            case Compound(name, (limit, Var() as tested)) if name in BOUNDS:
                words = BOUNDS[MIRRORED.get(name, name)][iso_date(limit) is not None]
            case _:
                continue
        if is_plain(limit) and each.template is None:
            tests.setdefault(tested, {})[place] = words, limit
    folded = dict(enumerate(phrases))
    for place, each in enumerate(phrases):
        for field in fields_of(each.template, tuple(each.values)) if each.template else ():
            value = folded[place].values.get(field.name)
            if isinstance(value, Var) and value in tests and uses[value] == len(tests[value]) + 1:
                values = {**folded[place].values, field.name: Bounds((*tests[value].values(),))}
                folded[place] = Phrase(each.goal, each.template, values)
                for test in tests.pop(value):
                    del folded[test]
    return [*folded.values()]


def builtin_phrase(goal: Term) -> Phrase | None:
    """Return the words for a call of a built-in predicate, if it has any."""
    if not isinstance(goal, Compound):
        return None
    name, arguments = goal.functor, goal.args
    forms = SENTENCES.get((name, len(arguments)))
    if forms is None:
        return None
    values: dict[str, Any] = dict(zip("ABCDE", arguments))  # noqa: B905
    if (order := DATE_ORDERS.get(name.removeprefix("@"))) and any(map(iso_date, arguments)):
        forms = order
    elif name in ARITHMETIC:
        values = {key: expression_words(value) for key, value in values.items()}
    elif forms is CONTAINS:
        places = arguments[1:4]
        forms = SUBSTRINGS[places[0] == 0, places[2] == 0]
        if any(each != 0 and not isinstance(each, Var) for each in places):
            forms = forms[0], None  # it may be elsewhere in the text
    elif forms is IS_AMONG and isinstance(values["B"], list) and len(values["B"]) < 2:
        if not values["B"]:
            return Phrase(goal, "{A} is in an empty list", values, "there is none to choose from")
        forms, values["B"] = IS, values["B"][0]
    elif name in ("length", "sum_list", "sumlist") and values["A"] == []:
        forms = "there are none", None
    elif forms is COME_TO and isinstance(values["A"], list) and len(values["A"]) == 1:
        forms = "the total is {B}", "the total is not {B}"
    return Phrase(goal, forms[0], values, forms[1])


def is_reason(goal: Term, holds: bool) -> bool:
    """Tell whether a built-in goal that holds, or one that fails, would tell a reader anything."""
    if not isinstance(goal, Compound) or (goal.functor, len(goal.args)) not in SENTENCES:
        return False
    name, arguments = goal.functor, goal.args
    if holds and name in ASSIGNMENTS:
        return False
    if name in ARITHMETIC:
        left, right = arguments
        is_same = isinstance(left, Number) and left == right
        return not (is_same and name in ("=:=", "=\\="))
    if SENTENCES[name, len(arguments)] in (IS, IS_NOT):
        return all(map(is_plain, arguments)) and arguments[0] != arguments[1]
    return all(
        all(map(is_plain, each)) if isinstance(each, list) else is_plain(each) or type(each) is Var
        for each in arguments
    )


def is_routine(name: str, arity: int) -> bool:
    """Tell whether `is_reason` can judge a failure of this built-in. Any other is always shown."""
    return (name, arity) in SENTENCES or name in TERM_TESTS


def is_plain(value: Term) -> bool:
    """Tell whether a value is a name, a number, a text or a date."""
    return isinstance(value, str | Number | String) or iso_date(value) is not None


def expression_words(term: Term, binding: int = 0, levels: int = MOST_NESTED) -> Term | Phrase:
    """Return an arithmetic expression in words, in brackets if it binds less than `binding`."""
    if not isinstance(term, Compound) or iso_date(term):
        return term
    form = FUNCTIONS.get((term.functor, len(term.args))) if levels else None
    if form is None:
        return Phrase(term, "({A})", {"A": term}) if binding else term
    template, own, wanted = form
    parts = zip("AB", term.args, wanted, strict=False)
    values = {key: expression_words(part, tight, levels - 1) for key, part, tight in parts}
    return Phrase(term, template if own >= binding else f"({template})", values)

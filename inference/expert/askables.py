"""What an `:- askable` directive declares."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from kb.clauses import Key, key_of, unqualified
from kb.errors import HornbookError
from kb.terms import Compound, Number, String, Term, Var, substituted, variables
from kb.writer import show, write_canonical, write_term

Kind = Literal["yes_no", "one_of", "number", "text"]
DIRECTIVE = re.compile(r"~(.?)", re.DOTALL)
GAPS = "wapqds"
LITERALS = {"~": "~", "n": "\n"}
KINDS = "one_of([a, b]), number(Low, High), text or yes_no"


class BadDeclaration(HornbookError):
    """A mistake in a declaration for interviews, such as `:- askable`, and its remedy."""

    def __init__(self, message: str, remedy: str) -> None:
        super().__init__(f"{message}; {remedy}")
        self.message, self.remedy = message, remedy


@dataclass(frozen=True, eq=False)
class Askable:
    """One `:- askable` declaration: a goal `pattern` to ask about, and the question's `text`.

    `value` is the pattern's variable that gets the answer, or None for a yes or no question. Its
    other variables are the `subjects`, and there is a separate question for each of their values.
    """

    module: str
    pattern: Term
    text: str
    kind: Kind
    value: Var | None
    subjects: tuple[Var, ...]
    choices: tuple[Term, ...] = ()
    low: Number | None = None
    high: Number | None = None

    @property
    def key(self) -> Key:
        key = key_of(self.pattern)
        assert key is not None
        return key

    def match(self, goal: Term) -> dict[Var, Term] | None:
        """Return what a goal gives the pattern's variables, or None if the two differ."""
        found: dict[Var, Term] = {}
        pending = [(self.pattern, goal)]
        while pending:
            own, other = pending.pop()
            if isinstance(own, Var):
                if isinstance(found.setdefault(own, other), Var):
                    found[own] = other
                elif not isinstance(other, Var) and found[own] != other:
                    return None
            elif isinstance(own, Compound) and isinstance(other, Compound):
                if own.functor != other.functor or len(own.args) != len(other.args):
                    return None
                pending += zip(own.args, other.args, strict=True)
            elif isinstance(own, list) and isinstance(other, list) and len(own) == len(other):
                pending += zip(own, other, strict=True)
            elif not isinstance(other, Var) and not is_same(own, other):
                return None
        return found

    def declaration(self, module: str) -> Term:
        """Return the goal that would declare it again, in a module."""
        goal = self.pattern if module == self.module else Compound(":", (self.module, self.pattern))
        kind: Term = self.kind
        if self.kind == "one_of":
            kind = Compound("one_of", ([*self.choices],))
        elif self.kind == "number":
            bounds = (Var() if each is None else each for each in (self.low, self.high))
            kind = Compound("number", tuple(bounds))
        return Compound("askable", (goal, self.text, kind))

    def admits(self, number: Number) -> bool:
        return (self.low is None or number >= self.low) and (
            self.high is None or number <= self.high
        )

    def instance(self, values: Mapping[Var, Term]) -> Term:
        return substituted(self.pattern, values)

    def worded(self, values: Mapping[Var, Term]) -> str:
        """Return the question's text, filled in. Subjects with no gap in it follow in brackets."""
        fillers = [values[each] for each in self.subjects]
        if gaps_in(self.text) > len(fillers) and isinstance(self.pattern, Compound):
            fillers = [substituted(part, values) for part in self.pattern.args]
        left = iter(fillers)

        def fill(gap: re.Match[str]) -> str:
            return LITERALS.get(gap[1]) or write_term(next(left), quoted=gap[1] == "q")

        text = DIRECTIVE.sub(fill, self.text)
        rest = [*map(write_term, left)] if gaps_in(self.text) < len(self.subjects) else []
        return f"{text} ({', '.join(rest)})" if rest else text


def is_same(left: Term, right: Term) -> bool:
    if isinstance(left, Compound | list):
        return write_canonical(left) == write_canonical(right)
    return left == right and isinstance(left, float) == isinstance(right, float)


def gaps_in(text: str) -> int:
    return sum(letter not in LITERALS for letter in DIRECTIVE.findall(text))


def read_askable(qualified: Term, question: Term, kind: Term) -> Askable:
    """Return what the arguments of `askable/3` mean. Raises BadDeclaration."""
    module, pattern = unqualified(qualified, "user")
    if not isinstance(pattern, str | Compound) or key_of(pattern) == ("/", 2):
        raise BadDeclaration(f"{show(pattern)} is not a goal to ask about", "write one like has(_)")
    name, choices, low, high = _kind(kind)
    subjects = variables(pattern)
    if name != "yes_no" and not subjects:
        raise BadDeclaration(
            f"{show(pattern)} has no place for the answer", "give it a last argument _"
        )
    value = None if name == "yes_no" else subjects.pop()
    text = _text(question)
    arguments = pattern.args if isinstance(pattern, Compound) else ()
    room = max(len(subjects), len(arguments) - (value is not None))
    if gaps_in(text) > room:
        raise BadDeclaration(
            "the question has more gaps than its goal has values to fill them",
            "take out a ~w; the answer itself fills none",
        )
    return Askable(module, pattern, text, name, value, tuple(subjects), choices, low, high)


def _text(question: Term) -> str:
    match question:
        case String(text) | str(text) if text.strip():
            pass
        case [_, *_] if all(isinstance(each, int) and 0 < each < 0x110000 for each in question):
            text = "".join(chr(each) for each in question if isinstance(each, int))
        case [_, *_] if all(isinstance(each, str) and len(each) == 1 for each in question):
            text = "".join(map(str, question))
        case _:
            raise BadDeclaration(f"{show(question)} is not a question", "write it in double quotes")
    for letter in DIRECTIVE.findall(text):
        if not letter or letter not in (*GAPS, *LITERALS):
            raise BadDeclaration(
                f"a question cannot have ~{letter}", "write ~w for a value, and ~~ for a tilde"
            )
    return text


def _kind(kind: Term) -> tuple[Kind, tuple[Term, ...], Number | None, Number | None]:
    match kind:
        case "yes_no":
            return "yes_no", (), None, None
        case "text":
            return "text", (), None, None
        case "number":
            return "number", (), None, None
        case Compound("one_of", (list(choices),)):
            if not choices or variables(choices):
                raise BadDeclaration(
                    "a menu needs choices, with no variables among them",
                    "write them in lower case or in quotes, as in one_of([black, 'Navy'])",
                )
            return "one_of", (*{write_canonical(c): c for c in choices}.values(),), None, None
        case Compound("number", (first, last)):
            low, high = _bound(first), _bound(last)
            if low is not None and high is not None and low > high:
                raise BadDeclaration(
                    f"no number is from {show(low)} to {show(high)}", "put the lower one first"
                )
            return "number", (), low, high
    raise BadDeclaration(f"{show(kind)} is not a kind of answer", f"write {KINDS}")


def _bound(term: Term) -> Number | None:
    match term:
        case Var() | "inf" | Compound("-", ("inf",)):
            return None
    if not isinstance(term, Number):
        raise BadDeclaration(f"{show(term)} is not a number", "write a number, or inf for no limit")
    return term

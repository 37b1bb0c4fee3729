"""What a why-not has found: failed goals, and the attempts at the rules for them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from inference.explain.builtin_sentences import Phrase
from inference.explain.explanation import Explanation
from inference.explain.substitution import Substitution
from inference.explain.why_not.words import Words
from kb.clauses import key_of, operands, unqualified
from kb.templates import Field
from kb.terms import Compound, Term, Var, variables

CONSTRUCTS = frozenset((",", ";", "|", "->", "*->"))


class Body:
    """A body as it is written. That of a rule has its `head`, its `file:line` and its rank."""

    def __init__(
        self, written: Term, head: Term | None = None, source: str | None = None, rank: int = -1
    ) -> None:
        self.head, self.source, self.rank = head, source, rank
        self.places: dict[int, Term | None] = {1: written}  # numbered as in why_not.pl
        self.parameters: dict[Var, int] = {}  # the first argument of the head that has each
        for position, argument in enumerate(head.args if isinstance(head, Compound) else ()):
            for variable in variables(argument):
                self.parameters.setdefault(variable, position)

    def at(self, place: int) -> Term | None:
        """Return the condition at a place, unless it was put together while the program ran."""
        if place not in self.places:
            found = self.places[1] if place else None
            for side in f"{abs(place):b}"[1:]:
                outer = None if found is None else unqualified(found, "")[1]
                is_construct = isinstance(outer, Compound) and outer.functor in CONSTRUCTS
                found = outer.args[int(side)] if is_construct and len(outer.args) == 2 else None  # type: ignore[union-attr]
            if found is not None:
                found = Compound("\\+", (found,)) if place < 0 else unqualified(found, "")[1]
            self.places[place] = found
        return self.places[place]


class Source(NamedTuple):
    """The condition that gave a variable its value, which is its argument at `position`."""

    attempt: "Attempt"
    module: str
    goal: Compound
    written: Compound
    position: int


class Status(NamedTuple):
    """What is known of something, in the `field` of a sentence, and the values that would do."""

    known: Phrase
    field: Field
    is_stated: bool  # the sentence says that something *is* that value
    wanted: list[Term]


class Attempt:
    """The try at a body that got furthest. Its `outcomes` are those of why_not.pl.

    `shortfall` says why more may fail than `failures`, and `refusal` is the rule's own `@not`. In a
    recursion it may be the way that `is_nearest` to holding.
    """

    __slots__ = (
        "body",
        "failures",
        "head",
        "is_nearest",
        "outcomes",
        "owner",
        "refusal",
        "remark",
        "shortfall",
    )

    def __init__(self, owner: "Failure", body: Body, head: Term, outcomes: list[Any]) -> None:
        self.owner, self.body, self.head, self.outcomes = owner, body, head, outcomes
        self.failures: list[Failure] = []
        self.remark: Words | None = None
        self.shortfall: str | None = None
        self.refusal: Phrase | None = None
        self.is_nearest = False

    @property
    def is_summary(self) -> bool:
        """Whether its remark stands for all the branches of a recursion."""
        return not self.outcomes and bool(self.remark) and not self.shortfall

    @property
    def is_for_other_case(self) -> bool:
        """Whether it stops at once, at a value that is known to be another, or was cut off."""
        if not self.failures:
            return self.outcomes == ["not_tried"]
        first = self.failures[0]
        opening = self.outcomes[: 1 if first.kind != "builtin" else 2]
        return first.is_guard and any(_is(each, "failed") for each in opening)

    def mark_guesses(self) -> None:
        """Mark the failures that rest on a guess at what an earlier one would have given."""
        for _, failure in self._resting_on(self.failures):
            if failure is not None:
                failure.is_guessed = True

    def idle_guesses(self) -> set[int]:
        """Return the places that held only for a guess which no failure has taken up."""
        unmoved = [each for each in self.failures if not each.takes_guess]
        return {place for place, failure in self._resting_on(unmoved) if failure is None}

    def _resting_on(self, givers: "list[Failure]") -> "Iterator[tuple[int, Failure | None]]":
        """Yield the place, and any failure, of each condition that needs a value from `givers`."""
        guessed: set[Var] = set()
        failures = iter(self.failures)
        for outcome in self.outcomes:
            if _is(outcome, "held"):
                written = set(variables(self.body.at(outcome.args[0]) or []))
                if guessed & written:
                    guessed |= written - self._given()
                    yield outcome.args[0], None
            elif _is(outcome, "failed"):
                failure = next(failures)
                if not guessed.isdisjoint(variables(failure.written)):
                    yield outcome.args[0], failure
                if failure in givers:
                    called = Substitution()
                    called.match(failure.written, failure.goal)
                    guessed.update(x for x, value in called.items() if isinstance(value, Var))

    def called(self) -> Substitution:
        """Return the values that the call gives to the variables of the body."""
        given = Substitution()
        given.match(self.body.head or self.owner.written, self.owner.goal)
        return given

    def _given(self) -> set[Var]:
        """Return the variables of the head that had values when the rule was called."""
        goal = self.owner.goal
        arguments = goal.args if isinstance(goal, Compound) else ()
        return {x for x, at in self.body.parameters.items() if not isinstance(arguments[at], Var)}

    def held(self) -> list[tuple[str, Term, Term | None]]:
        """Return the module of each condition that held, with it and its written form."""
        found: list[tuple[str, Term, Term | None]] = []
        for outcome in self.outcomes:
            if type(outcome) is Compound and outcome.functor == "held":
                arguments: Any = outcome.args
                place, module, goal = arguments
                written = self.body.at(place)
                if type(written) is Compound and written.functor == ",":
                    pairs = zip(operands(goal, ","), operands(written, ","), strict=False)
                    found += [(module, *pair) for pair in pairs]
                else:
                    found.append((module, goal, written))
        return found

    def rests_on_choice(self, failure: "Failure") -> bool:
        """Tell whether a failed condition is about someone whom a rule chose, perhaps of several.

        A value that is only computed, or looked up and tested as an age is, is no choice.
        """
        for source in filter(None, map(self.source_of, variables(failure.written))):
            if source.goal.functor in ("is", "="):
                continue
            if failure.kind != "builtin":
                return True
            tested = source.written.args[source.position]
            others = [x for x in variables(source.written) if x is not tested and x.name != "_"]
            if any(map(source.attempt.source_of, others)):
                return True
        return False

    def source_of(self, variable: Term) -> Source | None:
        """Return the condition that gave a variable its value, here or in a rule further up."""
        if type(variable) is not Var:
            return None
        body, owner = self.body, self.owner
        if body.head is None:  # a part of a body, which shares its variables
            if owner.scope is not None and (outer := owner.scope.source_of(variable)):
                return outer
        elif variable in body.parameters:
            position = body.parameters[variable]
            assert isinstance(owner.goal, Compound)
            assert isinstance(body.head, Compound)
            if type(owner.goal.args[position]) is not Var:
                call = owner.written
                if owner.scope is None or body.head.args[position] is not variable:
                    return None
                is_alike = isinstance(call, Compound) and key_of(call) == key_of(owner.goal)
                return owner.scope.source_of(call.args[position]) if is_alike else None  # type: ignore[union-attr]
        for module, goal, written in self.held():
            if type(written) is Compound and type(goal) is Compound:
                for position, argument in enumerate(written.args):
                    is_same = argument is variable and len(goal.args) == len(written.args)
                    if is_same and type(goal.args[position]) is not Var:
                        return Source(self, module, goal, written, position)
        return None


class Failure:
    """A goal that failed as it was called, as a condition of the attempt that is its `scope`.

    `kind` is that of its node. It could have held by any one of `attempts`, or by being a `fact`.
    Where there are no attempts, `causes` say what is wrong, if `says` does not say it all.
    """

    # Most failures have few of these, and a batch of verdicts makes very many.
    says: Words | None = None  # unless it is enough to deny the goal
    need: Words | None = None  # what would have to be so, unless that is the goal's own sentence
    actual: Words | None = None  # what is so instead, to follow the need
    causes: list[Words] | None = None
    note: Words | None = None
    attempts: "tuple[Attempt, ...] | list[Attempt]" = ()
    fact: "Failure | None" = None
    proofs: "tuple[Explanation, ...]" = ()  # of what holds and bears on it
    others: "tuple[Failure, ...]" = ()  # that bear on it, such as whom a count left out
    instance: Term | None = None  # of a missing fact, with the values that would make it do
    status: Status | None = None
    is_guard = False  # it asks for one value, and another is known
    is_unasked = False  # it is a question that an interview had no need to put
    is_guessed = False  # it failed for a value that was only guessed
    has_guesses = False  # its attempts are for values that later goals have guessed
    is_impossible = False  # it is a fact that could not be
    is_postponed = False  # it was not looked into, being a goal above it or too far down
    is_working = False  # it has nothing to say that those below it do not

    def __init__(
        self, kind: str, module: str, goal: Term, written: Term, scope: Attempt | None
    ) -> None:
        self.kind, self.module, self.goal = kind, module, goal
        self.written, self.scope = written, scope

    @property
    def takes_guess(self) -> bool:
        """Whether it says what is missing for the values that later goals have guessed."""
        fact = self.fact or self
        return self.has_guesses or (fact.kind == "missing" and fact.instance is not fact.goal)


def _is(outcome: Any, name: str) -> bool:
    return type(outcome) is Compound and outcome.functor == name

"""The tree of a why-not while it is being built, when its variables may still get values."""

from dataclasses import dataclass, field, replace

from inference.explain.explanation import Explanation, WhyNot
from inference.explain.substitution import Substitution
from inference.explain.wording import Wording
from kb.terms import Term

BEYOND_FACTS = 1 << 20  # the cost of a failure that no added fact is known to mend
BY_RULE = "not by this rule"
AS_WRITTEN = "as written: "


@dataclass(slots=True)
class FailureNode:
    """A goal that failed, in a why-not that is being built.

    `cost` is the number of facts to add for it to hold, and `mended` the goal as it would then
    hold.
    """

    kind: str
    goal: Term
    verdict: str
    source: str | None = None
    because: list["FailureNode | Explanation"] = field(default_factory=list)
    note: str | None = None
    cost: int = BEYOND_FACTS
    mended: Term | None = None
    called: Term | None = None  # a missing fact as it was looked for
    postponed: bool = False  # it was not looked into, being a goal above it or too far down
    repeats: bool = False  # it is a goal above it
    contradicted: bool = False  # it is a missing fact, and another value is known
    aside: bool = False
    shortfall: str | None = None  # why later conditions were not looked at

    @property
    def failures(self) -> list["FailureNode"]:
        return [each for each in self.because if isinstance(each, FailureNode)]

    @property
    def only_failure(self) -> "FailureNode | None":
        """The one thing that this node has to say, if that is a failure."""
        return (
            self.failures[0] if len(self.because) == 1 and self.failures and not self.note else None
        )

    @property
    def is_postponed(self) -> bool:
        """Whether every failure here that facts cannot mend is a goal that was postponed."""
        hard = [each for each in self.failures if each.cost >= BEYOND_FACTS]
        return self.postponed or (bool(hard) and all(each.is_postponed for each in hard))

    @property
    def is_circular(self) -> bool:
        """Whether this way to a goal needs that very goal, or one above it."""
        return any(each.repeats for each in self.failures)

    def either(self, ways: list["FailureNode"]) -> "FailureNode":
        """Fill this in with the ways in which its goal could have held."""
        best = min(ways, key=lambda way: way.cost)
        self.cost, self.mended = best.cost, best.mended
        if len(ways) == 1:
            self.source, self.because, self.note = best.source, best.because, best.note
            self.shortfall = best.shortfall
        else:
            self.because = [*ways]
            _set_aside(ways)
        return self

    def finish(self, bindings: Substitution, wording: Wording, done: dict[int, WhyNot]) -> WhyNot:
        """Return this node as a `WhyNot`, with the final `bindings` applied."""
        if id(self) not in done:
            goal, note = bindings.apply(self.goal), self.note
            if not note and self.called not in (None, goal):
                assert self.called is not None
                if wording.goal(goal) != wording.goal(self.called):
                    note = f"{wording.goal(goal, labelled=True)} would do"
            because = tuple(
                each.finish(bindings, wording, done) if isinstance(each, FailureNode) else each
                for each in self.because
            )
            done[id(self)] = WhyNot(
                self.kind,
                goal,
                wording,
                self.source,
                because,
                None,
                {},
                note,
                self.verdict,
                self.aside,
                self.shortfall,
            )
        return done[id(self)]


def _set_aside(ways: list[FailureNode]) -> None:
    """Mark as `aside` the rules for other cases, and their later conditions.

    Those are the rules whose first condition is a fact that is known to have another value.
    """
    guards = [way.because[0] if way.because else way for way in ways]
    for_others = [isinstance(guard, FailureNode) and guard.contradicted for guard in guards]
    for way, is_for_others in zip(ways, for_others, strict=True):
        if is_for_others:
            way.aside = not all(for_others)
            way.because[1:] = [
                replace(each, aside=True) if isinstance(each, FailureNode) else each
                for each in way.because[1:]
            ]

"""The steps of a proof that have a certainty, with its arithmetic."""

from dataclasses import dataclass
from typing import Any

from inference.expert.certainty import arithmetic, combined, product, shown
from inference.explain.nodes import Proof


@dataclass(frozen=True, eq=False, repr=False)
class Weighed(Proof):
    """A goal's evidence, or one rule of it, which has a `factor` and a `premise`."""

    certainty: float = 1.0
    factor: float | None = None
    premise: float | None = None

    def _fields(self) -> dict[str, Any]:
        fields = super()._fields() | {"certainty": self.certainty}
        return fields | ({"factor": self.factor, "premise": self.premise} if self.factor else {})


def evidence(rule: Proof, plain: Proof, factor: float, premise: float) -> Weighed:
    """Return what one rule adds. Unless it has words of its own, that is all that it says."""
    certainty = float(product(factor, premise))
    side = "for" if factor > 0 else "against"
    note = f"{side}: {shown(factor)} × {shown(premise)} = {shown(certainty)}"
    kind, is_worded = "rule" if plain.because else "fact", rule.template != plain.template
    template, values = (rule.template, rule.values) if is_worded else (note, {})
    parts = rule.goal, rule.wording, rule.source, plain.because, template, values
    return Weighed(kind, *parts, note if is_worded else None, certainty, factor, premise)


def verdict(plain: Proof, threshold: float) -> Weighed:
    """Return a goal with the certainty that the evidence below it comes to."""
    rules = [each for each in plain.because if isinstance(each, Weighed)]
    weights = tuple((each.factor or 0.0, each.premise or 0.0) for each in rules)
    certainty = combined(weights)
    note = f"certainty {shown(certainty)}"
    if certainty <= threshold:
        note += f", which is not above {shown(threshold)}"
    if sums := arithmetic(weights):
        note += f": {'; '.join(sums)}"
    source = rules[0].source if len(rules) == 1 else None
    parts = plain.goal, plain.wording, source, plain.because, plain.template, plain.values
    return Weighed("rule", *parts, note, certainty)

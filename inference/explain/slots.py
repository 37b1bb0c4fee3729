"""The words in which a frame's slot is explained, whether it has a value or lacks it."""

from collections.abc import Mapping

from kb.terms import Compound, Term

HAS = "Frame has Slot Value"
BY_ORIGIN = {
    "own": HAS,
    "is_a": "Frame inherits from Value",
    "value": f"{HAS}, inherited from Holder",
    "default": f"{HAS}, by the default of Holder",
    "computed": f"{HAS}, computed by the rule of Holder",
}


def slot_words(goal: Term, origin: Term = "own") -> tuple[str, Mapping[str, Term]]:
    """Return the sentence for a `slot/3` goal, and what its variables stand for."""
    assert isinstance(goal, Compound)
    values = dict(zip(("Frame", "Slot", "Value"), goal.args, strict=True))
    if isinstance(origin, Compound):
        return BY_ORIGIN[origin.functor], values | {"Holder": origin.args[0]}
    return BY_ORIGIN["is_a" if values["Slot"] == "is_a" else "own"], values

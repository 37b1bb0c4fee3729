"""No player is shown the name of a bundled rule."""

from chess_expert.advice.rulebook import Rulebook, computed_ideas
from chess_expert.play.hints import AIMS
from chess_expert.review.idea_names import FAULT_NAMES, IDEA_NAMES


def test_every_bundled_idea_has_a_hint_and_every_fault_a_name():
    rulebook = Rulebook()
    computed = set(computed_ideas(rulebook.engine))
    faults = {x.idea for x in rulebook.rules if x.idea and x.hook in ("caution", "criticise")}
    points = {x.idea for x in rulebook.rules if x.idea and x.hook in ("suggest", "explain")}
    needed = points | (computed - FAULT_NAMES.keys())
    assert {idea for idea in needed - AIMS.keys() if not idea.endswith("_mate")} == set()
    assert faults - FAULT_NAMES.keys() == set()
    assert {*AIMS, *FAULT_NAMES, *IDEA_NAMES} - computed - faults - points == set()

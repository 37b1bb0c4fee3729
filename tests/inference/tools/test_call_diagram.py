"""Which predicate uses which, where the rules are not stored as they are written."""

import pytest

from inference.tools.draw.call_diagram import call_diagram


@pytest.mark.parametrize(
    ("rules", "boxes", "arrows"),
    [
        (
            ":- use_module(library(certainty)). a cf 0.5. a. b cf 0.8 :- a. b :- \\+ a.",
            {"a/0": "2 facts", "b/0": "2 rules"},
            {("b/0", "a/0", ""), ("b/0", "a/0", "not")},
        ),
        ("cf(x, y).", {"cf/2": "1 fact"}, set()),
        (
            "a(1). b(L) :- apply(a, [1]), apply(a, L).",
            {"a/1": "1 fact", "b/1": "1 rule"},
            {("b/1", "a/1", "apply")},
        ),
    ],
)
def test_a_rule_is_drawn_from_what_it_concludes_to_what_it_calls(program, rules, boxes, arrows):
    graph = call_diagram(program(rules).engine.runtime, None, 0)
    names = {key: box.text for key, box in graph.boxes.items()}
    assert {box.text: box.remarks[0] for box in graph.boxes.values()} == boxes
    assert {(names[each.start], names[each.end], each.text) for each in graph.arrows} == arrows

"""Why a recursive goal does not hold."""

import pytest

GROUPS = """\
member_of(User, Group) :- in(User, Group).
member_of(User, Group) :- member_of(User, Inner), in(Inner, Group).
in(cy, dev). in(dev, eng). in(eng, dev). in(bob, sales).
staff(cy). staff(di).
sells :- staff(User), listed(User).
listed(User) :- in(User, sales).
listed(User) :- in(User, shop).
"""


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        (
            "member_of(cy, sales)",
            "one way needs that in(cy, sales), and another that in(dev, sales)",
        ),
        ("sells", "one way needs that in(cy, sales)"),
        ("listed(di)", "it must be either that in(di, sales), or that in(di, shop)"),
    ],
)
def test_one_candidate_of_several_is_not_called_necessary(program, goal, reason):
    assert f": {reason}" in program(GROUPS).engine.why(goal).text

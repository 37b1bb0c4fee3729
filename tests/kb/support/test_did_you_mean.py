"""The "did you mean" of error messages."""

from kb.support.did_you_mean import close_matches, did_you_mean


def test_the_closest_names_come_first_whatever_their_case():
    assert close_matches("PARNT", ["child", "Parents", "parent"], 2) == ["parent", "Parents"]


def test_several_spellings_may_stand_for_one_name():
    assert close_matches("polcy", {"policy": "policy.pl", "policy.pl": "policy.pl"}, 3) == [
        "policy.pl"
    ]


def test_a_hint_is_empty_if_nothing_is_close():
    assert did_you_mean("cot", ["cat", "dog"], prefix="; ") == "; did you mean cat?"
    assert did_you_mean("zebra", ["cat", "dog"], prefix="; ") == ""

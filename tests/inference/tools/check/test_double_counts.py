"""A count over rules that overlap is reported, and one over rules that cannot is not."""

import pytest

from inference import Engine
from kb.sources import Source

FACTS = """
child(al). child(bo). child(cy). age(al, 3). age(bo, 17). age(cy, 20). limit(16).
disabled(al). student(al). student(bo). boy(al). girl(bo). cat(tom). dog(rex).
status(al, home). status(bo, away). rate(al, 5).
young(K) :- age(K, A), A < 16.
old(K) :- age(K, A), A >= 16.
"""
COUNT = "total(N) :- aggregate_all(count, dep(_), N)."
YOUNG = "dep(K) :- child(K), age(K, A), A < 16. "
OVERLAPPING = f"{YOUNG}dep(K) :- child(K), disabled(K)."


def codes(*texts):
    return [each.code for each in Engine().check(Source("p.pl", "\n".join((FACTS, *texts))))]


@pytest.mark.parametrize(
    "rules",
    [
        OVERLAPPING,
        f"{YOUNG}dep(K) :- child(K), age(K, A), A < 20, student(K).",
        f"{YOUNG}dep(K) :- child(K), age(K, Years), 2 < Years.",
        "dep(K) :- young(K). dep(K) :- disabled(K).",
        "dep(K) :- student(K). dep(K) :- disabled(K).",
        ":- dynamic a/1, b/1. dep(K) :- child(K), a(K). dep(K) :- child(K), b(K).",
        "dep(K) :- sub(K). sub(K) :- student(K). sub(K) :- disabled(K), \\+ cat(K).",
    ],
)
def test_rules_that_overlap_are_reported(rules):
    assert codes(rules, COUNT) == ["double_count"]


@pytest.mark.parametrize(
    "rules",
    [
        f"{YOUNG}dep(K) :- child(K), age(K, A), A >= 16, student(K).",
        f"{YOUNG}dep(K) :- child(K), age(K, A), 16 =< A.",
        f"{YOUNG}dep(K) :- child(K), age(K, A), between(16, 19, A).",
        f"{YOUNG}dep(K) :- child(K), age(K, 16).",
        f"{YOUNG}dep(K) :- disabled(K), \\+ young(K).",
        f"{YOUNG}dep(K) :- old(K), student(K).",
        "dep(K) :- age(K, A), limit(L), A < L. dep(K) :- limit(L), age(K, A), A >= L.",
        "dep(K) :- student(K). dep(K) :- disabled(K), \\+ student(K).",
        "dep(K) :- student(K), !. dep(K) :- disabled(K).",
        "dep(K) :- cat(K). dep(K) :- dog(K).",
        "dep(K) :- child(K), boy(K). dep(K) :- child(K), girl(K).",
        "dep(K) :- child(K), status(K, home). dep(K) :- child(K), status(K, away).",
        "dep(K) :- status(K, S), S == home. dep(K) :- status(K, S), S \\== home.",
        "dep(a-K) :- student(K). dep(b-K) :- disabled(K).",
        ":- dynamic a/1, b/1. dep(K) :- a(K). dep(K) :- b(K).",
        f":- table dep/1. {OVERLAPPING}",
    ],
)
def test_rules_that_are_kept_apart_are_not(rules):
    assert codes(rules, COUNT) == []


@pytest.mark.parametrize(
    ("total", "is_reported"),
    [
        ("aggregate_all(sum(R), (dep(K), rate(K, R)), N)", True),
        ("findall(K, dep(K), Ks), length(Ks, N)", True),
        ("findall(K, dep(K), All), sort(All, Ks), length(Ks, N)", False),
        ("aggregate_all(count, distinct(dep(_)), N)", False),
        ("aggregate_all(count, K, dep(K), N)", False),
        ("aggregate_all(count, (child(K), once(dep(K))), N)", False),
        ("aggregate_all(max(R), (dep(K), rate(K, R)), N)", False),
    ],
)
def test_only_a_total_that_takes_repeats_is_reported(total, is_reported):
    assert codes(OVERLAPPING, f"total(N) :- {total}.") == ["double_count"] * is_reported

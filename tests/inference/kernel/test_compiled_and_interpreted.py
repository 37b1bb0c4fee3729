"""The kernels mean the same compiled and interpreted."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import inference
from inference import COMPILED
from inference.kernel.area import Area, deref

ROOT = Path(inference.__file__).parent.parent
WORKLOAD = r'''
from inference import COMPILED, Engine
from kb.sources import Source

engine = Engine(Source("work.pl", """
    reversed([], []).
    reversed([H|T], R) :- reversed(T, S), append(S, [H], R).
    edge(X, Y) :- member(X-Y, [a-b, b-c, c-a, c-d]).
    path(X, Y) :- path(X, Z), edge(Z, Y).
    path(X, Y) :- edge(X, Y).
    :- table cost(_, _, min), reach/2, fan/2.
    road(X, Y, Km) :- step(X, Y), Km is abs(X - Y) * 1.5.
    cost(X, Y, Km) :- road(X, Y, Km).
    cost(X, Y, Km) :- cost(X, Z, Far), road(Z, Y, Last), Km is Far + Last.
    reach(X, Y) :- step(X, Y).
    reach(X, Y) :- step(X, Z), reach(Z, Y).
    fan(X, N) :- step(X, _), \\+ reach(X, 3), aggregate_all(count, reach(X, _), N).
    :- forall(between(-20, 40, X), ( Y is X * X mod 37 - 20, assert(step(X, Y)) )).
"""), notify=len)
engine.runtime.pool.collect_every = 500
print(COMPILED)
for goal in [
    "numlist(1, 20, L), reversed(L, R), msort(R, L)",
    "member(X, [-7, 7, 1152921504606846975]), A is X // 2, B is X mod 3, C is X * X, D is X >> 1",
    "forall(between(1, 30, N), assert(n(N, f(N)))), n(K, f(17)), retract(n(3, V))",
    "path(a, X), dif(Y, X), member(Y, [a, d])",
    "member(X, [-7r20, 128r3, 1099511627777r100]), A is X * 5r7 - 1, B is 3 / X, A < B + X * X",
    "member(D, [28, 29]), catch(date(2100, 2, D) < date(2100, 3, 1), error(E, _), true)",
    "cost(-7, Y, Km)",
    "fan(X, N)",
    "catch(X is 1 / 0, error(E, _), true), X = 0.5",
]:
    query = engine.ask(goal)
    print([[engine.show(value) for value in row.values()] for row in query], query.inferences)
'''


@pytest.mark.skipif(not COMPILED, reason="the kernels are not compiled")
def test_answers_and_inference_counts_are_the_same_interpreted(tmp_path):
    ignored = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for package in ("inference", "kb", "rules"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=ignored)
    compiled, interpreted = (
        subprocess.run(
            [sys.executable, "-c", WORKLOAD], cwd=folder, capture_output=True, text=True, check=True
        ).stdout.splitlines()
        for folder in (ROOT, tmp_path)
    )
    assert (compiled[0], interpreted[0]) == ("True", "False")
    assert compiled[1:] == interpreted[1:]
    assert len(compiled) == 10


@pytest.mark.skipif(
    os.environ.get("HORNBOOK_CHECKED") != "1", reason="only a bounds-checked build notices"
)
def test_a_bad_index_raises_in_a_checked_build(monkeypatch):
    raised = []
    monkeypatch.setattr(sys, "unraisablehook", lambda report: raised.append(report.exc_type))
    monkeypatch.setattr(sys, "excepthook", lambda *_: None)
    deref(Area(8), 1 << 40)
    assert COMPILED
    assert raised == [IndexError]

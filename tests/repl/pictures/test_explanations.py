"""`hornbook why` as a page, a picture and a file."""

import json
import re

import pytest

from hornbook import Engine
from inference.explain.explanation import Proof

LOAN = """
eligible(P) :- adult(P), resident(P), income(P, I), I >= 30000.
adult(P) :- age(P, A), A >= 18.
age(michael, 34).
resident(micheal).
income(michael, 21000).
"""
WHY_NOT = ("why", "eligible(michael)", "loan", "--all")
WORDING = Engine().why("true").wording


def step(name, *because):
    return Proof("rule" if because else "fact", name, WORDING, None, because)


def chain(length, uses=1):
    node = step("s0")
    for number in range(1, length):
        node = step(f"s{number}", *[node] * uses)
    return node


@pytest.mark.parametrize("form", ["dot", "graphviz"])
def test_a_picture_marks_what_held_failed_and_is_missing(hornbook, drawn, form):
    outcome = hornbook(*WHY_NOT, "--format", form, loan=LOAN)
    boxes = [" ".join(lines) for lines in drawn(outcome.out)[0]]
    assert outcome.status == 1
    for pattern in (r"✓ adult\(michael\) loan.pl:3", r"\? .*micheal", "✗ 21000 >= 30000"):
        assert any(re.match(pattern, box) for box in boxes), boxes


def test_a_page_folds_opens_and_marks_without_colour(hornbook, browse):
    marks, shown = browse(
        hornbook(*WHY_NOT, "--format", "html", loan=LOAN).out,
        """const age = all(".text").find(e => e.textContent == "age(michael, 34)");
        const shown = [age.checkVisibility()];
        const summary = age.closest("details").firstChild;
        for (const control of [summary, all("#collapse")[0], all("#expand")[0]]) {
            control.click();
            shown.push(age.checkVisibility());
        }
        return [all(".line .mark").map(e => e.textContent + e.ariaLabel), shown];""",
    )
    assert set(marks) == {"✓held", "✗failed", "?missing"}
    assert shown == [False, True, False, True]


def test_a_proof_thousands_deep_and_wide_is_all_on_the_page(browse):
    proof = step("top", chain(3000), *(step(f"w{number}") for number in range(3000)))
    seen = browse(
        proof.to_html(),
        """const parent = e => e.closest("ul").parentElement.firstChild.querySelector(".text");
        const last = all(".text").find(e => e.textContent == "s0");
        const before = last.checkVisibility();
        all("a").findLast(e => e.textContent == "continued below").click();
        return {
            steps: new Set(all(".text").map(e => e.textContent)).size,
            last: [parent(last).textContent, before, last.checkVisibility()],
            broken: all("a").filter(e => !document.getElementById(e.hash.slice(1))).length,
        }""",
    )
    assert seen == {"steps": 6001, "last": ["s1", False, True], "broken": 0}


def test_shared_steps_are_shown_once(drawn):
    proof = chain(60, uses=2)  # 2 ** 60 steps if it were unfolded
    assert proof.to_html().count('"text">s30<') == 2
    shared = step("shared", step("fact"))
    boxes, arrows = drawn(step("top", step("left", shared), shared).to_dot())
    assert (len(boxes), len(arrows)) == (4, 4)


def test_a_large_picture_says_what_it_folds(drawn):
    boxes, _ = drawn(step("top", chain(3000), *(step(f"w{n}") for n in range(3000))).to_dot())
    assert [box for box in boxes if "folded" in box[0]] == [
        ["… 2,951 more reasons folded"],
        ["… 1 reason folded"],
    ]


def test_a_page_says_when_it_leaves_steps_out(monkeypatch):
    monkeypatch.setattr("inference.explain.views.html.MOST_PAGE_LINES", 8)
    assert "left out" not in chain(8).to_html()
    assert "left out" in chain(9).to_html()


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.txt", "✗".encode()),
        ("a.json", b'{"holds": false'),
        ("a.HTML", b"<!DOCTYPE html>"),
        ("a.gv", b"digraph"),
        ("a.svg", b"<?xml"),
        ("a.png", b"\x89PNG"),
        ("a.pdf", b"%PDF"),
    ],
)
def test_the_extension_gives_the_format(hornbook, folder, dot, name, start):
    outcome = hornbook(*WHY_NOT, "-o", name, loan=LOAN)
    assert (outcome.status, outcome.out) == (1, "")
    assert (folder / name).read_bytes().startswith(start)


def test_a_format_that_is_given_wins(hornbook, folder):
    hornbook("why", "true", "-o", "a.html", "--format", "json")
    assert json.loads((folder / "a.html").read_text())["holds"]


def test_a_programs_output_stays_out_of_a_page(hornbook):
    outcome = hornbook("why", "write(hello)", "--format", "html")
    assert (outcome.out[:9], outcome.err) == ("<!DOCTYPE", "hello")


@pytest.mark.parametrize("command", [("why", "true"), ("draw", "age")])
@pytest.mark.parametrize("target", ["loan.pl", "./main.pl", "link"])
def test_a_source_is_never_written_over(hornbook, folder, command, target):
    (folder / "link").symlink_to("loan.pl")
    main = ":- include(loan)."
    outcome = hornbook(*command, "main", "--format", "dot", "-o", target, loan=LOAN, main=main)
    assert (outcome.status, "one of the sources" in outcome.err) == (2, True)
    assert [(folder / name).read_text() for name in ("loan.pl", "main.pl")] == [LOAN, main]


@pytest.mark.parametrize(
    ("target", "words"),
    [("a.doc", "cannot tell the format"), ("no/a.dot", "no folder no"), (".", "name of a file")],
)
def test_a_bad_file_name_is_refused_before_the_goal_runs(hornbook, target, words):
    outcome = hornbook("why", "write(hello)", "-o", target)
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err
    assert "hello" not in outcome.err


@pytest.mark.parametrize("command", [("why", "true"), ("draw", "father", "relatives")])
def test_only_pictures_need_graphviz(hornbook, folder, monkeypatch, command):
    monkeypatch.setenv("PATH", str(folder))
    outcome = hornbook(*command, "-o", "a.svg")
    assert (outcome.status, "install graphviz" in outcome.err) == (2, True)
    assert hornbook(*command, "-o", "a.dot").status == 0
    assert [file.name for file in folder.iterdir()] == ["a.dot"]

"""`hornbook check`, from the command line."""

import json
import shutil
from pathlib import Path

import pytest

from kb.sources import rule_sets, rules_folder

PROGRAMS = sorted((Path(__file__).parents[3] / "benchmarks/programs").glob("*.pl"))
BUNDLED = {
    "library": sorted((rules_folder() / "library").glob("*.pl")),
    "chess": sorted((rules_folder() / "chess").rglob("*.pl")),
    **{name: [name] for name in rule_sets()},
    "family with its tests": ["family", "relatives", *(rules_folder() / "family").glob("*.plt")],
}


def codes(outcome):
    return [json.loads(line)["code"] for line in outcome.out.splitlines()]


@pytest.mark.parametrize("sources", [*BUNDLED.values()], ids=list(BUNDLED))
def test_the_bundled_rules_check_clean(hornbook, sources):
    outcome = hornbook("check", *map(str, sources))
    assert (outcome.status, outcome.out, outcome.err) == (0, "", "")


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_the_benchmarks_check_clean(hornbook, program):
    assert hornbook("check", str(program)).out == ""


def test_a_mistake_in_the_library_would_be_found(hornbook, folder, monkeypatch):
    shutil.copytree(rules_folder() / "library", folder / "library")
    for module in ("kb.sources", "inference.tools.program_copy"):
        monkeypatch.setattr(f"{module}.rules_folder", lambda: folder)
    with (folder / "library/pairs.pl").open("a", encoding="utf-8") as file:
        file.write("slip(X) :- gone.\n")
    outcome = hornbook("check", "library/pairs.pl", "--format", "json")
    assert codes(outcome) == ["singleton", "unknown_predicate"]


def test_nothing_is_run(hornbook, folder):
    effect = "(write(ran), open('made.txt', write, S), close(S))"
    text = f"""
        term_expansion(_, _) :- {effect}, fail.
        use_module(_) :- {effect}.
        :- {effect}.
        ?- {effect}.
        :- initialization({effect}).
        :- initialization({effect}, main).
        :- dynamic(n/1), {effect}.
        :- if({effect}). :- endif.
        :- use_module(part).
        :- [part].
        :- halt(7).
        s --> [a], {{ n(_) }}.
    """
    outcome = hornbook("check", "t.pl", t=text, part=f":- {effect}.")
    assert (outcome.status, outcome.out, outcome.err) == (0, "", "")
    assert not (folder / "made.txt").exists()


def test_what_a_file_loads_is_followed_and_checked(hornbook):
    outcome = hornbook(
        "check",
        "t.pl",
        t=":- use_module(m). :- include(i). :- consult(c).\np :- a likes b, i, c(_), hidden.",
        m=":- module(m, [likes/2, op(700, xfx, likes)]). a likes b. hidden.",
        i="i.",
        c="c(Al).",
    )
    assert outcome.status == 1
    assert "t.pl:2:26: warning: unknown predicate hidden/0 [unknown_predicate]" in outcome.out
    assert "does not export it" in outcome.out
    assert "c.pl:1:3: warning: Al is a variable" in outcome.out
    assert outcome.err == "2 warnings.\n"


def test_json_gives_errors_and_findings_a_line_each(hornbook):
    outcome = hornbook("check", "t.pl", "--format", "json", t="man (al).\ncity(Åbo).\n")
    error, warning = map(json.loads, outcome.out.splitlines())
    assert (outcome.status, outcome.err) == (2, "")
    assert (error["severity"], error["line"], error["column"]) == ("error", 1, 4)
    assert warning == {
        "file": "t.pl",
        "line": 2,
        "column": 6,
        "end_column": 9,
        "severity": "warning",
        "code": "variable_in_fact",
        "message": "Åbo is a variable, so this holds for everyone and everything",
        "remedy": "write åbo or 'Åbo', or _Åbo if that is meant",
    }


def test_a_missing_source_is_an_error_in_either_format(hornbook):
    assert "cannot find gone.pl" in hornbook("check", "gone.pl").err
    outcome = hornbook("check", "gone.pl", "--format", "json")
    assert (outcome.status, codes(outcome)) == (2, ["missing_source"])


def test_a_flag_silences_a_code(hornbook):
    assert hornbook("check", "t.pl", t="p(1). q(Al). p(1).").status == 1
    flags = "--ignore", "scattered,duplicate", "--ignore", "variable_in_fact"
    assert hornbook("check", "t.pl", *flags).status == 0
    outcome = hornbook("check", "t.pl", "--ignore", "scatered")
    assert outcome.status == 2
    assert "scattered" in outcome.err


def test_a_safe_check_reads_no_other_file(hornbook):
    outcome = hornbook("check", "t.pl", "--safe", t=":- include(other).", other="secret words")
    assert outcome.status == 2
    assert "secret" not in outcome.out


def test_chess_rules_are_checked_beside_the_bundled_ones(hornbook):
    rule = "suggest(P, M, mine, positional, 5) :- checks(P, M), lands_safely(P, M, _, _), {}."
    assert hornbook("check", "t.pl", t=rule.format("captures(P, M, _)")).status == 0
    outcome = hornbook("check", "t.pl", t=rule.format("capturs(P, M, _)"))
    assert "did you mean captures/3?" in outcome.out
    assert outcome.err == "1 warning.\n"


@pytest.mark.parametrize("start", [":- initialization((write(hi), halt)).", ":- write(hi), halt."])
def test_warnings_reach_a_program_that_halts_while_loading(hornbook, start):
    outcome = hornbook("run", "t.pl", t=f"man(Al).\n{start}")
    assert (outcome.status, outcome.out) == (0, "hi")
    assert "Al is a variable" in outcome.err


@pytest.mark.parametrize(("text", "imported"), [("p(1). p(f(a)).", False), ("p(_).", True)])
def test_the_checks_are_imported_only_for_a_rule_or_a_variable(start, folder, text, imported):
    (folder / "t.pl").write_text(f":- dynamic p/1. {text}")
    process = start("query", "p(1)", "family", "t.pl", PYTHONPROFILEIMPORTTIME="1")
    assert (b"inference.tools.check" in process.communicate()[1]) == imported

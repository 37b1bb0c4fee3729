"""A user's file teaches the expert, and cannot break it."""

import shutil

import pytest

from chess_expert import Expert
from kb.diagnostics import SourceError
from kb.sources import rules_folder

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
RIM = """
caution(Position, Move, knight_on_rim, 30) :-
    moves(Position, Move, knight, _From, To),
    file(To, File),
    memberchk(File, [a, h]).
"""
PUSH = "suggest(Position, Move, push, positional, 5) :- moves(Position, Move, pawn, _, e3).\n"


def ideas(advice):
    return {reason.idea for each in advice.suggestions for reason in each.reasons}


def test_a_caution_lowers_a_moves_gain(expert, taught):
    plain, warned = (
        each.advise("1. e4 e5", search=False, move="Nh3").asked for each in (expert, taught(RIM))
    )
    assert warned.gain == plain.gain + sum(each.cost for each in plain.cautions) - 30
    assert [(each.idea, each.text) for each in warned.cautions] == [
        ("knight_on_rim", "Knight on rim.")
    ]
    assert warned.cautions[0].source.endswith("mine.pl:2")


def test_a_users_clause_replaces_a_weightier_bundled_one(expert, taught):
    mild = taught(RIM.replace("30", "1"))
    ours, theirs = (
        {x.idea: x for x in each.advise("1. e4 e5", search=False, move="Nh3").asked.cautions}
        for each in (expert, mild)
    )
    assert ours["knight_on_rim"].cost > theirs["knight_on_rim"].cost == 1
    assert theirs["knight_on_rim"].source.endswith("mine.pl:2")


@pytest.mark.parametrize(
    "rules",
    [
        """
        % @reason Piece eyes Square.
        suggest(P, Move, outpost, positional, 900) :- Square = c5, lands(P, Move, Piece, _),
            Piece = piece(_, knight, Square).
        """,
        """
        suggest(P, Move, outpost, positional, 900) :- safe(P, Move), eyes(P, Move, _, c5).
        %! eyes(+Position, ?Move, -Piece, +Square)
        %  Piece eyes Square.
        eyes(P, Move, piece(white, knight, To), To) :- moves(P, Move, knight, _, To).
        """,
    ],
)
def test_a_new_idea_is_worded_by_its_comment(taught, rules):
    best = taught(rules).advise(FORK, search=False).best
    assert best.text.startswith("Play Nc5. The knight eyes c5.")


def test_a_good_move_does_not_make_a_false_claim_true(taught):
    expert = taught("suggest(_, e4d6, bluff, mates(2), 1).")
    fork = expert.advise(FORK, depth=4).suggestions[0]
    assert fork.verdict == "confirmed"
    assert {each.idea: each.holds for each in fork.reasons} == {"fork": True, "bluff": False}


def test_a_fixed_move_is_not_called_illegal_where_a_refutation_is_explained(taught):
    advice = taught("suggest(_, e4f6, check, none, 900).").advise(
        "4k3/6p1/8/8/4N3/8/4P3/4K3 w", depth=3
    )
    assert (advice.suggestions[0].refutation.idea, advice.notes) == ("hanging_piece", ())


def test_a_disabled_idea_is_left_to_the_search(taught):
    advice = taught(":- disable(fork).").advise(FORK, depth=4)
    assert (advice.best.san, advice.best.origin) == ("Nd6+", "search")
    assert "fork" not in ideas(advice)


def test_without_the_tactics_file_there_are_no_forks(tmp_path, monkeypatch):
    shutil.copytree(rules_folder(), tmp_path / "rules")
    (tmp_path / "rules/chess/tactics/tactics.pl").unlink()
    monkeypatch.setattr("kb.rules.__path__", [str(tmp_path / "rules")])
    assert "fork" not in ideas(Expert().advise(FORK, search=False))


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("suggest(_, _, bad, none, 1) :- throw(oops).", "oops"),
        ("suggest(_, _, bad, none, G) :- G is foo + 1.", "foo"),
        ("suggest(P, M, bad, none, 1) :- capturs(P, M, _).", "capturs/3"),
        ("suggest(P, M, bad, none, 1) :- checks(M, P).", "must be a position"),
        ("suggest(_, _, bad, none, 1) :- repeat, fail.", "loops"),
        ("suggest(_, e2e3, bad, none, 1) :- repeat.", "loops"),
        ("suggest(_, _, bad, none, 1) :- up(0).  up(N) :- M is N + 1, up(M), up(M).", "loops"),
        ("suggest(P, _, bad, none, 1) :- on(P).  on(P) :- after(P, _, N), on(N).", "4 plies"),
        ("suggest(_, _, bad, none, 1) :- halt.", "halt"),
        ("suggest(_, e2e5, bad, none, 1).", "e2e5, which is not a legal move"),
        ("suggest(_, _, bad, none, 1).", "names no move"),
        ("suggest(_, e2e3, bad, none, lots).", "must be a number"),
        ("caution(_, _, bad, 1) :- repeat, fail.", "loops"),
        ("caution(_, a1a8, bad, 1).", "not a legal move"),
    ],
)
def test_a_faulty_rule_is_reported_and_the_others_still_count(taught, rule, cause):
    advice = taught(f"{rule}\n{PUSH}").advise(FORK, depth=2, time=0.6)
    *warnings, note = advice.notes
    assert len(warnings) == (cause == "capturs/3")  # which loading already points out
    assert "mine.pl:1: " in note
    assert cause in note
    assert ideas(advice) >= {"fork", "push"}
    assert advice.suggestions[0].verdict == "confirmed"


@pytest.mark.parametrize(
    ("rules", "note"),
    [
        (":- disable(frok).", "did you mean fork?"),
        ("sugest(_, e2e3, typo, none, 1).", "add nothing"),
        ("chess:fork(_, _, _, _, _) :- throw(oops).", "the suggestion fork was skipped"),
        ("suggest(_, e2e4, short, 1).", "suggest/4 is never asked"),
        ("suggest(_, _, loud, none, 1) :- write(hello), nl, fail.", "hello"),
    ],
)
def test_notes_reach_the_caller_and_nothing_is_printed(taught, capsys, rules, note):
    assert note in "\n".join(taught(rules).advise(FORK, search=False).notes)
    assert capsys.readouterr() == ("", "")


def test_a_users_own_definitions_do_not_disturb_the_bundled_rules(taught):
    advice = taught("member(me, club). fork(_, _, _, _, _) :- fail.\n" + PUSH).advise(
        FORK, search=False
    )
    assert ideas(advice) >= {"fork", "push"}


def test_a_syntax_error_stops_the_expert(taught):
    with pytest.raises(SourceError, match=r"mine\.pl:1"):
        taught("suggest(_, e2e4 oops).")

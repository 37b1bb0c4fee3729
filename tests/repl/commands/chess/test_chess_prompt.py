"""Asking about a chess position at the prompt."""

import pytest

FORK = ":position 4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1\n"
MINE = """\
suggest(Position, Move, step_up, positional, 5000) :- step_up(Position, Move, _To).

%! step_up(+Position, ?Move, -To)
%  The king steps up to To.
step_up(Position, Move, To) :- moves(Position, Move, king, _From, To), To == f2.
"""


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (FORK + "fork(Move)", "Move = e4d6\n"),
        (FORK + "suggest(M, fork, _, _)", "M = e4d6\n"),
        (
            FORK + ":move Nd6+\nin_check, attacks(A, piece(_, rook, _))",
            "A = piece(white, knight, d6)",
        ),
        (FORK + ":move 1. Nd6+ Kd7\n:move back\nturn(Side)", "Side = black"),
        (FORK + ":move Nd6+ Kd9\nturn(Side)", "Side = white"),
        (FORK + ":why fork(Move)", "the black king on e8 and the black rook on b7"),
        (FORK + ":why fork(e4f6)", "✗ nothing shows that the idea fork speaks for Nf6+"),
        (":position\n:why fork(Move)", "✗ nothing shows that the idea fork speaks for any move"),
        (FORK + ":help turn/1", "turn(?Side)\n  It is Side's move."),
        (FORK + ":board", "4  .  .  .  .  N  .  .  ."),
        (FORK + ":advise", "Play Nd6+."),
        (FORK + ":load mine\nstep_up(Move)", "Move = e1f2"),
        (FORK + ":load mine\nstep_up(Move, To)", "Move = e1f2, To = f2"),
        (FORK + ":load mine\n:advise Kf2", "The king steps up to f2."),
        (FORK + ":tell caution(P, M, shy, 9) :- moves(P, M, _, _, d1).\nshy(M)", "M = e1d1"),
        (FORK + ":tell fork(spoon)\nfindall(X, fork(X), All)", "All = [spoon]"),
        (":tell fork(spoon)\n" + FORK + "findall(X, fork(X), All)", "All = [spoon]"),
        (":position 1. e4 e5 2. Qh5 Nc6 3. Bc4\nthreat(T)", "T = threat(h5f7, mate_in_1"),
        (FORK + ":tell a(1)\n:check", "No mistakes found."),
    ],
)
def test_a_position_can_be_asked_about(hornbook, typed, shown):
    assert shown in hornbook(stdin=f"{typed}\n", mine=MINE).out


def test_a_file_that_only_explains_is_a_file_of_chess_rules(hornbook):
    rules = "% @reason Mine.\nexplain(P, M, mine, positional, 2000) :- falls(P, M, _Piece, 3).\n"
    typed = f"{FORK}:load mine.pl\nonce(explain(e4d6, mine, _, W))\n:why mine(e1d1)\n:advise\n"
    out = hornbook(stdin=typed, mine=rules).out
    assert "W = 2000" in out
    assert "met an error" not in out
    assert "Play Nd6+.\n  Mine." in out
    assert hornbook("check", "mine.pl").status == 0


def test_the_chess_rules_are_not_the_users_unsaved_work(hornbook):
    assert hornbook(stdin=FORK + "once(suggest(_, _, _, _))\n").err == ""


def test_advice_under_safe_lets_no_rule_at_the_files(hornbook, folder, monkeypatch):
    monkeypatch.setattr("chess_expert.advice.expert.warm_up", lambda rulebook: rulebook)
    rules = "caution(_, _, nosy, 1) :- open(made, write, Stream), close(Stream).\n"
    typed = ":position 7k/8/6K1/8/8/8/8/R7 w - - 0 1\n:advise\n"
    outcome = hornbook("mine", "--safe", stdin=typed, mine=rules)
    assert ("only the bundled ideas" in outcome.err, "Ra8#" in outcome.out) == (True, True)
    assert not (folder / "made").exists()


def test_chess_is_not_imported_until_it_is_used(start):
    process = start(PYTHONPROFILEIMPORTTIME="1")
    out, imports = process.communicate(b":help\nX = 1\n:why\n")
    assert b":position" in out
    assert b"repl.prompt" in imports
    assert b"chess" not in imports

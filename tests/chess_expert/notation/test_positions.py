"""Positions as players give them, and one line for each way to get them wrong."""

import gzip
import re

import chess
import pytest

from chess_expert.errors import PositionError
from chess_expert.notation.positions import read_line, read_position

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
AFTER_NF3 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"
GAMES = (
    '[White "Réti"]\n\n1. e4 {best (by test)} e5 (1... c5 2. c3) 2. Nf3! $1 *\n[White "B"]\n1. d4 *'
)


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        (FORK, FORK),
        (f'  "{FORK}"\n', FORK),
        ("4k3/1r6/8/8/4N3/8/4P3/4K3 w", FORK),
        ('4k3/1r6/8/8/4N3/8/4P3/4K3 w - - bm Nd6+; id "a fork";', FORK),
        (FORK + " ;D1 14 ;D2 241", FORK),
        ("1. e4 e5 2. Nf3", AFTER_NF3),
        ("1.e4 e5 2.♘f3!?", AFTER_NF3),
        ("e2e4 e7e5 g1f3", AFTER_NF3),
        ("e4, e5, nf3", AFTER_NF3),
        ("1. e4 e5 2. Nf3 1/2-1/2", AFTER_NF3),
        (f'[FEN "{FORK}"]\n*', FORK),
        (f'[Fen "{FORK}]\n*', FORK),
        (f"FEN: {FORK};", FORK),
        (FORK.removesuffix(" 0 1"), FORK),
        (FORK.removesuffix("0 1") + 'c7 "Nd6+"', FORK),
        (FORK.replace("-", "–"), FORK),
        ("8/8/8/8/8/8/R7/K6k w - - noop;", "8/8/8/8/8/8/R7/K6k w - - 0 1"),
        *[
            (FORK.removesuffix("0 1") + operations, FORK)
            for operations in (
                "noop",
                "resign ;",
                "draw_offer; noop;",
                "bm;",
                "c0;",
                "c4 text;",
                "own_flag;",
                "D1 14",
                'c1 "e4"',
                'c0 "see; hmvc 40; too";',
                'id "a; fmvn 9"',
                'id "a" ;\n*',
                "0 1 noop;",
            )
        ],
        (FORK.removesuffix("0 1") + "noop; hmvc 7; fmvn +30", FORK.replace("0 1", "7 30")),
        (f"{chess.STARTING_FEN} e4 e5 Nf3;", AFTER_NF3),
        (f"{chess.STARTING_FEN} moves e2e4 e7e5 g1f3 ; the open game", AFTER_NF3),
        ("position startpos moves e2e4 e7e5 g1f3", AFTER_NF3),
        (f"position fen {chess.STARTING_FEN} moves e2e4 e7e5 g1f3", AFTER_NF3),
        (f"{chess.STARTING_FEN} e4 e5 Nf3", AFTER_NF3),
        (f"{chess.STARTING_FEN}\n\n1. e4 e5\n2. Nf3", AFTER_NF3),
        ("1. e4 1… e5 2. Nf3 ½-½", AFTER_NF3),
        ("1. e4 1. ... e5 2 Nf3 1–0", AFTER_NF3),
        ("1.e2-e4 e7–e5 2.Ng1-f3", AFTER_NF3),
        ("1.\xa0E4 E5 2.\xa0NF3", AFTER_NF3),
        ("1.e4 e5\r2.Nf3 ; develops\r% d6\r", AFTER_NF3),
    ],
)
def test_forms_of_a_position(text, fen):
    assert read_position(text).board.fen() == fen


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "7 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w - - 0 1", "rank 1, '4K4', has 9 squares"),
        ("4k3/8/8/8/8/8/8/4X3 w - - 0 1", "'X' is neither a piece"),
        ("4k3/8/8/8/8/8/8/4K3", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "move counter"),
        (f"{FORK} Nf9 Kd7", "'Nf9 Kd7' is neither"),
        (f"{FORK} Sf6 Kd8;", "S is a knight in German"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 5 Kd1 Kd8", "'Kd1 Kd8' is neither"),
        ("4k3/8/8/8/8/8/8/4K3 w - - hmvc many;", "'hmvc many' needs one whole number"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "Black has no king"),
        ("4k3/8/8/8/8/8/8/3KK3 w - - 0 1", "more than one king"),
        ("4k3/8/8/8/8/8/8/P3K3 w - - 0 1", "first or last rank"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "Black is in check, but it is White's move"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "en passant"),
        ("kb6/pp6/8/8/8/QQQQQQQ1/1QQQQQ2/7K w - - 0 1", "more pieces"),
        ("1. e4 e5 2. Ke3", "White's move 2: Ke3 is illegal: no white king can move to e3"),
        ("1. e4 e5 2. Sf3", "pieces are K, Q, R, B and N"),
        ("1. e4 e5 2. Qh5 f5", "Black's king would be in check"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", "ambiguous: write Nbd2 or Nfd2"),
        ("1. f3 e5 2. g4 Qh4 3. a3", "the game is over"),
        ("1. O-O", "cannot castle"),
        ("1. e4 {unfinished", "never closed"),
        ("1. e4 (1. d4 e5", "never closed"),
        ("1. e4 e5) 2. Nf3", "closes nothing"),
        ("1. e4 e5 2. Cf3", "C is a knight in French"),
        ("1. e4 e5 2. Pf3", "P is a knight in Dutch"),
        ("1. c4 d5 2. Cxd5", "is not a move"),
        ("1. P-K4", "descriptive notation"),
        ("1. e4 2. e5", "a move is missing"),
        ("12. Nf3 Nf6", "from its start"),
        ("1. e4 f5 2. Qh5+ --", "cannot pass"),
        (f"{FORK}\n{FORK}", "one position is wanted"),
        ("lichess.org/abcdefgh", "download it"),
        ("hello there", "'hello' is not a move"),
        ("", "holds no position"),
        ("nowhere.pgn", "cannot read nowhere.pgn: no such file"),
        ("https://example.org/game", "web address"),
        ('[Variant "Atomic"]\n1. e4', "only standard chess"),
    ],
)
def test_a_bad_position_gets_one_line_with_the_cause(text, cause):
    with pytest.raises(PositionError) as error:
        read_position(text)
    assert cause in str(error.value)
    assert "\n" not in str(error.value)


def test_impossible_castling_rights_are_dropped_with_a_note():
    given = read_position("4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1")
    assert given.board.castling_xfen() == "K"
    assert "castling" in given.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_file_gives_its_first_game_and_says_so(tmp_path, encoding):
    (tmp_path / "games.pgn").write_text(GAMES, encoding)
    given = read_position(tmp_path / "games.pgn")
    assert given.board.fen() == AFTER_NF3
    assert "first of several" in given.notes[0]


def test_a_game_and_a_moment_can_be_chosen():
    assert read_position(GAMES, game=2).board.peek().uci() == "d2d4"
    given = read_position(GAMES, at="1b")
    assert (given.board.ply(), given.played.uci()) == (1, "e7e5")
    with pytest.raises(PositionError, match="no game 3"):
        read_position(GAMES, game=3)
    with pytest.raises(PositionError, match="no move 9w"):
        read_position(GAMES, at="9w")


def test_an_illegal_move_in_a_file_is_given_its_line(tmp_path):
    (tmp_path / "game.pgn").write_text('[White "A"]\n\n1. e4 e5\n2. Bb6 *')
    with pytest.raises(PositionError, match=r"game\.pgn:4: game 1 \(A - \?\): White's move 2"):
        read_position(tmp_path / "game.pgn")


def test_a_line_of_a_list_never_names_a_file(tmp_path):
    (tmp_path / "game.pgn").write_text("1. e4")
    with pytest.raises(PositionError):
        read_line(str(tmp_path / "game.pgn"))


def test_a_pass_is_neither_judged_nor_left_in_the_history():
    assert read_position("1. e4 Z0 2. d4", at="1b").played is None
    board = read_position("1. e4 Z0 2. d4").board
    assert [move.uci() for move in board.move_stack] == ["d2d4"]
    assert board.fen() == "rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2"


@pytest.mark.parametrize(
    ("name", "content", "given", "cause"),
    [
        ("a.pgn.gz", gzip.compress(b"1. e4"), "a.pgn.gz", "unpack it"),
        ("a.pgn", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.pgn", "not text"),
        ("a.pgn", b"{\\rtf1 1. d4} 1. e4", "a.pgn", "plain PGN"),
        ("a.cbh", b"\0\0,", "a.cbh", "export the games"),
        ("a.pgn", b"e" * 4_000_001, "a.pgn", "a line has over"),
        ("games.pgn", b"", "gmaes.pgn", "did you mean games.pgn?"),
        ("games.pgn", b"", "games", "did you mean games.pgn?"),
        ("games.pgn", b"", ".", "a folder; name a PGN file, such as games.pgn"),
    ],
    ids=range(8),
)
def test_a_wrong_file_is_told_what_to_do(tmp_path, monkeypatch, name, content, given, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PositionError, match=re.escape(cause)):
        read_position(given)

"""Whole games: what is kept, where they part, and what happens to a bad one."""

import io
import itertools
import random

import chess.pgn
import pytest

from chess_expert.errors import PositionError
from chess_expert.notation.pgn import games_in, read_games, write_pgn

EXPORT = r"""[Event "The \"Open\" \\ [A]"]
[White "Réti"]
[Black "Šulc"]
[Result "1-0"]
[Variant "Standard"]

{ Before. } 1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5?! { One; } { two
lines (really) } ( { Or } 1... c5 $14 2. c3 ( 2. Nf3 -- 3. d4 ) 2... d5 ) ( 1... e6 )
2. Qh5 {[%clk 0:02:59.9]} 2... Nc6 3. Bc4 Nf6?? ; alas
4. Qxf7# 1-0
"""
FIRST, SECOND = '[Event "A"]\n[White "W"]\n\n1. e4 e5 *\n', '[Event "B"]\n\n1. d4 *\n'


def records(text):
    found = list(games_in(io.StringIO(text), "f.pgn"))
    assert "".join(record.text for record in found) == text
    return found


def movetext(record):
    return record.game.accept(chess.pgn.StringExporter(headers=False, columns=None))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_an_export_keeps_all_that_python_chess_finds(tmp_path, encoding, newline):
    (tmp_path / "a.pgn").write_text(EXPORT, encoding, newline=newline)
    (record,) = read_games(tmp_path / "a.pgn")
    braced = EXPORT.replace("; alas", "{alas}")  # python-chess drops the other kind
    assert str(record.game) == str(chess.pgn.read_game(io.StringIO(braced)))
    assert (record.game.next().clock(), record.notes, record.text) == (180, (), EXPORT)


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        (
            "1.e4!? e5= 2.Nf3± Nc6+- 3.Bb5 N ½-½",
            "1. e4 $5 e5 $10 2. Nf3 $16 Nc6 $18 3. Bb5 $146 1/2-1/2",
        ),
        ("1.e4 e5 [1...c5 2.c3] 2.Nf3", "1. e4 e5 ( 1... c5 2. c3 ) 2. Nf3 *"),
        ("1.e4 a6 2.e5 d5 3.exd6 e.p. a5", "1. e4 a6 2. e5 d5 3. exd6 a5 *"),
        ("1.e4 a6 2.e5 d5 3.exd6e.p. a5", "1. e4 a6 2. e5 d5 3. exd6 a5 *"),
        ("1.f3 e5 2.g4 Qh4#0-1 {Mate}", "1. f3 e5 2. g4 Qh4# { Mate } 0-1"),
        ("1.¤f3 e5 2.¦g1² £e7", "1. Nf3 e5 2. Rg1 $14 Qe7 *"),
        ("1.e4 (1.d4 1-0) e5", "1. e4 ( 1. d4 { 1-0 } ) 1... e5 *"),
        ('1.e4 {as in\n[Event "X"]\n} e5', '1. e4 { as in\n[Event "X"] } 1... e5 *'),
        (
            '[FEN "8/P7/7k/8/8/8/8/4K2R b K -"] 40...Kg6 41.0-0 Kh6 42.a8(Q)',
            "1... Kg6 2. O-O Kh6 3. a8=Q *",
        ),
    ],
)
def test_other_spellings_are_read_as_the_standard_ones(text, standard):
    (record,) = records(text)
    assert (movetext(record), record.notes) == (standard, ())


@pytest.mark.parametrize(
    "text",
    [
        FIRST + SECOND,
        FIRST.replace(" *", "") + SECOND,
        FIRST.replace("\n", "\n\n\n").replace("e4 ", "e4\n\n") + SECOND,
        FIRST + "\ufeff" + SECOND,
        "My games, 2020\n\n" + FIRST + "-----\nRound 2\n" + SECOND + "The end",
        "1. e4 e5 * 1. d4 *",
        "1. e4 e5\n1. d4",
        "e4 e5 *\nd4",
    ],
)
def test_games_part_whatever_the_blank_lines_say(text):
    assert [movetext(record) for record in records(text)] == ["1. e4 e5 *", "1. d4 *"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("1. e4 e5\n2. Ke3 *", "9: game 2 (Ann - Bo): White's move 2: Ke3 is illegal"),
        ("1. e4 e5 2. Sf3 *", "8: game 2 (Ann - Bo): White's move 2: 'Sf3' is not a move: S is"),
        ("1. e4 {oops\ne5 *", "8: game 2 (Ann - Bo): Black's move 1: this '{' is never closed"),
        ("1. e4 (1. d4\ne5 *", "8: game 2 (Ann - Bo): this '(' is never closed"),
        ('[Variant "Chess960"]\n1. e4 *', "8: game 2 (Ann - Bo): only standard chess"),
        ('[FEN "8/8/8/8/8/8/8/K7 w"]\n*', "8: game 2 (Ann - Bo): impossible position"),
        ('[FEN "4k3/8/3N1N2/8/8/8/8/4K3 b"]\nKe7 *', "8: game 2 (Ann - Bo): impossible position"),
        ("1. e4 e5\n3. Bb5 a6 4. Ba4 *", "9: game 2 (Ann - Bo): '3.' stands at White's move 2"),
        ("1. e4 {a e5 2.Nf3 {b} *", "8: game 2 (Ann - Bo): Black's move 1: this '{' is not closed"),
        ("1. e4 e5; 2. Nf3 Nc6 *", "8: game 2 (Ann - Bo): White's move 2: ';' makes a comment"),
        ("1. e4 * e5 2. Nf3 1-0", "8: game 2 (Ann - Bo): * ends the game, but the moves go on"),
        ("e4; e5; Nf3", "8: game 2 (Ann - Bo): Black's move 1: ';' makes a comment"),
        ("1. e4 e5 2. N f3 *", "8: game 2 (Ann - Bo): White's move 2: N f3 is two words"),
        (
            "d4 e6 nc3 bb4 bd2 bxc3 bxc3 *",
            "8: game 2 (Ann - Bo): White's move 4: bxc3 is ambiguous",
        ),
    ],
)
def test_a_bad_game_is_named_and_the_rest_go_on(moves, cause):
    bad = f'[White "Ann"]\n[Black "Bo"]\n\n{moves}\n'
    first, second, third = records(FIRST + bad + SECOND.replace("*", "{fine} *"))
    assert (second.number, second.line, second.text, second.game) == (2, 5, bad, None)
    assert str(second.error).startswith(f"f.pgn:{cause}")
    assert (movetext(first), movetext(third)) == ("1. e4 e5 *", "1. d4 { fine } *")


@pytest.mark.parametrize(
    ("text", "standard", "note"),
    [
        ("1. e4 (1. d4 Ke3 2. c4) e5", "1. e4 ( 1. d4 { Ke3 2. c4 } ) 1... e5 *", "as a comment"),
        ("1. e4 (a (good) move) e5", "1. e4 { a ( good ) move } 1... e5 *", "as a comment"),
        ("1. e4 e5; 2. Nf3\n*", "1. e4 e5 { 2. Nf3 } *", "';' makes a comment"),
        ("1. e4; 1... c5\ne5", "1. e4 { 1... c5 } 1... e5 *", "';' makes a comment"),
        ("1. e4 N f6", "1. e4 $146 f6 *", "write Nf6"),
        ("1. Nxf3", "1. Nf3 *", "takes nothing"),
        ("1. e4 e5 2. bc4", "1. e4 e5 2. Bc4 *", "read bc4 as Bc4"),
        ("1. e4 e5 7. Bb5 7... a6 3. Ba4", "1. e4 e5 2. Bb5 a6 3. Ba4 *", "no moves are missing"),
        ("1. e4 e5 2. d4 d5 2. c3", "1. e4 e5 2. d4 d5 3. c3 *", "no moves are missing"),
        ("e4 {e5 is next {b} Nc6", "1. e4 { e5 is next b } 1... Nc6 *", "is a '}' missing"),
        ("1. e4 -- 2. d4", "1. e4 -- 2. d4 *", "a pass"),
        ("1. e4 * e5", "1. e4 *", "skipped text"),
        ('[Result "1-0"] 1. e4 0-1', "1. e4 1-0", "kept the tag's"),
        ('[Result "1-0"] 1. e4', "1. e4 1-0", "cut off"),
        ('[FEN "4k3/8/8/8/8/8/8/4K3 w KQ"] Kd1', "1. Kd1 *", "dropped castling"),
    ],
)
def test_what_is_mended_or_doubtful_is_noted(text, standard, note):
    (record,) = records(text)
    assert movetext(record) == standard
    assert note in record.notes[0]


ITALIAN = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5"  # after which either side can castle


@pytest.mark.parametrize(
    ("moves", "after"),
    [
        (ITALIAN, ""),
        (f"{ITALIAN} 4. d3", " {forfeit}"),
        (f"{ITALIAN} 4. O-O", " (forfeit)"),
        ("1. e4", "\n-----"),
        ("", ""),
    ],
)
@pytest.mark.parametrize(
    ("result", "standard"),
    [
        *[(each, "*") for each in ("0-0", "0–0", "0 - 0", "0:0", "-/-", "--", "-:-", "0F-0F")],
        *[(each, "*") for each in ("½-0", "0-1/2", "½:0", "abandoned")],
        *[(each, "1-0") for each in ("+/-", "+-", "+:-", "+--", "1F-0F", "2-0", "3-0")],
        *[(each, "0-1") for each in ("-/+", "-+", "-:+", "0-2")],
        *[(each, "1/2-1/2") for each in ("=", "=-=", "1-1")],
    ],
)
def test_a_result_that_pgn_lacks_is_no_move(moves, after, result, standard):
    record, following = records(
        f'[Event "A"]\n[Result "{result}"]\n\n{moves} {result}{after}\n\n{SECOND}'
    )
    written = write_pgn(record.game)
    assert f'[Result "{result}"]' in written
    assert " ".join(written.partition("\n\n")[2].replace("{ forfeit }", "").split()) == (
        f"{moves} {standard}".strip()
    )
    assert all("outside the game" in note for note in record.notes)
    assert movetext(following) == "1. d4 *"
    (again,) = records(written)
    assert (write_pgn(again.game), again.notes) == (written, ())


@pytest.mark.parametrize(
    ("tag", "ending", "played"),
    [
        ("0-0", "4. 0-0 0-0", "O-O"),
        ("0-0", "4. 0-0 0-0 0-0", "O-O O-O"),
        ("0-0", "4. 0-0 0-0 *", "O-O O-O"),
        ("0-0", "4. 0-0", "O-O"),
        ("0-0", "4. 0-0 d6", "O-O d6"),
        ("0-0", "4. d3 O-O", "d3 O-O"),
        ("-/-", "4. d3 0-0", "d3"),
        ("*", "4. d3 0-0", "d3 O-O"),
        ("*", "0-0", ""),
        ("*", "0-0 {forfeit}", ""),
        ("*", "4. d3 {a} 4... d6 0-0", "d3 d6"),
        ("1-0", "4. 0-0 0-0", "O-O O-O"),
    ],
)
def test_castling_with_zeros_is_told_from_a_double_forfeit(tag, ending, played):
    (record,) = records(f'[Result "{tag}"]\n\n{ITALIAN} {ending}\n')
    assert [node.san() for node in record.game.mainline()][6:] == played.split()


def test_text_that_is_no_pgn_is_no_empty_game():
    assert "'Dear' is not a move" in str(records("Dear Ann,\nsee you at 8.\n")[0].error)
    with pytest.raises(PositionError, match="holds no game"):
        records("\n{nothing}\n")


def test_games_come_before_the_input_ends():
    endless = itertools.cycle(SECOND.splitlines(keepends=True))
    assert [record.line for record in itertools.islice(games_in(endless), 3)] == [1, 4, 7]


def test_variations_nest_to_any_depth():
    (record,) = records("1. e4 " + "(1. d4 " * 3000 + ")" * 3000)
    assert len(record.game.variations) == 3001


def test_damaged_text_gives_errors_or_games_that_can_be_written():
    dice = random.Random(5)
    for _ in range(300):
        text = list(EXPORT * 2)
        for _ in range(3):
            text[dice.randrange(len(text))] = dice.choice(["", *'(){}[]";%$.\n*bx1'])
        for record in records("".join(text)):
            assert record.error or not chess.pgn.read_game(io.StringIO(str(record.game))).errors


@pytest.mark.parametrize(
    "tags",
    [
        r'[Annotator "Open [\"A\"] group"]',
        '[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n[SetUp "1"]\n[Annotator "A"]',
    ],
)
def test_tags_are_written_again_as_they_stood(tags):
    (record,) = records(f"{tags}\n\n1. e4 *\n")
    assert tags in str(record.game)

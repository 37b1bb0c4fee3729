"""`hornbook chess uci`, driven by python-chess's client and through bare pipes."""

import signal
import sys

import chess
import pytest
from chess.engine import INFO_ALL, Limit, SimpleEngine

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
MATE_IN_TWO = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"


@pytest.fixture(scope="module")
def engine():
    command = [sys.executable, "-m", "hornbook", "chess", "uci"]
    with SimpleEngine.popen_uci(command, timeout=60) as client:
        yield client


@pytest.fixture
def script(start):
    """Send all the commands at once, and return the lines of the answer."""

    def run(commands, *arguments):
        process = start("chess", "uci", *arguments)
        text = commands if isinstance(commands, bytes) else commands.encode()
        out, err = process.communicate(text, timeout=60)
        assert (process.returncode, err) == (0, b"")
        return out.decode().splitlines()

    return run


def exchange(process, commands, until):
    process.stdin.write(f"{commands}\n".encode())
    process.stdin.flush()
    lines = []
    for line in process.stdout:
        lines.append(line.decode().strip())
        if lines[-1].startswith(until):
            return lines
    raise AssertionError(f"the engine ended before {until}: {lines}")


def best_moves(lines):
    return [line.split()[1] for line in lines if line.startswith("bestmove")]


def test_a_move_comes_with_the_rules_reason(engine):
    result = engine.play(chess.Board(FORK), Limit(depth=6), info=INFO_ALL)
    assert (result.move.uci(), result.info["depth"]) == ("e4d6", 6)
    assert result.ponder == result.info["pv"][1]
    assert "forks the king on e8 and the rook on b7" in result.info["string"]


def test_reasons_can_be_turned_off(engine):
    info = engine.analyse(chess.Board(FORK), Limit(depth=3), options={"Reasons": False})
    assert "string" not in info


def test_multipv_gives_different_moves_best_first(engine):
    lines = engine.analyse(chess.Board(FORK), Limit(depth=5), multipv=3, options={"Hash": 2})
    scores = [line["score"].relative for line in lines]
    assert len({line["pv"][0] for line in lines}) == 3
    assert scores == sorted(scores, reverse=True)


def test_searchmoves_confines_the_choice(engine):
    moves = [chess.Move.from_uci("e1d1"), chess.Move.from_uci("e2e3")]
    assert engine.play(chess.Board(FORK), Limit(depth=4), root_moves=moves).move in moves


def test_a_mate_search_ends_with_or_without_a_mate(engine):
    assert engine.analyse(chess.Board(MATE_IN_TWO), Limit(mate=2))["score"].relative.mate() == 2
    assert engine.analyse(chess.Board(FORK), Limit(mate=1))["score"].relative.mate() is None


def test_a_new_game_repeats_a_search_by_nodes(engine):
    first, second = (engine.analyse(chess.Board(), Limit(nodes=5000), game=game) for game in "ab")
    assert (first["pv"], first["nodes"]) == (second["pv"], second["nodes"])
    assert 2500 < first["nodes"] < 10_000


@pytest.mark.parametrize("clock", [0.003, 0.5])
def test_a_game_on_a_clock_with_pondering(engine, clock):
    board = chess.Board()
    for _ in range(4):
        result = engine.play(board, Limit(white_clock=clock, black_clock=clock), ponder=True)
        assert result.move in board.legal_moves
        board.push(result.move)
        board.push(result.ponder or next(iter(board.legal_moves)))
    engine.ping()


@pytest.mark.parametrize(
    ("go", "release"),
    [("go infinite", "stop"), ("go", "stop"), ("go ponder wtime 100 btime 100", "ponderhit")],
)
def test_an_open_ended_search_holds_its_move_back_and_still_answers(start, go, release):
    process = start("chess", "uci")
    lines = exchange(process, f"position fen {MATE_IN_TWO}\n{go}", "info depth 6")
    lines += exchange(process, "isready", "readyok") + exchange(process, "isready", "readyok")
    assert not best_moves(lines)
    assert best_moves(exchange(process, release, "bestmove")) in (["a2a7"], ["b1b7"])


@pytest.mark.parametrize("ending", ["", "quit\n"])
def test_an_infinite_search_ends_with_the_input(script, ending):
    assert len(best_moves(script(f"go infinite\n{ending}"))) == 1


def test_piped_searches_run_in_order_to_their_limits(script):
    lines = script(f"go depth 4\nposition fen {FORK}\ngo depth 5\n")
    assert best_moves(lines)[1] == "e4d6"
    assert sum(line.startswith("info depth 4 ") for line in lines) == 2


def test_ctrl_c_ends_a_search_while_the_input_is_open(start):
    process = start("chess", "uci")
    exchange(process, "go infinite", "info depth 2")
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    assert process.stderr.read() == b"Interrupted.\n"


def test_a_position_without_a_move_gets_none(script):
    positions = {
        "startpos moves f2f3 e7e5 g2g4 d8h4": "score mate 0",
        "fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1": "score cp 0",
        "startpos moves e2e5": "'e2e5' is not a legal move",
        "startpos moves e2e4 f7f6 d1h5 0000": "'0000' is not a legal move",
        "fen 8/8/8/8/8/8/8/K7 w - - 0 1": "Black has no king",
        "fen k6R/8/8/8/8/8/8/K7 w - - 0 1": "Black is in check",
        "fen 8/8 w": "malformed FEN",
        "fen": "position takes",
        "": "position takes",
    }
    lines = script("".join(f"position {position}\ngo depth 2\n" for position in positions))
    *answers, _ = "\n".join(lines).split("bestmove (none)")
    for answer, expected in zip(answers, positions.values(), strict=True):
        assert expected in answer


def test_mistakes_are_named_and_the_engine_goes_on(script):
    mistakes = {
        b"xyzzy \xff\x00": "unknown command 'xyzzy'",
        b"setoption": "setoption takes",
        b"setoption name Hash value -1": "Hash is 1 to 4096",
        b"setoption name multipv value " + b"9" * 5000: "MultiPV is 1 to 256",
        b"setoption name Reasons value maybe": "true or false",
        b"setoption name Style value wild": "no option 'Style'",
        b"go depth 1 nodes many": "nodes needs a whole number",
        b"go depth 0 searchmoves e2e5": "'e2e5' is not a legal move",
        b"go btime 5": "no limit for the side to move",
    }
    lines = script(
        b"\xef\xbb\xbf\r\nstop\r\nponderhit\r\njoho isready\r\n" + b"\r\n".join(mistakes)
    )
    assert lines[0] == "readyok"
    for message in mistakes.values():
        assert any(line.startswith("info string") and message in line for line in lines), message
    assert [chess.Board().parse_uci(move) is not None for move in best_moves(lines)] == [True] * 3


def test_castling_may_be_sent_as_king_takes_rook(script):
    lines = script("position fen 5k2/8/8/8/8/8/8/4K2R w K - 0 1 moves e1h1\ngo depth 2\n")
    assert chess.Board("5k2/8/8/8/8/8/8/5RK1 b - - 1 1").parse_uci(*best_moves(lines))


def test_a_users_rule_gives_a_reason_and_one_that_loops_costs_no_move(script, folder):
    (folder / "mine.pl").write_text(
        "suggest(_, a2a3, waiting_move, positional, 900).\n"
        "suggest(_, h2h3, endless, positional, 1) :- repeat, fail.\n"
    )
    lines = script(
        "go depth 1 searchmoves h2h3\ngo depth 1 searchmoves a2a3\n", "--rules", "mine.pl"
    )
    assert best_moves(lines) == ["h2h3", "a2a3"]
    assert "info string a3: Waiting move. (waiting_move, mine.pl:1)" in lines

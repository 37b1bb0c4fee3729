"""`--threads`, and `--verifier`: another engine in the search's place, however it behaves."""

import json
import shlex
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import chess
import psutil
import pytest

from chess_expert import VerifierError, advise, advise_each, review_games, serve_uci
from chess_expert.search.verifiers import choice, process, searchers, thinking
from chess_expert.search.verifiers.choice import Verifier
from kb.errors import UsageError

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
MATE_IN_TWO = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"
FORKS = ["info depth 5 score cp 321 pv e4d6", "bestmove e4d6"]
GAMES = "1. e4 *\n\n1. d4 d5 *\n"
OPENS = {"": ["info depth 2 score cp 20 pv e2e4", "bestmove e2e4"]}


class Fake:
    """Makes commands that start the fake engine, and tells what became of those."""

    def __init__(self, folder):
        self.log = folder / "engine log"
        self.log.touch()

    def __call__(self, answers):
        script = Path(__file__).with_name("fake_engine.py")
        words = [sys.executable, "-I", "-S", script, self.log, json.dumps(answers)]
        return shlex.join(map(str, words))

    def heard(self, name):
        lines = (line.partition(" ") for line in self.log.read_text().splitlines())
        return [rest for first, _, rest in lines if first == name]

    def running(self):
        found = []
        for pid in self.heard("pid"):
            with suppress(psutil.NoSuchProcess):
                found += [pid] * (psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE)
        return found


def eventually(condition):
    return any(condition() or time.sleep(0.01) for _ in range(3000))


@pytest.fixture
def fake(folder):
    yield (engine := Fake(folder))
    assert eventually(lambda: not engine.running())


def analysed(program, fen, moves=(), **limits):
    with closing(searchers.Searchers()) as source:
        searcher = source.open(Verifier.of(program))
        candidates = list(map(chess.Move.from_uci, moves))
        return searcher.analyse(chess.Board(fen), candidates, **(limits or {"depth": 6}))


def names(line):
    return " ".join(move.uci() for move in line.moves)


def test_advice_has_the_engine_s_scores_and_whole_lines(fake):
    advice = advise(FORK, move="Kd2", depth=5, verifier=fake({"": FORKS}))
    assert (advice.best.san, advice.best.score.cp, advice.asked.score.cp) == ("Nd6+", 321, -900)
    assert advice.suggestions[0].reasons[0].holds  # the line was finished down to the rook
    assert advice.to_json()["search"]["verifier"] == "Fake"
    assert "Verified by Fake." in str(advice)
    assert not fake.running()


@pytest.mark.parametrize(
    ("infos", "value"),
    [
        (["depth 2 score cp 50 pv e4d6 e8e1"], 50),
        (["depth 2 score cp 50", "pv e4d6 e8d8"], 50),
        (["depth 2 score cp 50 pv e4d6", "depth 3 score cp 90 upperbound pv e4d6"], 50),
        (["depth 2 score cp 50 pv e4d6", "depth 3 score cp 10 upperbound pv e4d6"], 10),
        (["depth 2 score cp 50 pv e4d6", "depth 2 multipv 2 score cp 7 pv e1d2"], 50),
        (["depth 6 score cp 50 pv e4d6", "depth 7 score cp 70 pv e4d6"], 50),
        (["depth 2 score cp 19990 pv e4d6"], thinking.MOST_CENTIPAWNS),
        (["depth 2 score mate 1 pv e4d6"], thinking.MOST_CENTIPAWNS),
    ],
)
def test_what_an_engine_s_reports_come_to(fake, infos, value):
    best = analysed(fake({"": [*(f"info {each}" for each in infos), "bestmove e4d6"]}), FORK).best
    assert (best.value, names(best)[:4], names(best)[10:14]) == (value, "e4d6", "d6b7")


def test_a_mate_is_played_out(fake):
    answers = {
        "": ["info depth 4 score mate 2 pv a2a7", "bestmove a2a7"],
        "b1b7": ["info depth 3 score mate -1", "bestmove h8g8"],
    }
    analysis = analysed(fake(answers), MATE_IN_TWO, ["b1b7"])
    assert (analysis.best.mate, names(analysis.best)) == (2, "b1b7 h8g8 a2a8")


def test_a_falling_score_has_not_settled(fake):
    scores = [f"info depth {depth} score cp {cp} pv e4d6" for depth, cp in [(4, 300), (5, 20)]]
    analysis = analysed(fake({"": [*scores, "bestmove e4d6"]}), FORK)
    assert not analysis.is_settled(analysis.best.moves[0])


def test_an_engine_without_scores_is_helped_out_and_that_is_said(fake):
    advice = advise(FORK, depth=4, verifier=fake({"": ["bestmove e1d1"], "*": ["bestmove 0000"]}))
    assert advice.best.san == "Nd6+"
    assert "Fake gave no score" in advice.notes[0]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"uci": ["die"]}, "ended before it answered as a UCI engine .* 'no network file'"),
        ({"uci": ["hang"]}, "did not answer `uci`"),
        ({"": ["info depth 1 score cp 1", "die"]}, r"died \(exit status 3\)"),
        ({"": ["hang"]}, "stalled"),
        ({"": ["bestmove a1a8"]}, "broke the UCI protocol: illegal"),
        ({"": ["bestmove (none)"]}, "gave no move"),
    ],
)
def test_an_engine_that_fails(fake, monkeypatch, capfd, answers, message):
    monkeypatch.setattr(process, "QUIT_SECONDS", 0)
    if message in ("stalled", "did not answer `uci`"):
        monkeypatch.setattr(thinking, "SILENT_SECONDS", 0)
        monkeypatch.setattr(thinking, "STOP_SECONDS", 0)
        monkeypatch.setattr(process, "START_SECONDS", 10 if message == "stalled" else 0.2)
    with pytest.raises(VerifierError, match=message):
        analysed(fake(answers), FORK)
    assert (fake.running(), capfd.readouterr().err) == ([], "")


@pytest.mark.parametrize(
    ("program", "cause"),
    [("missing", "there is no such program"), ("a text", "it is not executable")],
)
def test_a_program_that_cannot_start(hornbook, folder, program, cause):
    (folder / "a text").touch()
    outcome = hornbook("chess", "compare", "--verifier", program)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert outcome.err.endswith(f"cannot be started: {cause}\n")


def test_a_list_has_one_engine_which_is_told_the_past_and_ends_with_it(fake):
    program = fake({"f6g8": OPENS[""]})
    rows = advise_each(["1. Nf3 Nf6 2. Ng1 Ng8"] * 3, depth=1, verifier=program)
    assert next(rows).text == next(rows).text
    assert (len(fake.running()), len(fake.heard("pid")), len(fake.heard("ucinewgame"))) == (1, 1, 2)
    assert fake.heard("position")[0] == "startpos moves g1f3 g8f6 f3g1 f6g8"
    del rows
    assert not fake.running()


def test_a_review_keeps_its_games_and_its_verifier(hornbook, fake, folder):
    (folder / "games.pgn").write_text(GAMES)
    replies = {"e2e4": ["info depth 2 score cp -20 pv e7e5", "bestmove e7e5"], "d7d5": ["die"]}
    program = fake(OPENS | replies)
    review = ["chess", "review", "games.pgn", "--nodes", "100", "-o", "out.pgn"]
    outcome = hornbook(*review, "--verifier", program, "--jobs", "2")
    assert (outcome.status, "died" in outcome.err) == (2, True)
    assert "different `verifier` option" in hornbook(*review, "--resume").err
    assert "with 1 of the games done" in hornbook(*review, "--resume", "--verifier", program).err
    with review_games(GAMES, nodes=100, verifier=program) as reviews:
        first = next(reviews)
    assert f'[Annotator "Hornbook with {first.to_json()["verifier"]}"]' in first.to_pgn()


def test_a_game_outlasts_its_engine(hornbook, fake, folder):
    arguments = ["--no-warnings", "-o", "game.pgn", "--verifier", fake({"*": ["die"]})]
    outcome = hornbook("chess", "play", *arguments, stdin="e4\nquit\n")
    assert (outcome.status, "To go on with it" in outcome.err) == (2, True)
    assert "1. e4" in (folder / "game.pgn").read_text()


def test_a_wrapper_s_children_do_not_outlive_a_kill(start, fake, folder):
    wrapper = folder / "my engine"
    wrapper.write_text(f"#!/bin/sh\n{fake({'*': ['hang']})}\nexit\n")
    wrapper.chmod(0o755)
    command = start("chess", "compare", "--depth", "1", "--verifier", str(wrapper))
    assert eventually(lambda: fake.heard("go"))
    assert fake.running()
    command.kill()


def test_uci_gives_reasons_for_another_engine_s_move(hornbook, fake, monkeypatch):
    commands = ["uci", f"position fen {FORK}", "go depth 5"]
    monkeypatch.setattr("repl.commands.chess.uci.input_lines", lambda: commands)
    out = hornbook("chess", "uci", "--threads", "3", "--verifier", fake({"": FORKS})).out
    assert "option name Threads type spin default 3" in out
    assert "score cp 321" in out
    assert "info string Nd6+: The knight forks" in out


def test_the_prompt_takes_a_verifier_unless_it_is_safe(hornbook, fake):
    typed = f":position {FORK}\n:advise --threads 1 --verifier {shlex.quote(fake({'': FORKS}))}\n"
    assert "under --safe" in hornbook("--safe", stdin=typed).err
    assert not fake.heard("pid")


def test_stockfish_is_repeatable_and_sees_a_refutation(stockfish):
    first, second = (
        row.to_json()
        for row in advise_each([FORK] * 2, move="Nf6+", nodes=5000, threads=2, verifier=stockfish)
    )
    assert first["suggestions"] == second["suggestions"]
    assert (first["best"]["san"], first["asked"]["verdict"]) == ("Nd6+", "refuted")


@pytest.mark.parametrize(
    ("options", "threads"),
    [({"time": 0.01}, 5), ({"time": 0.01, "threads": 2}, 2), ({"nodes": 9, "threads": 2}, 1)],
)
def test_threads_are_for_a_timed_search(monkeypatch, options, threads):
    given, real = [], searchers.Search
    monkeypatch.setattr(choice, "usable_cores", lambda: 5)
    monkeypatch.setattr(searchers, "Search", lambda *_, **how: given.append(how) or real(1))
    advise(FORK, **options)
    assert [how["threads"] for how in given] == [threads]


def test_uci_s_threads_and_table_keep_each_other(monkeypatch):
    given, real = [], searchers.Search
    monkeypatch.setattr(
        searchers, "Search", lambda size, **how: given.append((size, how["threads"])) or real(1)
    )
    settings = ["Hash value 2", "Threads value 3", "Hash value 4"]
    serve_uci([f"setoption name {each}" for each in settings], print)
    assert given == [(16, 1), (2, 1), (2, 3), (4, 3)]


@pytest.mark.parametrize(
    "options",
    [{"threads": 0}, {"threads": True}, {"verifier": " "}, {"verifier": 5}, {"verifier": "'a"}],
)
def test_a_choice_that_makes_no_sense(options):
    with pytest.raises(UsageError):
        advise(FORK, **options)

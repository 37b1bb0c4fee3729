"""`hornbook chess`, as a user types it."""

import json
import signal

import pytest

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"


def test_advice_as_text(hornbook):
    outcome = hornbook("chess", "advise", FORK, "--depth", "5")
    play, why, *_, check = outcome.out.split("\n\n")[0].splitlines()
    assert (outcome.status, play) == (0, "Play Nd6+.")
    assert why.startswith("  The knight forks the king on e8 and the rook on b7.  ")
    assert "  fork, hornbook:motifs.pl:" in why
    assert check.startswith("  Confirmed to depth 5: 1. Nd6+ K")


def test_advice_as_json(hornbook):
    answer = json.loads(hornbook("chess", "advise", FORK, "--depth=6", "--format=json").out)
    best, (fork, *_) = answer["best"], answer["suggestions"]
    assert (answer["fen"], answer["mode"]) == (FORK, "attack")
    assert set(best) - {"point"} == {
        "move",
        "san",
        "origin",
        "settled",
        "outcome",
        "score",
        "line",
        "text",
    }
    assert best["point"] == fork["point"] == fork["reasons"][0]
    assert (best["move"], best["origin"], best["line"][2]) == ("e4d6", "rules", "d6b7")
    assert best["score"]["cp"] > 300
    assert (fork["verdict"], fork["cautions"]) == ("confirmed", [])
    assert 500 <= fork["gain"] < 600  # the rook, and a little for lesser ideas
    assert set(fork["reasons"][0]) == {"idea", "source", "text", "holds"}
    assert set(answer["search"]) == {"depth", "nodes", "seconds"}


def test_a_finished_game(hornbook):
    game = "1. f3 e5 2. g4 Qh4#"
    assert hornbook("chess", "advise", game).out == "The game is over: Black won by checkmate.\n"
    answer = json.loads(hornbook("chess", "advise", game, "--format=json").out)
    assert (answer["best"], answer["result"]) == (None, "checkmate")


def test_a_moment_of_a_game_judges_the_move_played(hornbook, folder):
    (folder / "game.pgn").write_text("1. d4 *\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0")
    outcome = hornbook("chess", "advise", "game.pgn", "--game=2", "--at=3b", "--depth=3")
    assert "What about Nf6?" in outcome.out
    assert "Refuted by Qxf7#" in outcome.out


@pytest.mark.parametrize("source", ["list.txt", "-"])
def test_a_list_gets_an_answer_a_line_and_a_bad_line_its_error(hornbook, folder, source):
    lines = f"{FORK}\n\nnonsense\n1. e4\n"
    (folder / "list.txt").write_text(lines)
    outcome = hornbook("chess", "advise", "--input", source, "--no-search", stdin=lines)
    first, second, third = map(json.loads, outcome.out.splitlines())
    assert first["best"]["san"] == "Nd6+"
    assert list(second) == ["error"]
    assert third["mode"] == "opening"
    assert outcome.status == 2
    assert ":3: " in outcome.err


def test_an_empty_list_is_remarked_on(hornbook):
    assert "no positions" in hornbook("chess", "advise", "--input", "-").err


def test_a_faulty_rule_is_told_once_on_standard_error(hornbook):
    arguments = ("chess", "advise", "--input=-", "--no-search", "--rules=mine.pl")
    outcome = hornbook(*arguments, stdin=f"{FORK}\n" * 2, mine="suggest(_, a1a8, bad, none, 1).")
    assert (outcome.status, len(outcome.out.splitlines())) == (0, 2)
    assert outcome.err.count("mine.pl:1: the suggestion bad was skipped") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["advise", "4k3/8/8 w"], "3 ranks"),
        (["advise", "8/8/8/8/8/8/8/4K3 w"], "no king"),
        (["advise", "1. e4 e4"], "e4 is illegal"),
        (["advise", FORK, "--move", "Nd5"], "Nd5 is illegal"),
        (["advise", "--rules", "absent.pl"], "absent.pl"),
        (["advise", "--input", "absent.txt"], "absent.txt"),
        (["advise", "--time", "-1"], "above 0"),
        (["perft", "--depth", "0"], "1 to 20"),
    ],
)
def test_bad_input_gets_one_line(hornbook, arguments, cause):
    outcome = hornbook("chess", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_perft(hornbook):
    assert hornbook("chess", "perft", "--depth", "3").out == "8902\n"
    assert "e7e5: 29\n" in hornbook("chess", "perft", "1. e4", "--depth=2", "--divide").out
    assert json.loads(hornbook("chess", "perft", "--depth=2", "--format=json").out)["nodes"] == 400


def test_ctrl_c_stops_a_search(start):
    process = start("chess", "advise", "--input", "-", "--depth", "60")
    process.stdin.write(b"1. f3 e5 2. g4 Qh4#\n1. e4\n")
    process.stdin.flush()
    assert b"checkmate" in process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=30) == 130


def test_terms_are_shown_when_asked_for(hornbook):
    command = ("chess", "advise", "--no-search", "--terms")
    heading, largest = hornbook(*command, FORK).out.split("\n\n")[-2].splitlines()[:2]
    assert heading.endswith(" for White.")
    assert largest.split()[1] == "material"
    first = json.loads(hornbook(*command, "--input=-", stdin=FORK).out)["terms"][0]
    assert (first["name"], first["cp"]) == ("material", round(float(largest.split()[0]) * 100))
    assert "terms" not in json.loads(hornbook(*command[:3], FORK, "--format=json").out)


def test_a_list_in_place_of_a_position_is_pointed_to_input(hornbook):
    fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
    assert "give the list with --input" in hornbook("chess", "advise", f"{fen}\n{fen}").err

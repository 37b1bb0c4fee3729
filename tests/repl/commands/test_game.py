"""`hornbook game solve`, `play` and `learn`."""

import json
import os
import sys

import pexpect
import pytest

RACE = {
    "initial": "initial(at(0, a)).",
    "player": "player(at(_, Player), Player).",
    "action": "action(_, Step) :- between(1, 2, Step).",
    "result": "result(at(N, P), Step, at(M, Q)) :- M is N + Step, select(P, [a, b], [Q]).",
    "terminal": "terminal(at(N, _)) :- N >= 4.",
    "utility": "utility(at(_, Loser), P, V) :- ( P == Loser -> V = -1 ; V = 1 ).",
}
PASSING = """action(_, Step) :- between(0, 1, Step)."""
SMALL_NIM = ("nim", "--set", "piles=4,3", "--set", "misere")
PROMPTING = "\x1b[?2004h"


def race(**changed):
    return "\n".join((RACE | changed).values()) + "\n"


def test_solve_gives_the_value_for_the_player_to_move(hornbook):
    state = ("--state", "nim([2, 2], second)")
    found = json.loads(hornbook("game", "solve", "nim", *state, "--format", "json").out)
    assert found.pop("nodes") > 1
    assert found.pop("line")[0] == found.pop("action") == {"functor": "take", "args": [1, 1]}
    assert found == {"value": -1, "player": "second", "outcome": "loss", "algorithm": "alpha-beta"}


@pytest.mark.parametrize(
    ("arguments", "rules", "said"),
    [
        ([], {}, "Value 1 for a: a wins in 3 moves."),
        (["--state", "at(4, b)"], {}, "Value -1 for b: the game is over: b has lost."),
        (["--algorithm", "AlphaBeta", "--tree"], {}, "  cut\n"),
        (["--depth", "1"], {"estimate": "estimate(_, _, 7)."}, "Estimate 7 for a: undecided"),
        (["--depth", "3"], {"estimate": "estimate(_, _, 1e99)."}, "Value 1 for a: a wins"),
        ([], {"action": PASSING}, "Value 0 for a: a draw by endless play."),
        (["--algorithm", "minimax"], {"action": PASSING}, "a draw by endless play."),
        ([], {"player": "player(_, a).", "utility": "utility(at(N, _), a, N)."}, "Value 5 for a"),
    ],
)
def test_solve_says_what_it_found(hornbook, arguments, rules, said):
    outcome = hornbook("game", "solve", "race", *arguments, race=race(**rules))
    assert (outcome.status, outcome.err) == (0, "")
    assert said in outcome.out


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        *(({name: ""}, f"it lacks {name}/") for name in RACE),
        ({"utility": "utility(_, 1)."}, "the sources have utility/2"),
        ({"initial": "initial(_)."}, "race.pl:1: initial/1 leaves State unbound"),
        ({"player": "player(x, a)."}, "race.pl:2: player/2 fails in the state at(0, a)"),
        ({"action": "action(at(0, _), 1)."}, "3: action/2 has no answer in the state at(1, b)"),
        ({"action": "action(_, go(_))."}, "race.pl:3: action/2 gives go(_"),
        (
            {"result": "result(x, 1, x)."},
            "4: result/3 fails for the action 1 in the state at(0, a)",
        ),
        ({"result": "result(_, _, at(_, b))."}, "which has an unbound variable, for the action 1"),
        ({"utility": "utility(_, b, 1)."}, "6: utility/3 fails for the player a in the state at(4"),
        ({"utility": "utility(x, _, 1).\nutility(_, _, win)."}, "race.pl:7: utility/3 gives win,"),
        ({"utility": "utility(_, _, V) :- V is nan."}, "which is not a number"),
        ({"terminal": "terminal(S) :- S > 3."}, "race.pl:5:18: "),
        ({"terminal": "terminal(S) :- S > 3."}, "\nin terminal/1 in the state at(0, a)"),
        ({"terminal": "terminal(_) :- halt."}, "a call of halt"),
    ],
)
def test_a_fault_in_a_game_names_the_predicate_and_the_state(hornbook, rules, message):
    outcome = hornbook("game", "solve", "race.pl", race=race(**rules))
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve", "SOURCE is missing"),
        ("solve tictacto", "did you mean tictactoe?"),
        ("solve race --depth 1", "lacks estimate/3"),
        ("solve race --set size=3", "no setting/2 facts"),
        ("solve nim --set pile=3", "did you mean piles?"),
        ("solve nim --set piles=3,-1", "a list, each item a whole number from 0 up"),
        ("solve nim --set limit=0", "from 1 up, or none"),
        ("solve nim --set limit=", "no value follows"),
        ("solve nim --state [3,4]", "such as the first: nim([3, 4, 5], first)"),
        ("solve connect4 --set columns=7 --timeout 0.2", "time limit of 0.2 s\nNo value after"),
        ("solve race -o race.pl --format text", "it is one of the sources"),
        ("play Tic-Tac-Toe --seat white", "choose from first, second, x, o"),
        ("learn nim --save race.pl", "it is not a file of cups"),
        ("learn nim --save nowhere/cups.pl", "there is no folder"),
        ("learn nim --save cups.json", "end it in .pl"),
        ("learn nim --cups race.pl", "not a file of cups"),
    ],
)
def test_a_bad_request_is_refused(hornbook, folder, arguments, message):
    outcome = hornbook("game", *arguments.split(), race=race())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
    assert (folder / "race.pl").read_text() == race()


def test_cups_of_a_later_format_are_not_written_over(hornbook, folder):
    outcome = hornbook("game", "learn", "nim", "--save", "cups.pl", cups="cups_format(2).\n")
    assert (outcome.status, (folder / "cups.pl").read_text()) == (2, "cups_format(2).\n")
    assert "its cups are in format 2" in outcome.err


def test_a_later_source_changes_a_setting(hornbook):
    assert "loses in 2" in hornbook("game", "solve", "nim", "my", my="setting(piles, [1, 1]).").out


def test_the_tree_has_every_node_and_every_cut(hornbook, dot, folder):
    asked = ("game", "solve", "nim", "--set", "piles=2,3", "--levels", "9")
    found = json.loads(hornbook(*asked, "--format", "json").out)
    nodes = [found["tree"]]
    for node in nodes:
        nodes += node.get("children", [])
    cuts = sum(node["kind"] == "cut" for node in nodes)
    assert len(nodes) - cuts == found["nodes"]
    assert f"{cuts} moves cut" in hornbook(*asked).out
    assert hornbook(*asked, "-o", "tree.html").status == 0
    assert (folder / "tree.html").read_text().count(">cut<") == cuts > 0


def test_a_states_text_stays_text_in_a_picture(hornbook, dot):
    text = race().replace("a)", "'<b>\"&')").replace("[a,", "['<b>\"&',")
    outcome = hornbook("game", "solve", "race", "--format", "svg", race=text)
    assert "&lt;b&gt;" in outcome.out
    assert "<b>" not in outcome.out


def test_a_game_on_a_pipe(hornbook):
    typed = "undo\n10\n1\nundo\n1.\n2\nhint\n9\n"
    outcome = hornbook("game", "play", "tictactoe", "--time", "600", stdin=typed)
    assert outcome.status == 0
    rest = outcome.out
    for said in [
        "no move to take back",
        "10 is not a move here. Your moves: 1, 2, 3,",
        "I play 5 (mark square 5). It is the only move that does not lose.\n",
        "taken back",
        "I play 3 (mark square 3). It is the only move that does not lose. Any other loses to 3.",
        "Try 7 (mark square 7).",
        "I play 7 (mark square 7). It wins at once.",
        " O | 8 | X\n\nYou lose.\n",
    ]:
        assert said in rest
        rest = rest.split(said, 1)[1]


@pytest.mark.parametrize(
    ("arguments", "typed", "said"),
    [
        ("nim --set piles=1,2 --seat second", "", "It wins in 3 moves, whatever you do. No other"),
        ("nim --set piles=2,2 --seat second", "", "This one holds out longest: 4 moves."),
        ("nim --set piles=1,2", "2 1\nTAKE 2, 1\ntake(1, 1)\n", "You win."),
        ("nim --set piles=1,2", "quit\n2 1\n", "first> quit\nThe game is left unfinished."),
        ("connect_four --seat o --depth 2", "", "Looking 2 moves ahead, it has the best estimate"),
        ("connect_four --seat o --time 0.05", "", "). Looking "),
        ("race --seat b --depth 1", "", "neither side can force a win"),
    ],
)
def test_a_move_comes_with_its_reason(hornbook, arguments, typed, said):
    assert said in hornbook("game", "play", *arguments.split(), stdin=typed, race=race()).out


def test_a_game_in_a_terminal(folder):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    command = ["-m", "hornbook", "game", "play", "nim", "--set", "piles=0,1,2"]
    with pexpect.spawn(sys.executable, command, 20, env=environment, encoding="utf-8") as child:
        for keys, reply in [
            ("take(9,9)\r", "is not a move here"),
            ("hint\r", "Try take(3, 1) (take 1 from pile 3)."),
            ("take(2\t", ",1)"),
        ]:
            child.expect_exact(PROMPTING)
            child.send(keys)
            child.expect_exact(reply)
        child.send("\r")
        child.expect_exact("I play take(3, 2) (take 2 from pile 3). It wins at once.")
        child.expect_exact("You lose.")
        child.expect(pexpect.EOF)
        assert child.wait() == 0


def test_the_default_training_leaves_only_winning_moves(hornbook):
    found = json.loads(hornbook("game", "learn", *SMALL_NIM, "--seed", "7", "--format", "json").out)
    assert found["settled"]
    assert sum(each["wins"] + each["losses"] for each in found["curve"]) == found["games"] == 400
    for cup in found["cups"]:
        piles = cup["state"]["args"][0]
        for pile, count in (action["args"] for action in cup["actions"]):
            left = [size - count * (at == pile) for at, size in enumerate(piles, 1)]
            won = [(one != other) == (max(one, other) > 1) for one, other in (piles, left)]
            assert won != [True, True]


def test_cups_are_saved_resumed_and_played(hornbook, folder):
    learn = ("game", "learn", *SMALL_NIM, "--seed", "1", "--save", "cups.pl")
    first = hornbook(*learn, "--games", "50", "--seat", "first", "--format", "csv").out.split()
    assert (first[0], len(first)) == ("seat,games,wins,draws,losses", 11)
    assert "),[take" in (folder / "cups.pl").read_text()
    assert "second),[" not in (folder / "cups.pl").read_text()
    hornbook(*learn, "--games", "100", "--seat", "first", "--cups", "cups.pl")
    assert hornbook("query", "cups_trained(N)", "cups.pl").out == "N = 150\n"
    assert hornbook("check", "cups.pl").status == 0
    played = hornbook("game", "play", *SMALL_NIM, "--cups", "cups.pl", "--seat", "second").out
    assert "I play take(1, 1) (take 1 from pile 1). I drew it from a cup that holds 1 of" in played
    assert (
        "misere=true, piles=[4,3]\nGive each as --set"
        in hornbook("game", "play", "nim", "--cups", "cups.pl").err
    )


def test_ctrl_c_keeps_what_was_learned(hornbook, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("inference.games.training.Trainer.drill", interrupt)
    assert hornbook("game", "learn", *SMALL_NIM, "--save", "cups.pl").status == 130
    assert hornbook("query", "cups_trained(N)", "cups.pl").out == "N = 400\n"

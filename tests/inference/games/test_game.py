"""Solving, playing and learning a game from Python."""

import pytest

from inference import Engine, LimitError, Limits
from inference.games.definition import GameError
from inference.games.game import RuleGame
from kb.errors import HornbookError, UsageError
from kb.sources import Source
from kb.terms import Compound, Var


def nim(**options):
    return RuleGame(Engine("nim").runtime, **options)


def take(pile, count):
    return Compound("take", (pile, count))


@pytest.mark.parametrize("piles", [[1, 2], [2, 2], [1, 2, 3], [1, 2, 4]])
def test_a_solution_agrees_with_the_nim_sum(piles):
    solution = nim(settings={"piles": piles}).solve()
    is_won = (piles[0] ^ piles[1] ^ sum(piles[2:])) != 0
    assert (solution.outcome, solution.value) == (("win", 1) if is_won else ("loss", -1))
    assert solution.player == "first"
    assert solution.action == solution.line[0]
    assert solution.to_json()["nodes"] == solution.nodes
    assert str(solution).startswith(solution.headline)


def test_settings_and_states_are_python_values_or_text():
    assert nim(settings={"misere": True}).settings == nim(settings=["misere"]).settings
    state = Compound("nim", ([0, 1], "second"))
    assert nim(state=state).state == nim(state="nim([0, 1], second)").state == state
    assert nim(state=state).solve().line == (take(2, 1),)


def test_only_a_solution_with_a_tree_has_a_picture():
    game = nim(settings={"piles": [2, 2]})
    assert game.solve(tree=True).to_dot().startswith("digraph")
    with pytest.raises(UsageError, match="tree=True"):
        game.solve().to_dot()


def test_a_match_is_played_by_turns_and_can_be_taken_back():
    match = nim(settings={"piles": [1, 2]}).play()
    assert (match.seat, match.is_own_turn, match.undo()) == ("first", True, False)
    assert match.hint().action == take(2, 1)
    with pytest.raises(UsageError, match="your turn"):
        match.reply()
    with pytest.raises(GameError, match="not a move"):
        match.move(take(1, 5))
    match.move("1 1")
    assert str(match.reply()) == "take(2, 2) (take 2 from pile 2). It wins at once."
    assert (match.is_over, match.outcome, match.utility, match.actions) == (True, "loss", -1, [])
    with pytest.raises(UsageError, match="is over"):
        match.move("1 1")
    assert match.undo()
    match.move(take(2, 1))
    match.reply()
    match.move(match.actions[0])
    assert match.outcome == "win"


def test_a_training_can_be_played_resumed_and_saved(tmp_path):
    game, path = nim(settings={"piles": [1, 2]}), tmp_path / "cups.pl"
    training = game.learn(seed=1, save=path)
    assert training.settled
    assert training == game.learn(seed=1)
    assert path.read_text() == training.to_text()
    for cups in (training, path):
        assert game.play(seat="second", cups=cups).reply().action == take(2, 1)
    before = training.to_text()
    assert game.learn(cups=training, games=5, seat="first").curve[0].losses == 0
    assert training.to_text() == before
    with pytest.raises(HornbookError, match="will not write over"):
        game.learn(save=path)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nim().solve(algorithm="best"), "alpha-beta or minimax"),
        (lambda: nim().solve(depth=0), "depth is a whole number above 0"),
        (lambda: nim().play(seconds="4"), "seconds is a number"),
        (lambda: nim().play(seat="third"), "no seat third"),
        (lambda: nim().play(cups=3), "a Training or the name of a file"),
        (lambda: nim().learn(opponent="me"), "one of perfect"),
        (lambda: nim().learn(games=1.5), "games is a whole number"),
        (lambda: nim(settings="misere"), "settings are a mapping"),
        (lambda: nim(settings={"pile": [1]}), "did you mean piles"),
        (lambda: nim(settings={"piles": Var()}), "variable"),
        (lambda: nim(settings={"piles": "many"}), "piles cannot be many"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(HornbookError, match=message):
        call()


def test_a_rule_that_halts_is_an_error():
    rules = "initial(_) :- halt. player(_, a). action(_, a). result(_, _, a). terminal(_)."
    with pytest.raises(HornbookError, match="halt"):
        RuleGame(Engine(Source("halts.pl", f"{rules} utility(_, _, 0).")).runtime)


def test_a_hint_can_be_played():
    match = nim(settings={"piles": [3]}).play()
    match.move(match.hint())
    assert match.outcome == "win"


def test_a_limit_is_a_limit_error_with_the_nodes_visited():
    runtime = Engine("connect_four", limits=Limits(seconds=0.5)).runtime
    with pytest.raises(LimitError, match="time limit") as stop:
        RuleGame(runtime, settings={"columns": 7}).solve()
    assert f"No value after {stop.value.nodes:,} nodes" in str(stop.value)
    assert "--" not in str(stop.value)


def test_a_rule_that_meets_a_limit_raises_a_limit_error():
    rules = "initial(0). player(_, a). action(_, go). result(_, _, 1). utility(_, _, 0).\n"
    rules += "terminal(_) :- repeat, fail.\n"
    runtime = Engine(Source("loop.pl", rules), limits=Limits(inferences=10_000)).runtime
    with pytest.raises(LimitError, match="in terminal/1"):
        RuleGame(runtime)


def test_a_training_for_another_game_cites_no_file():
    training = nim(settings={"piles": [2]}).learn(seed=1)
    with pytest.raises(UsageError, match=r"^the training was .* other settings: piles=\[2\]$"):
        nim().play(cups=training)
    with pytest.raises(GameError, match=r"^these cups are for another game"):
        RuleGame(Engine("tictactoe").runtime).play(cups=training)


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.solve(progress=3),
        lambda game: game.solve(tree=True).to_html("3"),
        lambda game: game.play(seed=[1]),
        lambda game: game.play().actions_named(3),
        lambda game: game.play().hint(3),
        lambda game: game.learn(save=3),
        lambda game: game.learn(opponent=["random"]),
    ],
)
def test_an_argument_of_a_wrong_type_is_refused(call):
    with pytest.raises(UsageError, match=", not "):
        call(nim(settings={"piles": [2]}))

"""The cup learner, and its files."""

from random import Random

import pytest

from inference import Engine
from inference.games.cup_learner import Cups, cups_text, read_cups
from inference.games.state_space import StateSpace
from inference.games.training import OPPONENTS, Trainer
from kb.errors import HornbookError
from kb.sources import Source

HEADING = "cups_format(1).\n"


@pytest.fixture(scope="module")
def nim():
    return StateSpace(Engine("nim").runtime, ["piles=4,3", "misere"])


def trained(game, opponent, seed, games):
    start = game.start()
    trainer = Trainer(Cups(game), start, game.players, opponent, Random(seed))
    trainer.train(games, 4)
    trainer.drill(game.reachable(start))
    return trainer


def is_won(position):
    one, other = position.state.args[0]
    return (one != other) == (max(one, other) > 1)


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_only_the_winning_moves_stay_in_won_states(nim, opponent):
    won = [each for each in nim.reachable(nim.start()) if is_won(each) and not each.is_over]
    assert len(won) > 25
    for seed in range(25):
        trainer = trained(nim, opponent, seed, 40)
        assert trainer.is_settled
        for position in won:
            good = [move for move, child in enumerate(nim.children(position)) if not is_won(child)]
            assert trainer.cups.kept[position] == good


def test_a_loss_costs_the_latest_move_that_had_an_alternative(nim):
    cups, first = Cups(nim), nim.start()
    second = nim.after(first, 0)
    cups.kept[second] = [2, 4]
    moves = [(first, 0), (second, 4)]
    assert cups.punish(moves) == (second, 4)
    assert cups.punish([(first, 0), (second, 2)]) == (first, 0)
    assert cups.punish([(second, 2)]) is None
    assert cups.kept == {second: [2], first: [1, 2, 3, 4, 5, 6]}


def test_a_seed_decides_the_run_and_the_curve_rises(nim):
    one, same, other = (trained(nim, "perfect", seed, 200) for seed in (1, 1, 2))
    assert one.curve == same.curve != other.curve
    first = [each for each in one.curve if each.seat == "first"]
    assert first[0].losses > 0
    assert first[-1].wins == first[-1].games == 50


def test_saved_cups_read_back_and_load_as_rules(nim):
    cups = trained(nim, "random", 1, 20).cups
    source = Source("cups.pl", cups_text(cups))
    again = read_cups(nim, source)
    assert (again.kept, again.games) == (cups.kept, cups.games)
    notes = []
    engine = Engine(source, notify=notes.append)
    assert list(engine.ask("cup(nim([4, 3], first), [take(P, N)])")) == [{"P": 1, "N": 1}]
    assert not notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "c.pl is not a file of cups"),
        ("cups_format(2).\nnew(thing).", "c.pl:1:1: these cups are in format 2"),
        (HEADING + "cups_game(x, []).", "another game, which starts at x"),
        (HEADING + "cups_game(x, [setting(misere, false)]).", "settings: misere=false"),
        (HEADING + "cup(nim([1, 1], first), []).", "c.pl:2:1: this cup is empty"),
        (HEADING + "cup(nim([1, 1], first), [take(1, 2)]).", "take(1, 2) is not a move"),
        (HEADING + "cup(nim([0, 0], first), [take(1, 2)]).", "the game is over"),
        (HEADING + "cup(nim(_, first), [a]).", "has an unbound variable"),
        (HEADING + "cup(pond, [a]).", "c.pl:2:1: this cup does not fit the game"),
        (HEADING + "cup(nim([1, 1], first), [take(1,", "c.pl:2:"),
        (HEADING + ":- halt.", "c.pl:2:1: a file of cups holds facts"),
        (
            HEADING + "cup(nim([2], first), [take(1, 1)]).\ncup(nim([2], first), [take(1, 2)]).",
            "c.pl:3:1: this state already has a cup",
        ),
    ],
)
def test_a_bad_file_of_cups_is_refused_at_its_line(nim, text, message):
    with pytest.raises(HornbookError) as caught:
        read_cups(nim, Source("c.pl", text))
    assert message in str(caught.value)

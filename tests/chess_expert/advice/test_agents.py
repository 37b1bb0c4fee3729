"""The pieces as agents: their frames, their gains, and the master's use of them."""

import chess
import pytest

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
CHASED = "4k3/p7/8/3p4/4N3/8/4P3/4K3 w - - 0 1"
POSITIONS = [FORK, CHASED, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "1. e4 f5 2. Qh5+", "1. f3 e5 2. g4"]


def bids(advice):
    return {bid.san: bid for agent in advice.agents for bid in agent.moves}


@pytest.mark.parametrize("position", POSITIONS)
def test_the_master_ranks_the_agents_gains(expert, position):
    advice = expert.advise(position, search=False, agents=True)
    board, found = chess.Board(advice.fen), bids(advice)
    assert set(found) == set(map(board.san, board.legal_moves))
    assert len(advice.agents) == board.occupied_co[board.turn].bit_count()
    assert all(x.gain == x.attack + x.rescue + x.prepares - x.exposes for x in found.values())
    assert all(found[each.san].gain == each.gain for each in advice.suggestions)
    assert advice.agents[0].wants.move == advice.suggestions[0].move
    assert advice.suggestions == expert.advise(position, search=False).suggestions


@pytest.mark.parametrize(
    ("position", "san", "part", "lacking"),
    [
        (FORK, "Nd6+", "attack", "rescue"),
        (CHASED, "Nc3", "rescue", "exposes"),
        (CHASED, "Kf1", "exposes", "rescue"),
        ("1. e4 e5", "Ba6", "exposes", "attack"),
        ("1. e4 e5", "Nc3", "prepares", "attack"),
    ],
)
def test_a_gain_is_split_by_aim(expert, position, san, part, lacking):
    parts = bids(expert.advise(position, search=False, agents=True))[san].parts()
    assert parts[part] > 0 == parts[lacking]


def test_agents_are_shown_only_when_asked_for(expert):
    advice = expert.advise(FORK, search=False, agents=True)
    knight = advice.to_json()["agents"][0]
    assert [knight[key] for key in ("piece", "square", "value", "wants")] == [
        "knight",
        "e4",
        300,
        "e4d6",
    ]
    assert "Knight on e4: Nd6+" in str(advice)
    assert "agents" not in expert.advise(FORK, search=False).to_json()


def test_a_users_rule_can_read_an_agents_frame(taught):
    expert = taught(
        "suggest(P, Move, cheap, positional, Value) :- ours(P, Piece),"
        " slot(agent(P, Piece), square, e2), slot(agent(P, Piece), value, Value),"
        " slot(agent(P, Piece), moves, Moves), member(Move, Moves)."
    )
    found = expert.advise(FORK, search=False, move="e3").asked.reasons
    assert [each.gain for each in found if each.idea == "cheap"] == [100]


def test_a_users_own_slot_and_frame_do_not_silence_the_agents(taught, expert):
    mine = taught("slot(monday, 9, ann). frame(oak, 12). :- disable(castling).")
    assert mine.advise(FORK, search=False).best == expert.advise(FORK, search=False).best

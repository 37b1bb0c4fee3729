"""How a search is shared among candidate moves, and when a verdict counts as settled."""

from collections import Counter

import chess
import pytest

from chess_expert.search.board import COMPILED
from chess_expert.search.candidates import CandidateSearch
from chess_expert.search.conversion import decode, encode
from chess_expert.search.iterative_deepening import Search
from chess_expert.search.scores import Line

E4, D4, A3, H4 = map(chess.Move.from_uci, ("e2e4", "d2d4", "a2a3", "h2h4"))


class Scripted:
    """A root search whose scores are `value(move, depth)`. A deeper search costs twice as much."""

    def __init__(self, value, nodes):
        self.value, self.limit = value, nodes
        self.scores, self.spent, self.nodes, self.stopped = {}, Counter(), 0, False

    def best_of(self, moves, depth, expected, floor=-32001):
        found = None
        for move in list(moves):
            cost = 2**depth // (1 if found is None and floor < -32000 else 8)
            self.stopped = self.stopped or self.nodes + cost > self.limit
            if self.stopped:
                break
            self.nodes += cost
            self.spent[decode(move)] += cost
            self.scores[move] = value = self.value(decode(move), depth)
            if value > floor:
                found, floor = Line((decode(move),), value, depth), value
                moves.insert(0, moves.pop(moves.index(move)))
        return found, found is not None


def analysed(value, nodes=100_000, focus=()):
    root = Scripted(value, nodes)
    search = CandidateSearch(root, [E4, D4, A3], [encode(H4)], focus, 15)
    while not root.stopped:
        search.deepen()
    return search.analysis()


def steady(move, depth):
    return {E4: 30, D4: 20, A3: -200, H4: -50}[move]


def test_the_best_move_goes_deepest_and_then_its_rivals():
    found = analysed(steady)
    assert found.depth == found.lines[E4].depth >= found.lines[D4].depth > found.lines[A3].depth
    assert found.is_settled(E4)


def test_a_move_in_focus_keeps_pace():
    found = analysed(steady, focus=[A3])
    assert found.depth - 1 <= found.lines[A3].depth > found.lines[D4].depth


@pytest.mark.parametrize("loser", [E4, D4])
def test_a_move_that_the_search_has_seen_to_lose_is_never_settled_as_good(loser):
    def value(move, depth):
        return -600 if move == loser and depth >= 12 else steady(move, depth)

    mended = 0
    for nodes in range(8000, 40_000, 250):
        root = Scripted(value, nodes)
        search = CandidateSearch(root, [E4, D4, A3], [encode(H4)], (), 15)
        has_seen = False
        while not root.stopped:
            search.deepen()
            has_seen = has_seen or root.scores[encode(loser)] == -600
        found = search.analysis()
        if has_seen:
            assert found.best.moves[0] != loser
            assert found.lines[loser].value == -600 or not found.is_settled(loser)
            mended += found.lines[loser].value == -600
        assert max(line.value for line in found.lines.values()) == found.best.value
    assert mended > 20


def test_a_rival_is_not_left_behind_when_both_turn_out_to_win():
    found = analysed(lambda move, depth: steady(move, depth) + 500 * (depth >= 13), 60_000)
    assert (found.best.value, found.lines[D4].value) == (530, 520)


def test_a_score_that_is_still_falling_has_not_settled():
    assert not analysed(lambda move, depth: steady(move, depth) - 30 * depth + 400).is_settled(E4)


@pytest.mark.parametrize(("rise", "is_settled"), [(15, True), (100, False)])
def test_a_choice_that_has_just_changed_is_settled_only_if_it_matters_little(rise, is_settled):
    root = Scripted(
        lambda move, depth: steady(move, depth) + rise * (move == D4 and depth > 8), 1e9
    )
    search = CandidateSearch(root, [E4, D4, A3], [encode(H4)], (), 15)
    for _ in range(9):
        search.deepen()
    assert (search.best.moves[0], search.analysis().is_settled(D4)) == (D4, is_settled)
    search.deepen()
    assert search.analysis().is_settled(D4)


@pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
def test_advice_looks_past_a_sacrifice_beside_the_king():
    board = chess.Board("rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ - 0 1")
    sacrifice = board.parse_san("Bxh7+")
    advised = Search(1).analyse(board, [sacrifice], depth=4).lines[sacrifice]
    assert len(advised.moves) >= 4 + 3
    assert Search(1).analyse(board, depth=9).best.moves[0] == sacrifice

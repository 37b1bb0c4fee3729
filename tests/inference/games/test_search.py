"""The searches against plain minimax, and against what is known of the bundled games."""

from fractions import Fraction
from functools import reduce
from itertools import product
from operator import xor
from random import Random

import pytest

from inference import Engine, Limits
from inference.games.cup_learner import Cups
from inference.games.definition import GameTooLarge, ground_key
from inference.games.search import MoveChooser, Searcher, SearchOptions
from inference.games.state_space import LOSS, WIN, StateSpace, plies_of
from inference.games.training import OPPONENTS, Trainer
from kb.sources import Source
from kb.terms import Compound, String

GRAPH = """
:- dynamic turn/2, edge/2, pays/2, guess/2.
initial(0).
player(State, Player) :- turn(State, Player).
action(State, to(Next)) :- edge(State, Next).
result(_, to(Next), Next).
terminal(State) :- pays(State, _).
utility(State, Player, Value) :- pays(State, Max), ( Player == max -> Value = Max ; Value is -Max ).
estimate(State, Player, Value) :-
    guess(State, Max), ( Player == max -> Value = Max ; Value is -Max ).
"""
COUNTDOWN = """
initial(3001-a).
player(_-Player, Player).
action(Left-_, Count) :- between(1, 2, Count), Count =< Left.
result(Left-Player, Count, Less-Other) :- Less is Left - Count, select(Player, [a, b], [Other]).
terminal(0-_).
utility(_-Loser, Player, Value) :- ( Player == Loser -> Value = 0 ; Value = 1 ).
"""
PAYS = [[-1, 0, 1], [-1, 1], range(-9, 10), [-(10**30), -0.5, 0, Fraction(1, 3), 10**30 + 1]]
METHODS = list(product([True, False], repeat=2))


class Graph:
    """A random game. Turns need not alternate, and a `cyclic` or `shared` one repeats states."""

    def __init__(self, seed, shape):
        dice = Random(seed)
        size, pays = dice.randint(3, 10 if shape == "cyclic" else 40), dice.choice(PAYS)
        self.turn = {0: "max", 1: "min"} | {n: dice.choice(["max", "min"]) for n in range(2, size)}
        self.guess = {n: dice.randint(-50, 50) * 10 ** dice.choice([0, 40]) for n in range(size)}
        self.edges = {n: [] for n in range(size)}
        for n in range(1, size):
            self.edges[dice.randrange(n) if n > 2 else n - 1].append(n)
        for n, edges in self.edges.items():
            if edges and shape != "tree":
                others = range(0 if shape == "cyclic" else n + 1, size)
                edges += {dice.choice(others) for _ in range(2)} - set(edges)
                dice.shuffle(edges)
        self.pays = {n: dice.choice(pays) for n, edges in self.edges.items() if not edges}

    def told_to(self, engine):
        edges = [(n, to) for n, targets in self.edges.items() for to in targets]
        tables = {"turn": self.turn.items(), "pays": self.pays.items(), "guess": self.guess.items()}
        for name, rows in (tables | {"edge": edges}).items():
            engine.retract(name, ..., ...)
            engine.tell_all(name, rows)
        return StateSpace(engine.runtime)

    def minimax(self, state, depth, line=()):
        """Return what max makes of a state: win or loss, value, haste; and the count of nodes."""
        if state in self.pays:
            sign = (self.pays[state] > 0) - (self.pays[state] < 0)
            return (sign, self.pays[state], -sign * len(line)), 1
        if len(line) == depth:
            return (0, self.guess[state], 0), 1
        if depth is None and state in line:
            return (0, 0, 0), 1
        found = [self.minimax(to, depth, (*line, state)) for to in self.edges[state]]
        choose = max if self.turn[state] == "max" else min
        return choose(score for score, _ in found), 1 + sum(nodes for _, nodes in found)


def plain(score):
    return score[0], score[1], -score[0] * plies_of(score)


def solved(game, state=None, **method):
    start = game.start(state)
    return Searcher(game, game.mover(start), SearchOptions(**method)).solve(start)


@pytest.mark.parametrize("depth", [None, 1, 3, 4])
@pytest.mark.parametrize("shape", ["tree", "shared", "cyclic"])
def test_every_search_equals_plain_minimax(shape, depth):
    engine, cuts = Engine(Source("graph.pl", GRAPH)), 0
    for seed in range(120):
        graph = Graph(seed, shape)
        game = graph.told_to(engine)
        expected, nodes = graph.minimax(0, depth)
        moves = [graph.minimax(to, depth, (0,))[0] for to in graph.edges[0]]
        for prunes, remembers in METHODS:
            found = solved(game, prunes=prunes, remembers=remembers, depth=depth)
            assert plain(found.score) == expected == moves[found.line[0][1]], seed
            assert found.nodes <= nodes if prunes or remembers else found.nodes == nodes
            if expected[0]:
                end = game.after(*found.line[-1]).state
                assert (graph.pays[end], len(found.line)) == (expected[1], abs(expected[2]))
            cuts += found.cuts
        every = Searcher(game, game.initial.player, SearchOptions(depth=depth))
        scores = [plain(each) for each in every.solve(game.initial, every=True).scores]
        if shape != "cyclic" or depth:  # the oracle calls any return to the root a draw
            assert scores == moves, seed
    assert cuts or depth == 1


@pytest.mark.parametrize("opponent", OPPONENTS)
@pytest.mark.parametrize("shape", ["shared", "cyclic"])
def test_drilled_cups_hold_the_moves_that_minimax_says_do_not_lose(shape, opponent):
    engine = Engine(Source("graph.pl", GRAPH))
    for seed in range(40):
        graph = Graph(seed, shape)
        game = graph.told_to(engine)
        start = game.start()
        trainer = Trainer(Cups(game), start, game.players, opponent, Random(seed))
        trainer.drill(game.reachable(start))
        assert trainer.is_settled
        for position, cup in trainer.cups.kept.items():
            losing = -1 if position.player == "max" else 1
            outcomes = [graph.minimax(to, None)[0][0] for to in graph.edges[position.state]]
            safe = [move for move, outcome in enumerate(outcomes) if outcome != losing]
            assert cup == safe if safe else len(cup) == 1, seed


@pytest.fixture(scope="module")
def tictactoe():
    return StateSpace(Engine("tictactoe").runtime)


def test_tictactoe_is_a_draw_with_a_tree_of_549946_nodes(tictactoe):
    full = solved(tictactoe, prunes=False, remembers=False)
    assert (full.score[1], full.nodes, tictactoe.states) == (0, 549_946, 5_478)
    assert solved(tictactoe).score == full.score


@pytest.mark.parametrize("seat", ["x", "o"])
def test_the_player_never_loses_tictactoe_to_any_opponent(tictactoe, seat):
    thinker, pending, ends = MoveChooser(tictactoe, 600, None), [tictactoe.start()], []
    lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
    while pending:
        position = pending.pop()
        if position.is_over:
            ends += [{position.state[int(square)] for square in line} for line in lines]
        elif position.player == seat:
            pending.append(tictactoe.after(*thinker.choose(position, []).line[0]))
        else:
            pending += tictactoe.children(position)
    assert {seat} in ends
    assert {"x", "o"} - {seat} not in ends


def misere_rule(piles):
    return (reduce(xor, piles) != 0) == (max(piles) > 1)


@pytest.mark.parametrize(
    ("changes", "is_won"),
    [
        ([], lambda piles: reduce(xor, piles) != 0),
        (["misere"], misere_rule),
        (["limit=2"], lambda piles: reduce(xor, (pile % 3 for pile in piles)) != 0),
        (["limit=2", "misère=yes"], lambda piles: misere_rule([pile % 3 for pile in piles])),
        (["from=largest"], lambda piles: piles.count(max(piles)) % 2 == 1 and max(piles) > 0),
    ],
)
def test_nim_has_the_known_values(changes, is_won):
    game = StateSpace(Engine("nim").runtime, changes)
    for piles in product(range(5), repeat=3):
        found = solved(game, Compound("nim", (list(piles), "first")))
        assert found.score[1] == (1 if is_won(piles) else -1), piles


def test_a_long_game_costs_nodes_in_proportion_to_its_length():
    found = solved(StateSpace(Engine(Source("down.pl", COUNTDOWN)).runtime))
    assert (found.score[:2], len(found.line)) == ((WIN, 1), 2001)
    assert found.nodes < 3001 * 2 * 2 * 4


def test_a_loss_worth_nothing_is_still_put_off():
    found = solved(
        StateSpace(Engine(Source("down.pl", COUNTDOWN)).runtime), Compound("-", (6, "a"))
    )
    assert (found.score[:2], len(found.line)) == ((LOSS, 0), 4)


def test_a_game_too_large_for_memory_is_refused_but_can_be_played():
    game = StateSpace(Engine("connect_four", limits=Limits(memory=1 << 20)).runtime)
    with pytest.raises(GameTooLarge, match="memory limit of 1 MiB"):
        solved(game)
    assert MoveChooser(game, 600, None).choose(game.initial, []).depth > 2


def test_only_equal_terms_share_a_key():
    terms = [1, 1.0, "1", String("1"), [1], [[1]], [], [[]], [[], 1], [[1], []], [[], [1]], "[]"]
    terms += [Compound("f", (1,)), ["f", 1], Compound("f", ([1],)), 0.5, Fraction(1, 2)]
    assert len({ground_key(term) for term in terms}) == len(terms)


@pytest.mark.parametrize("moves", ["stop, go", "go, stop"])
def test_a_player_who_turns_up_late_counts_at_every_end(moves):
    rules = f"""
        initial(a).
        player(State, State).
        action(State, Move) :- ( State == a -> member(Move, [{moves}]) ; Move = go ).
        result(a, stop, [a-2, b-0, c-5]).
        result(a, go, b).
        result(b, go, c).
        result(c, go, [a-1, b-0, c-0]).
        terminal([_|_]).
        utility(Scores, Player, Value) :- memberchk(Player-Value, Scores).
    """
    game = StateSpace(Engine(Source("three.pl", rules)).runtime)
    start = game.start()
    assert Searcher(game, start.player, SearchOptions()).solve(start).score[:2] == (WIN, 1)

"""Board predicates that calculate: what a move nets, how to follow it up, and short mates.

Each function gets a predicate's arguments, and returns rows that include all that unify with them.
"""

import cython

from chess_expert.perception import prolog_terms
from chess_expert.perception.prolog_terms import Rows
from kb.terms import Compound, Term

if not cython.compiled:
    from chess_expert.perception.position_store import Position, PositionStore
    from chess_expert.search.count.constants import Net, Plan

MOVE_NAMES, PIECES = prolog_terms.MOVE_NAMES, prolog_terms.PIECES


def counted(store: "PositionStore", state: "Position", move: int) -> tuple[int, int]:
    """Return the net of a move of `state`, which is on the board, and the best reply or 0."""
    if move not in state.counts:
        net = store.count.main_line(move)
        state.counts[move] = net, store.count.reply
    return state.counts[move]


def nets(store: "PositionStore", position: Term, name: Term, net: Term) -> Rows:
    rows: Rows = []
    state = store.select(position)
    for move in store.moves_like(state, name):
        rows.append((None, MOVE_NAMES[move], counted(store, state, move)[0]))
    return rows


def main_line(store: "PositionStore", position: Term, name: Term, answer: Term, net: Term) -> Rows:
    rows: Rows = []
    state = store.select(position)
    for move in store.moves_like(state, name):
        gain, reply = counted(store, state, move)
        rows.append((None, MOVE_NAMES[move], MOVE_NAMES[reply] if reply else "none", gain))
    return rows


def counted_line(store: "PositionStore", position: Term, name: Term, line: Term, net: Term) -> Rows:
    rows: Rows = []
    state = store.select(position)
    for move in store.moves_like(state, name):
        gain, reply = counted(store, state, move)
        names: list[Term] = [MOVE_NAMES[move]]
        if reply:
            is_forcing = store.count.is_forcing(move)
            store.board.make(move)
            store.board.make(reply)
            store.count.follow_up(0, is_forcing, Net.MATE_IN_1)
            store.board.unmake(reply)
            store.board.unmake(move)
            names += [MOVE_NAMES[each] for each in (reply, store.count.blow) if each]
        rows.append((None, MOVE_NAMES[move], Compound("line", (names,)), gain))
    return rows


def follow_up(store: "PositionStore", position: Term, plan: Term, gain: Term) -> Rows:
    store.select(position)
    count = store.count
    won = count.follow_up(0, True, Net.MATE_IN_1)
    if count.plan == Plan.REST:
        return [(None, "rest", won)]
    blow = MOVE_NAMES[count.blow]
    if count.prey:
        name = "take" if count.plan == Plan.TAKE else "check"
        return [(None, Compound(name, (blow, PIECES[count.prey])), won)]
    return [(None, Compound("mate" if count.plan == Plan.MATE else "queen", (blow,)), won)]


def forces_mate(store: "PositionStore", position: Term, name: Term, length: Term) -> Rows:
    state = store.select(position)
    if state.mates is None:
        state.mates = shortest_mates(store, state)
    return [row for row in state.mates if type(name) is not str or name == row[1]]


def shortest_mates(store: "PositionStore", state: "Position") -> Rows:
    in_one: Rows = []
    in_two: Rows = []
    for move in store.legal_moves(state):
        if store.count.is_mate(move, 0):
            in_one.append((None, MOVE_NAMES[move], 1))
        elif not in_one:
            store.board.make(move)
            if store.count.is_helpless(0):
                in_two.append((None, MOVE_NAMES[move], 2))
            store.board.unmake(move)
    return in_one or sorted(in_two)


def threatens_mate(store: "PositionStore", position: Term, name: Term, mate: Term) -> Rows:
    rows: Rows = []
    for move in store.moves_like(store.select(position), name):
        store.board.make(move)
        if not store.board.checkers():
            store.board.make_null_move()
            blow = store.count.mating_move(0)
            store.board.unmake_null_move()
            if blow:
                rows.append((None, MOVE_NAMES[move], MOVE_NAMES[blow]))
        store.board.unmake(move)
    return rows

"""Minimax and alpha-beta. Each returns a value for the side to move, and the move that gets it.

Both are in negamax form: what is good for one side is as bad for the other, so one function serves
both, and a value changes its sign as it passes up the tree.
"""

from chess_expert.steps.tree import Tree

INFINITY = 1_000_000
NO_MOVE = 0


def minimax(tree: Tree, depth: int) -> tuple[int, int]:
    """Try every line of `depth` plies, and expect each side to choose its best."""
    moves = tree.moves()
    if not moves:
        return tree.result(), NO_MOVE
    if depth == 0:
        return tree.estimate(), NO_MOVE
    best, choice = -INFINITY, NO_MOVE
    for move in moves:
        tree.make(move)
        value = -minimax(tree, depth - 1)[0]
        tree.unmake()
        if value > best:
            best, choice = value, move
    return best, choice


def alpha_beta(
    tree: Tree, depth: int, alpha: int = -INFINITY, beta: int = INFINITY, *, ordered: bool = False
) -> tuple[int, int]:
    """Find minimax's value without the lines that cannot change it.

    The mover is already sure of `alpha` elsewhere, and the opponent can hold the mover to `beta`.
    The sooner a good move is tried, the more is cut off, which is what `ordered` is for.
    """
    moves = tree.moves()
    if not moves:
        return tree.result(), NO_MOVE
    if depth == 0:
        return tree.estimate(), NO_MOVE
    if ordered:
        moves.sort(key=tree.promise, reverse=True)
    choice = NO_MOVE
    for move in moves:
        tree.make(move)
        value = -alpha_beta(tree, depth - 1, -beta, -alpha, ordered=ordered)[0]
        tree.unmake()
        if value > alpha:
            alpha, choice = value, move
        if alpha >= beta:
            break  # the opponent will not allow this position, so its other moves do not matter
    return alpha, choice

"""Solving a game whose states repeat, backwards from its ends.

A search cannot remember such states, as what it finds depends on the line that led there.
"""

from heapq import heapify, heappop, heappush

from inference.games.game import Game, Position
from inference.games.scores import ENDLESS, Score, at_end, delayed
from kb.terms import Term


def solve_backwards(
    game: Game, start: Position, player: Term
) -> dict[Position, tuple[Score, int | None]]:
    """Return the score for `player` and the best move in each position that play can reach."""
    positions = game.reachable(start) or []
    parents: dict[Position, list[tuple[Position, int]]] = {each: [] for each in positions}
    for position in positions:
        for move, child in enumerate(game.children(position)):
            parents[child].append((position, move))
    solved: dict[Position, tuple[Score, int | None]] = {}
    ends = {each: at_end(game.ending(each, player), 0) for each in positions if each.is_over}

    # Each side in turn takes what it can force that is better than playing on for ever, the best
    # first. It needs one good move, and the other side must have run out of alternatives.
    for sign in (1, -1):
        untried = {each: len(each.actions) for each in positions}
        queue: list[tuple[object, int, Position, Score, int | None]] = [
            (_urgency(score, sign), number, end, score, None)
            for number, (end, score) in enumerate(ends.items())
            if (score > ENDLESS) - (score < ENDLESS) == sign
        ]
        heapify(queue)
        number = len(ends)
        while queue:
            game.tick()
            _, _, position, score, best = heappop(queue)
            if position in solved:
                continue
            solved[position] = score, best
            score = delayed(score, 1)
            for parent, move in parents[position]:
                untried[parent] -= 1
                if (parent.player is player) == (sign == 1) or not untried[parent]:
                    number += 1
                    heappush(queue, (_urgency(score, sign), number, parent, score, move))

    forced = set(solved)
    for position in positions:
        if position not in forced:
            level = (move for move, child in enumerate(position.next) if child not in forced)
            solved[position] = ends.get(position, ENDLESS), next(level, None)
    return solved


def _urgency(score: Score, sign: int) -> object:
    return -sign * score[0], -sign * score[1], -sign * score[2]

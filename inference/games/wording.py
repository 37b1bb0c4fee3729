"""Scores in words, and the reason for a move."""

from inference.games.game import DRAW, LOSS, WIN, Game, Position
from inference.games.scores import Score, plies_of
from inference.games.search import Solution
from kb.english import counted

OUTCOMES = {WIN: "win", DRAW: "draw", LOSS: "loss"}


def outcome_of(solution: Solution) -> str:
    return OUTCOMES[solution.score[0]] if solution.is_certain else "unknown"


def verdict(game: Game, solution: Solution) -> str:
    """Return what best play leads to. Moves are those of both sides together."""
    player, score = game.rules.written(solution.player), solution.score
    if not solution.is_certain:
        return f"undecided within {counted(solution.depth or 0, 'move')}"
    if not solution.line:
        ended = {WIN: f"{player} has won", DRAW: "a draw", LOSS: f"{player} has lost"}
        return f"the game is over: {ended[score[0]]}"
    if score[0] == DRAW:
        return "a draw" if game.after(*solution.line[-1]).is_over else "a draw by endless play"
    return f"{player} {'wins' if score[0] == WIN else 'loses'} in {_distance(score)}"


def reason(game: Game, solution: Solution, opponent: str) -> str:
    """Return why the best move is best. `solution` has a score for every move.

    `opponent` is `you` or `I`.
    """
    position, move = solution.line[0]
    score, scores = solution.score, solution.scores
    others = [each for at, each in enumerate(scores) if at != move]
    if score[0] == WIN:
        if plies_of(score) == 1:
            return "It wins at once."
        only = " No other move does." * (bool(others) and max(others)[0] < WIN)
        only = only if solution.depth is None else ""
        regardless = f", whatever {opponent} do" if len(game.players) > 1 else ""
        return f"It wins in {_distance(score)}{regardless}.{only}"
    if not others:
        return "It is the only move."
    if score[0] == LOSS:
        best = "holds out longest" if score[1] == min(scores)[1] else "loses least"
        best = "is as good as any" if score == min(scores) else best
        return f"Every move loses to best play. This one {best}: {_distance(score)}."
    losing = [each for each in others if each[0] == LOSS]
    if len(losing) == len(others):
        within = "" if solution.is_certain else f" within {counted(solution.depth or 0, 'move')}"
        return f"It is the only move that does not lose{within}.{_threat(game, position, solution)}"
    avoided = f" {len(losing):,} of the {len(scores):,} moves would lose." if losing else ""
    if solution.is_certain:
        return f"It holds the draw, and no move forces a win.{avoided}"
    ahead = counted(solution.depth or 0, "move")
    if all(each == score for each in scores if each[0] != LOSS) and not score[1]:
        return f"Looking {ahead} ahead, neither side can force a win after it.{avoided}"
    value = game.rules.written(score[1])
    return f"Looking {ahead} ahead, it has the best estimate: {value}.{avoided}"


def _distance(score: Score) -> str:
    return counted(plies_of(score), "move")


def _threat(game: Game, position: Position, solution: Solution) -> str:
    """Name the reply that would win at once after every other move, if there is one."""
    replies: set[str] | None = None
    for move, score in enumerate(solution.scores):
        if score[0] == LOSS:
            child = game.after(position, move)
            if plies_of(score) != 2 or child.player is solution.player:
                return ""
            wins = {
                game.rules.written(action)
                for action, end in zip(game.actions(child), game.children(child), strict=True)
                if end.is_over and game.ending(end, solution.player).outcome == LOSS
            }
            replies = wins if replies is None else replies & wins
    return f" Any other loses to {min(replies)}." if replies else ""

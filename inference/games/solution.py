"""A solved game as its caller sees it, and the words for a result and for the reason of a move."""

from dataclasses import dataclass, field
from typing import Any

from inference import explain
from inference.games.search import SearchOptions, SearchResult
from inference.games.search_tree import tree_as_graph, tree_as_json, tree_as_text
from inference.games.state_space import (
    DRAW,
    LOSS,
    OUTCOMES,
    WIN,
    Position,
    Score,
    StateSpace,
    plies_of,
)
from kb.data_values import to_json
from kb.errors import UsageError
from kb.support.english import counted
from kb.terms import Number, Term

SHOWN_MOVES = 60  # of the best line, in text


@dataclass(frozen=True)
class Solution:
    """The value of a game for `player`, who is to move, and the best `line` of both sides.

    `outcome` is `win`, `draw`, `loss` or `unknown`; with `unknown`, `value` is an estimate.
    `algorithm` is `alpha-beta`, `minimax` or `retrograde`, and `nodes` counts the states visited.
    """

    player: Term
    value: Number
    outcome: str
    line: tuple[Term, ...]
    nodes: int
    algorithm: str
    _space: StateSpace = field(repr=False, compare=False)
    _result: SearchResult = field(repr=False, compare=False)
    _options: SearchOptions = field(repr=False, compare=False)

    @classmethod
    def of(cls, space: StateSpace, result: SearchResult, options: SearchOptions) -> "Solution":
        outcome = OUTCOMES[result.score[0]] if result.is_certain else "unknown"
        line = tuple(position.actions[move] for position, move in result.line)
        search = "alpha-beta" if options.prunes else "minimax"
        algorithm = "retrograde" if result.is_backwards else search
        found = result.player, result.score[1], outcome, line, result.nodes, algorithm
        return cls(*found, space, result, options)

    @property
    def action(self) -> Term | None:
        """The best move, or None if the game is over."""
        return self.line[0] if self.line else None

    @property
    def headline(self) -> str:
        """The value and what best play leads to, in one sentence."""
        value, player = map(self._space.rules.show, (self.value, self.player))
        kind = "Value" if self._result.is_certain else "Estimate"
        return f"{kind} {value} for {player}: {_result_in_words(self._space, self._result)}."

    def __str__(self) -> str:
        rules, result, lines = self._space.rules, self._result, [self.headline]
        if self.line:
            moves = ", ".join(map(rules.show, self.line[:SHOWN_MOVES]))
            more = len(self.line[SHOWN_MOVES:])
            lines.append(f"Best move: {rules.describe_move(result.line[0][0].state, self.line[0])}")
            lines.append(f"Best line: {moves}" + (f" and {more:,} more" if more else ""))
        lines.append(self._effort())
        if result.tree:
            key = f"Values are for {rules.show(self.player)}, and * marks the best line."
            lines += ["", key, tree_as_text(rules, result.tree)]
        return "\n".join(lines)

    def _effort(self) -> str:
        options, nodes = self._options, counted(self.nodes, "node")
        if self._result.is_backwards:
            return f"States repeat, so it was solved backwards from its ends: {nodes}."
        reach = f"to depth {options.depth}" if options.depth else "to the end"
        memory = "remembering states" if options.remembers else "remembering nothing"
        cuts = f", {counted(self._result.cuts, 'move')} cut" if options.prunes else ""
        return f"{self.algorithm.capitalize()} {reach}, {memory}: {nodes}{cuts}."

    def to_json(self) -> dict[str, Any]:
        line = [*map(to_json, self.line)]
        data = {
            "value": to_json(self.value),
            "action": line[0] if line else None,
            "nodes": self.nodes,
            "player": to_json(self.player),
            "outcome": self.outcome,
            "line": line,
            "algorithm": self.algorithm,
        }
        return data | {"tree": tree_as_json(self._result.tree)} if self._result.tree else data

    def to_dot(self) -> str:
        """Return the tree that was searched, in Graphviz's language."""
        return self._graph().to_dot()

    def to_picture(self, form: str, seconds: float | None = None) -> bytes:
        """Return the tree as `svg`, `png` or `pdf`, which Graphviz has `seconds` to lay out."""
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise UsageError(f"seconds is a number from 0 up, not {seconds!r:.60}")
        return explain.render(self._graph(), form, seconds, "show less with the `levels` option")

    def to_html(self, seconds: float | None = None) -> str:
        """Return a page with the picture of the tree."""
        return explain.picture_page(self._graph(), self.to_picture("svg", seconds))

    def _graph(self) -> "explain.Graph":
        if self._result.tree is None:
            raise UsageError("this solution has no tree to show; solve the game with tree=True")
        return tree_as_graph(self._space.rules, self._result.tree, self.player, self.headline)


def _result_in_words(space: StateSpace, result: SearchResult) -> str:
    """Return what best play leads to. Moves are those of both sides together."""
    player, score = space.rules.show(result.player), result.score
    if not result.is_certain:
        return f"undecided within {counted(result.depth or 0, 'move')}"
    if not result.line:
        ended = {WIN: f"{player} has won", DRAW: "a draw", LOSS: f"{player} has lost"}
        return f"the game is over: {ended[score[0]]}"
    if score[0] == DRAW:
        return "a draw" if space.after(*result.line[-1]).is_over else "a draw by endless play"
    return f"{player} {'wins' if score[0] == WIN else 'loses'} in {_distance(score)}"


def reason_for_move(space: StateSpace, result: SearchResult, opponent: str) -> str:
    """Return why the best move is best. `result` has a score for every move.

    `opponent` is `you` or `I`.
    """
    position, move = result.line[0]
    score, scores = result.score, result.scores
    others = [each for at, each in enumerate(scores) if at != move]
    if score[0] == WIN:
        if plies_of(score) == 1:
            return "It wins at once."
        only = " No other move does." * (bool(others) and max(others)[0] < WIN)
        only = only if result.depth is None else ""
        regardless = f", whatever {opponent} do" if len(space.players) > 1 else ""
        return f"It wins in {_distance(score)}{regardless}.{only}"
    if not others:
        return "It is the only move."
    if score[0] == LOSS:
        best = "holds out longest" if score[1] == min(scores)[1] else "loses least"
        best = "is as good as any" if score == min(scores) else best
        return f"Every move loses to best play. This one {best}: {_distance(score)}."
    losing = [each for each in others if each[0] == LOSS]
    if len(losing) == len(others):
        within = "" if result.is_certain else f" within {counted(result.depth or 0, 'move')}"
        return f"It is the only move that does not lose{within}.{_threat(space, position, result)}"
    avoided = f" {len(losing):,} of the {len(scores):,} moves would lose." if losing else ""
    if result.is_certain:
        return f"It holds the draw, and no move forces a win.{avoided}"
    ahead = counted(result.depth or 0, "move")
    if all(each == score for each in scores if each[0] != LOSS) and not score[1]:
        return f"Looking {ahead} ahead, neither side can force a win after it.{avoided}"
    value = space.rules.show(score[1])
    return f"Looking {ahead} ahead, it has the best estimate: {value}.{avoided}"


def _distance(score: Score) -> str:
    return counted(plies_of(score), "move")


def _threat(space: StateSpace, position: Position, result: SearchResult) -> str:
    """Name the reply that would win at once after every other move, if there is one."""
    replies: set[str] | None = None
    for move, score in enumerate(result.scores):
        if score[0] == LOSS:
            child = space.after(position, move)
            if plies_of(score) != 2 or child.player is result.player:
                return ""
            wins = {
                space.rules.show(action)
                for action, end in zip(space.actions(child), space.children(child), strict=True)
                if end.is_over and space.ending(end, result.player).outcome == LOSS
            }
            replies = wins if replies is None else replies & wins
    return f" Any other loses to {min(replies)}." if replies else ""

"""A position set up in any engine, to be asked about like any other knowledge."""

from dataclasses import replace

import chess

from chess_expert.forms import FORMS, Key, forms
from chess_expert.knowledge import BUNDLED_LABEL
from chess_expert.retelling import Reteller
from chess_expert.rule import Rule
from chess_expert.rulebook import HOOKS, MODULE, load_chess, read_rules
from inference import Engine, Explanation, WhyNot
from kb.sources import Source
from kb.terms import Compound, Term

LABEL = f"{BUNDLED_LABEL}position"  # of the source that has the short forms
POSITION_DOC = f"%! {FORMS}(-Current)\n%  Current is on the board."


class Study:
    """Loads the chess rules into an engine. What the engine's program defines comes first."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._perception = load_chess(engine)
        self._position: Term = []
        self._forms: dict[Key, str] = {}
        self._offered: set[Key] = set()
        self.board = chess.Board()
        self.set_up(self.board)
        engine.define(FORMS, 1, lambda _: (self._position,), module=FORMS, doc=POSITION_DOC)
        self.refresh()

    def set_up(self, board: chess.Board) -> None:
        self.board = board
        with self._engine.query("forget_positions", module=MODULE) as query:
            next(query, None)
        self._position = self._perception.look_at(board)

    def refresh(self) -> None:
        """Give short forms to the ideas and predicates that have been added since the last time."""
        latest = forms(self._engine, self._offered)
        if latest != self._forms:
            self._forms = latest
            self._offered |= latest.keys()
            source = Source(LABEL, "\n\n".join(latest.values()), bundled=True)
            self._engine.load(source, module=FORMS)
            self._engine.import_all(FORMS)

    def give_way(self, key: Key) -> None:
        """Let the program define a name for itself, rather than add to a short form."""
        if key in self._offered and any(
            is_form(each.source) for each in self._engine.clauses(*key)
        ):
            self._engine.declare(*key)

    def retell(self, explanation: Explanation) -> Explanation:
        """Put what speaks of chess in a player's words, and leave anything else as it is."""
        if not any("position(" in node.written for node in explanation.nodes()):
            return explanation
        trimmed = Trimmer(read_rules(self._engine, (MODULE, "user"))).steps
        root: Explanation = explanation
        while root.holds and is_form(root.source) and len(steps := trimmed(root)) == 1:
            root = steps[0]
        here = self._perception.routes().to(self._position)
        told = Reteller(self._perception, trimmed).retell(root, here)
        return replace(told, source=None) if is_form(told.source) else told


class Trimmer:
    """Leaves out of an explanation what only the short forms and the hooks bring into it."""

    def __init__(self, rules: list[Rule]) -> None:
        self._named = {rule.idea for rule in rules if rule.idea}
        self._open_ended = {rule.source for rule in rules if rule.idea is None}

    def steps(self, node: Explanation) -> tuple[Explanation, ...]:
        steps = [each for each in node.because if not is_plumbing(each)]
        if not node.holds and idea_of(node.goal) in self._named:
            steps = [each for each in steps if each.source not in self._open_ended] or steps
        if len(steps) == 1 and steps[0].because and says_no_more(steps[0], node):
            return self.steps(steps[0])
        return without_twin(steps)


def without_twin(steps: list[Explanation]) -> tuple[Explanation, ...]:
    """A best try that takes one answer for two conditions fails for want of a second answer."""
    match steps:
        case [*earlier, first, second, WhyNot() as failed] if (
            first and second and first.written == second.written
        ):
            verdict = "there is no second one like that"
            return (
                *earlier,
                first,
                WhyNot("builtin", failed.goal, failed.wording, verdict=verdict),
            )
    return tuple(steps)


def is_form(source: str | None) -> bool:
    return (source or "").startswith(f"{LABEL}:")


def is_plumbing(node: Explanation) -> bool:
    if node.kind == "missing":
        return is_hook(node.goal)
    return node.holds and (f"{FORMS}(" in node.written or "disabled(" in node.written)


def says_no_more(step: Explanation, above: Explanation) -> bool:
    is_echo = step.text in ("not by this rule", above.text)
    return not step.holds and (is_echo or is_hook(step.goal) or is_form(step.source))


def is_hook(goal: Term) -> bool:
    return isinstance(goal, Compound) and HOOKS.get(goal.functor) == len(goal.args)


def idea_of(goal: Term) -> str | None:
    if isinstance(goal, Compound) and is_hook(goal):
        return goal.args[2] if isinstance(goal.args[2], str) else None
    return None

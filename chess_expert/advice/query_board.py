"""Set up a chess position in any engine, so that queries such as `fork(Move)` are about it.

Each idea, and each predicate that takes a position, gets a short form without that argument. The
short forms are written out as a rule file, so that help, completion and explanations need nothing
special.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import chess

from chess_expert.advice.chess_rule import ChessRule
from chess_expert.advice.hooks import HOOKS
from chess_expert.advice.options import BUNDLED_LABEL
from chess_expert.advice.proof_wording import ProofRewriter
from chess_expert.advice.rulebook import MODULE, computed_ideas, load_chess, read_rules
from chess_expert.perception.search_predicates import QUESTION_NODES
from inference import Engine, Explanation, PredicateInfo, WhyNot
from kb.sources import Source
from kb.terms import Compound, Term

FORMS = "current_position"  # their module, and the predicate that gives the position
PLAIN_NAME = re.compile(r"[a-z]\w*", re.ASCII)

PredicateKey = tuple[str, int]

LABEL = f"{BUNDLED_LABEL}position"  # of the source that has the short forms
POSITION_DOC = f"%! {FORMS}(-Current)\n%  Current is on the board."


def short_forms(engine: Engine, earlier: set[PredicateKey]) -> dict[PredicateKey, str]:
    """Return the text of each form whose name is free, or taken only by an `earlier` form."""
    bundled = [each for each in engine.predicates(MODULE) if key_of(each) not in earlier]
    visible = [each for each in engine.predicates() if key_of(each) not in earlier]
    rules = read_rules(engine, (MODULE, "user"))
    texts = {key_of(each, -1): predicate_form(each) for each in visible if takes_position(each)}
    texts["suggest", 4] = hook_form("suggest", "?Move, ?Idea, -Claim, -Gain", "for", rules)
    texts["caution", 3] = hook_form("caution", "?Move, ?Idea, -Cost", "against", rules)
    for hook, stance in (("explain", "for"), ("criticise", "against")):
        texts[hook, 4] = hook_form(hook, "?Move, ?Idea, -Claim, -Weight", stance, rules)
    # A short form about something other than a move, such as threat/1, keeps its name.
    others = {
        each.name
        for each in visible
        if takes_position(each)
        and each.doc
        and each.doc.parameters[1:] != ("Move",)
        and each.arity == 2
    }
    ideas = {*computed_ideas(engine), *(rule.idea for rule in rules if rule.idea)} - others
    for idea in sorted(filter(PLAIN_NAME.fullmatch, ideas)):
        texts[idea, 1] = "\n".join(idea_form(idea, rules))
    taken = {key_of(each) for each in (*bundled, *visible)}
    return {key: text for key, text in texts.items() if key not in taken}


def key_of(predicate: PredicateInfo, more: int = 0) -> PredicateKey:
    return predicate.name, predicate.arity + more


def takes_position(predicate: PredicateInfo) -> bool:
    doc = predicate.doc
    is_plain = not predicate.builtin and bool(PLAIN_NAME.fullmatch(predicate.name))
    return is_plain and doc is not None and doc.parameters[:1] == ("Position",)


def predicate_form(predicate: PredicateInfo) -> str:
    """Return the clause and doc comment of a predicate's short form."""
    doc, name = predicate.doc, predicate.name
    assert doc is not None
    mode = re.sub(
        r"\([^,()]*(?:\)|(,)\s*)", lambda cut: "(" if cut[1] else "", doc.mode_line, count=1
    )
    names = [f"A{number}" for number in range(1, predicate.arity)]
    head = f"{name}({', '.join(names)})" if names else f"({name})"
    words = "".join(f"%  {line}\n" for line in doc.text.splitlines())
    call = f"user:{name}({', '.join(['Position', *names])})"
    return f"%! {mode}\n{words}{head} :- {FORMS}(Position), {call}."


def hook_form(hook: str, modes: str, stance: str, rules: list[ChessRule]) -> str:
    """Return the short form of a hook such as suggest/5, which leaves out disabled ideas."""
    arguments = re.sub(r"[-?]", "", modes)
    amount = arguments.rpartition(" ")[2]
    modules = dict.fromkeys([MODULE, *(rule.module for rule in rules if rule.hook == hook)])
    enabled = f"\\+ {MODULE}:disabled(Idea)"
    return "\n".join(
        [
            f"%! {hook}({modes})\n%  Idea speaks {stance} Move, by {amount} centipawns.",
            *(
                f"{hook}({arguments}) :- {hook_call(hook, module, arguments)}, {enabled}."
                for module in modules
            ),
        ]
    )


def idea_form(idea: str, rules: list[ChessRule]) -> Iterator[str]:
    """Yield an idea's short form. An idea in no rule's head is asked of the open-ended rules."""
    own = [rule for rule in rules if rule.idea == idea]
    own = [rule for rule in own if rule.hook in ("suggest", "caution")] or own
    own = own or [rule for rule in rules if rule.idea is None and rule.hook != "explain"]
    stance = "against" if all(rule.hook in ("caution", "criticise") for rule in own) else "for"
    yield f"%! {idea}(?Move)\n%  The idea {idea} speaks {stance} Move."
    for hook, module in dict.fromkeys((rule.hook, rule.module) for rule in own):
        rest = "_Cost" if hook == "caution" else "_Claim, _Gain"
        yield f"{idea}(Move) :- {hook_call(hook, module, f'Move, {idea}, {rest}')}."


def hook_call(hook: str, module: str, arguments: str) -> str:
    """Return the body that calls a hook on the current position, a move at a time if need be."""
    each_move = f"{MODULE}:moves(Position, Move, _, _, _), " if hook != "suggest" else ""
    return f"{FORMS}(Position), {each_move}{module}:{hook}(Position, {arguments})"


class QueryBoard:
    """The chess rules and a position, in an engine whose own definitions come first."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._perception, self._findings, _ = load_chess(engine)
        self._position: Term = []
        self._forms: dict[PredicateKey, str] = {}
        self._offered: set[PredicateKey] = set()
        self.board = chess.Board()
        self.set_up(self.board)
        engine.define(FORMS, 1, lambda _: (self._position,), module=FORMS, doc=POSITION_DOC)
        self.refresh()

    def set_up(self, board: chess.Board) -> None:
        self.board = board
        with self._engine.query("forget_positions", module=MODULE) as query:
            next(query, None)
        self._findings.forget(QUESTION_NODES)
        self._position = self._perception.reset_to(board)

    def refresh(self) -> None:
        """Give short forms to the ideas and predicates that have been added since the last time."""
        latest = short_forms(self._engine, self._offered)
        if latest != self._forms:
            self._forms = latest
            self._offered |= latest.keys()
            source = Source(LABEL, "\n\n".join(latest.values()), bundled=True)
            self._engine.load(source, module=FORMS)
            self._engine.import_all(FORMS)

    def release_name(self, key: PredicateKey) -> None:
        """Let the program define a name for itself, rather than add to a short form."""
        if key in self._offered and any(
            is_form(each.source) for each in self._engine.clauses(*key)
        ):
            self._engine.declare(*key)

    def reword(self, explanation: Explanation) -> Explanation:
        """Put what speaks of chess in a player's words, and leave anything else as it is."""
        if not any("position(" in node.written for node in explanation.nodes()):
            return explanation
        trimmed = ExplanationTrimmer(read_rules(self._engine, (MODULE, "user"))).steps
        root: Explanation = explanation
        while root.holds and is_form(root.source) and len(steps := trimmed(root)) == 1:
            root = steps[0]
        here = self._perception.variations().to(self._position)
        told = ProofRewriter(self._perception, self._findings, trimmed).rewrite(root, here)
        return replace(told, source=None) if is_form(told.source) else told


class ExplanationTrimmer:
    """Removes from an explanation the steps that only the short forms and the hooks add."""

    def __init__(self, rules: list[ChessRule]) -> None:
        self._named = {rule.idea for rule in rules if rule.idea}
        self._open_ended = {rule.source for rule in rules if rule.idea is None}

    def steps(self, node: Explanation) -> tuple[Explanation, ...]:
        steps = [each for each in node.because if not is_internal_step(each)]
        if not node.holds and idea_of(node.goal) in self._named:
            steps = [each for each in steps if each.source not in self._open_ended] or steps
        if len(steps) == 1 and steps[0].because and says_no_more(steps[0], node):
            return self.steps(steps[0])
        return without_repeated_answer(steps)


def without_repeated_answer(steps: list[Explanation]) -> tuple[Explanation, ...]:
    """Reword a failure that used one answer for two conditions: a second one is lacking."""
    match steps:
        case [*earlier, first, WhyNot(goal=Compound(_, (*_, one, other))) as failed] if (
            first and one == other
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


def is_internal_step(node: Explanation) -> bool:
    if node.kind == "missing":
        return is_hook(node.goal)
    return bool(node) and (f"{FORMS}(" in node.written or "disabled(" in node.written)


def plain_text(node: Explanation) -> str:
    """Return a step's text without the reasons or the alternatives that a why-not works into it."""
    return (node.verdict if isinstance(node, WhyNot) else "") or node.text


def says_no_more(step: Explanation, above: Explanation) -> bool:
    is_echo = plain_text(step) in ("not by this rule", plain_text(above))
    return not step.holds and (is_echo or is_hook(step.goal) or is_form(step.source))


def is_hook(goal: Term) -> bool:
    return isinstance(goal, Compound) and HOOKS.get(goal.functor) == len(goal.args)


def idea_of(goal: Term) -> str | None:
    if isinstance(goal, Compound) and is_hook(goal):
        return goal.args[2] if isinstance(goal.args[2], str) else None
    return None

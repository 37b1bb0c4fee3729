"""Load the chess rules into an engine: the bundled files, and whatever a user adds to them.

The bundled rules have the module `chess` to themselves. A user's files go in `user`, which can call
them all, so a name that both define does not change the bundled rules.
"""

import io

import chess

from chess_expert.advice import endings
from chess_expert.advice.chess_rule import SLOWNESS, ChessRule, ReasonLookup
from chess_expert.advice.endings.nets import define_nets
from chess_expert.advice.hooks import HOOKS
from chess_expert.advice.openings.book import REPERTOIRE, OpeningBook
from chess_expert.advice.openings.index import FACT, FORM, lines_in_facts
from chess_expert.advice.options import BUNDLED, FilePath, Knowledge
from chess_expert.errors import RuleError
from chess_expert.perception.predicates import Perception
from chess_expert.perception.search_predicates import Findings
from chess_expert.search import endings as known_endings
from chess_expert.search.verifiers.searchers import Searchers
from inference import Engine, Limits
from kb.sources import Source, bundled_source, rules_folder
from kb.support.did_you_mean import did_you_mean
from kb.terms import Term
from kb.writer import show

MODULE = "chess"
LIMITS = Limits(seconds=10 * SLOWNESS, memory=256 << 20)  # for a directive, and for the master


def rule_files() -> list[str]:
    """Return the bundled rule files, in the order in which their rules are tried.

    That is the order of their names, whatever their folders. The repertoire is data, and not here.
    """
    root = rules_folder()
    paths = sorted((root / "chess").rglob("*.pl"), key=lambda path: path.name)
    names = (path.relative_to(root).as_posix() for path in paths)
    return [name for name in names if name != REPERTOIRE]


def load_chess(engine: Engine) -> tuple[Perception, Findings, OpeningBook]:
    """Give an engine the bundled rules, and the predicates about boards, lines and openings."""
    engine.load(*map(bundled_source, rule_files()), module=MODULE)
    perception = Perception(engine, MODULE)
    findings = Findings(engine, MODULE, perception)
    openings = OpeningBook(engine, MODULE, perception.board_at)
    define_nets(engine, MODULE, perception.board_at)
    engine.import_all(MODULE)
    return perception, findings, openings


def read_rules(engine: Engine, modules: tuple[str, ...]) -> list[ChessRule]:
    """Return the clauses of the hooks in some modules, as `ChessRule`s.

    A module that has none of its own sees the bundled ones, so a clause that is seen again is
    skipped.
    """
    rules: list[ChessRule] = []
    for module in modules:
        known = {rule.source for rule in rules}
        for name, arity in HOOKS.items():
            for clause in engine.clauses(name, arity, module):
                if clause.source not in known:
                    rules.append(ChessRule(engine, module, len(rules), clause))
    return rules


def computed_ideas(engine: Engine) -> list[str]:
    """Return the ideas that `idea/1` lists.

    Those are the ones that a rule's body computes, and so are not written in any rule's head.
    """
    return [str(row["Idea"]) for row in engine.query("idea(Idea)", module=MODULE)]


class Rulebook:
    """An engine with the chess rules, the openings, and a user's tablebases and case file.

    `searchers` opens what verifies the rules' moves.
    """

    def __init__(self, knowledge: Knowledge = BUNDLED) -> None:
        self.knowledge = knowledge
        self._notes: list[str] = []
        self._output = io.StringIO()
        self.engine = Engine(
            stdin=io.StringIO(),
            stdout=self._output,
            stderr=self._output,
            notify=self.note,
            limits=LIMITS,
        )
        self.perception, self.findings, self.openings = load_chess(self.engine)
        # The library loads on first use, which must not come out of a position's time.
        self.engine.why("member(_, [warm]), aggregate_all(count, fail, _)")
        self._is_altered = False
        self.sees_threats = bool(self.engine.doc("threat", 4, MODULE))
        if files := list(knowledge.rules):
            self._extend(files)
        self.openings.load(lines_in_facts(self.engine), knowledge.openings, knowledge.book)
        rules = read_rules(self.engine, (MODULE, "user") if files else (MODULE,))
        self.disabled = [row["Idea"] for row in self.engine.query("disabled(Idea)", module=MODULE)]
        self.rules = [rule for rule in rules if rule.idea not in self.disabled]
        self.reason_lookup = ReasonLookup(self.engine, MODULE)
        if self.sees_threats:
            self.reason_lookup.prepare("threat", 4)
        self.reason_lookup.prepare("structure_name", 1)
        self.reason_lookup.prepare("structure_plan", 3)
        for rule in self.rules:
            rule.prepare(self.reason_lookup if self.is_known_to_end(rule) else None)
        self._note_unknown_ideas(rules)
        syzygy, cases = knowledge.syzygy, knowledge.cases
        self.tablebases = None if syzygy is None else known_endings.Tablebases(syzygy, self.note)
        self.searchers = Searchers(self.note, self.tablebases)
        self.cases = None if cases is None else endings.CaseFile(cases, self.engine, MODULE)

    def _extend(self, files: list[FilePath | Source]) -> None:
        """Load a user's files, and note whether they alter bundled predicates or add nothing."""
        bundled, before = self._shapes(MODULE), self._shapes("user")
        self.engine.load(*files)
        altered = {key for key, shape in self._shapes(MODULE).items() if shape != bundled.get(key)}
        altered &= bundled.keys()
        self._is_altered = bool(altered - {("disabled", 1)})
        own = {key for key, shape in self._shapes("user").items() if shape != before.get(key)}
        for name, arity in sorted(own):
            if HOOKS.get(name, arity) != arity:
                self.note(f"{name}/{arity} is never asked: it takes {HOOKS[name]} arguments")
            elif name == FACT[0] and arity > 2 and (name, arity) != FACT:
                self.note(f"{name}/{arity} is never asked: write {FORM}")
        if not altered and FACT not in own and not own & HOOKS.items():
            self.note(
                "the given rules add nothing to a hook such as suggest/5, and disable no idea"
            )

    def _shapes(self, module: str) -> dict[tuple[str, int], object]:
        """Return for each predicate something that changes when it gets other clauses."""
        found = self.engine.predicates(module)
        return {(x.name, x.arity): (x.clauses, x.doc) for x in found if not x.builtin}

    def _note_unknown_ideas(self, rules: list[ChessRule]) -> None:
        if not self.disabled:
            return
        listed = computed_ideas(self.engine)
        known = sorted({*listed, *(rule.idea for rule in rules if rule.idea)})
        is_open = any(rule.idea is None and not rule.is_bundled for rule in rules)
        for idea in self.disabled:
            if idea not in known and not is_open:  # else a user's rule works its idea out
                hint = did_you_mean(show(idea), known) or f"there are {', '.join(known)}"
                self.note(f"there is no idea {show(idea)} to disable; {hint}")

    def is_known_to_end(self, rule: ChessRule) -> bool:
        """Tell whether a rule is sure to terminate, as a bundled one is.

        That no longer holds once a user has added to the bundled predicates.
        """
        return rule.is_bundled and not self._is_altered

    def reset_to(self, board: chess.Board) -> Term:
        """Forget all about earlier positions, and return a handle to this one."""
        self.ask("once(forget_positions)")
        self.findings.forget()
        return self.perception.reset_to(board)

    def note(self, text: str) -> None:
        self._notes.append(text)

    def take_notes(self) -> list[str]:
        """Return what the rules printed and what went wrong with them, since the last call."""
        notes = [*self._output.getvalue().splitlines()[:100], *dict.fromkeys(self._notes)]
        self._notes.clear()
        self._output.seek(0)
        self._output.truncate()
        return notes

    def ask(self, goal: str, **bindings: Term) -> dict[str, Term]:
        """Return the first answer to a goal of the bundled rules, which must have one."""
        with self.engine.query(goal, bindings, module=MODULE) as query:
            for answer in query:
                return answer
        raise RuleError(f"the master rule {goal} has no answer")

"""Asking a game's rules, and saying which is at fault when an answer is not fit for a game."""

import re
from collections.abc import Hashable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from inference.engine import Engine
from inference.errors import PrologError
from inference.explain.views.text import clipped
from inference.runtime.blame import near_own_names
from kb.doc_comments import Doc
from kb.errors import HornbookError
from kb.terms import Compound, Number, String, Term, Var

PARAMETERS = {
    "initial": ("State",),
    "player": ("State", "Player"),
    "action": ("State", "Action"),
    "result": ("State", "Action", "Next"),
    "terminal": ("State",),
    "utility": ("State", "Player", "Value"),
    "estimate": ("State", "Player", "Value"),
    "show": ("State",),
}
OPTIONAL = ("estimate", "show")
GOALS = {name: f"{name}({', '.join(each)})" for name, each in PARAMETERS.items()}
MOST_ACTIONS = 100_000  # in one state, so that an endless action/2 is stopped
SHOWN_CHARACTERS = 300  # of a term in a message

Key = tuple[Hashable, ...]


class GameError(HornbookError):
    """Rules that do not make a game, or a game that is too large."""


def ground_key(term: Term) -> Key | None:
    """Return a flat value that equal terms alone share, or None if the term has a variable."""
    parts: list[Any] = [term]
    for at, part in enumerate(parts):
        kind = type(part)
        if kind is str or kind is int:
            continue
        if kind is list:
            parts[at] = (len(part),)
            parts += part
        elif kind is Compound:
            parts[at] = (part.functor, len(part.args))
            parts += part.args
        elif kind is Var:
            return None
        elif kind is not String:
            parts[at] = (repr(part if kind is float else Fraction(part)),)  # 1.0 is not 1
    return tuple(parts)


def defines(engine: Engine, name: str, arity: int) -> bool:
    runtime = engine.runtime
    return bool(runtime.linker.own(runtime.store.record("user", name, arity)))


class Rules:
    """The predicates of a game. Of each but action/2, only the first answer counts."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        missing = [name for name in PARAMETERS if name not in OPTIONAL and not self.has(name)]
        if missing:
            names = ", ".join(map(_indicator, missing))
            lines = [f"  add {GOALS[name]}{self._near(name)}" for name in missing]
            raise GameError("\n".join([f"this is not a whole game: it lacks {names}", *lines]))

    def has(self, name: str) -> bool:
        return defines(self.engine, name, len(PARAMETERS[name]))

    def written(self, term: Term) -> str:
        return clipped(self.engine.show(term, priority=999), SHOWN_CHARACTERS)

    def initial(self) -> tuple[Term, Key]:
        return self._ground("initial")

    def result(self, state: Term, action: Term) -> tuple[Term, Key]:
        return self._ground("result", state, action)

    def player(self, state: Term) -> Term:
        return self._ground("player", state)[0]

    def is_terminal(self, state: Term) -> bool:
        return bool(self._answers("terminal", (state,)))

    def actions(self, state: Term) -> list[Term]:
        """Return the distinct actions in a state that is not terminal."""
        found: dict[Key, Term] = {}
        answers = self._answers("action", (state,), MOST_ACTIONS + 1)
        if len(answers) > MOST_ACTIONS:
            raise self._fault("action", (state,), f"has over {MOST_ACTIONS:,} answers")
        for answer in answers:
            action = answer["Action"]
            found.setdefault(self._key("action", (state,), action), action)
        if not found:
            remedy = "terminal/1 does not hold there: end the game, or add an action such as pass"
            raise self._fault("action", (state,), "has no answer", remedy)
        return list(found.values())

    def number(self, name: str, state: Term, player: Term) -> Number:
        """Return a utility or an estimate."""
        value = self._first(name, (state, player))
        if not isinstance(value, int | float | Fraction) or value != value:
            what = "leaves its value unbound" if isinstance(value, Var) else None
            what = what or f"gives {self.written(value)}, which is not a number,"
            remedy = "work a formula out with is/2" if isinstance(value, Compound) else ""
            raise self._fault(name, (state, player), what, remedy, has_answer=True)
        return value

    def board(self, state: Term) -> str:
        """Return what show/1 writes, or else the state as a term."""
        if not self.has("show"):
            return self.engine.show(state)
        answers = self._answers("show", (state,), goal="with_output_to(string(Text), show(State))")
        if not answers:
            raise self._fault("show", (state,), "fails")
        return str(answers[0]["Text"].text).strip("\n")

    def wording(self, state: Term, action: Term) -> str | None:
        """Return an action in the words of its clause's `@reason`, or of action/2's comment."""
        engine = self.engine
        with suppress(PrologError):  # a rule may work only with its action unbound
            proof = engine.explain(GOALS["action"], {"State": state, "Action": action})
            doc = engine.doc("action", 2)
            # A sentence that spells the whole state out says less than the action does.
            is_wordy = doc and doc.sentence == proof.template and _names_state(doc)
            if proof and proof.template and not is_wordy:
                return proof.text
        return None

    def _ground(self, name: str, *given: Term) -> tuple[Term, Key]:
        term = self._first(name, given)
        return term, self._key(name, given, term)

    def _key(self, name: str, given: tuple[Term, ...], term: Term) -> Key:
        if (key := ground_key(term)) is None:
            what = f"leaves {PARAMETERS[name][-1]} unbound"
            if not isinstance(term, Var):
                what = f"gives {self.written(term)}, which has an unbound variable,"
            remedy = "states, actions and players hold no variables: use an atom such as empty"
            raise self._fault(name, given, what, remedy, has_answer=True)
        return key

    def _first(self, name: str, given: tuple[Term, ...]) -> Term:
        answers = self._answers(name, given)
        if not answers:
            goal = self.written(self._goal(name, given))
            raise self._fault(name, given, "fails", f"`hornbook why` can say why {goal} fails")
        found: Term = answers[0][PARAMETERS[name][-1]]
        return found

    def _answers(
        self, name: str, given: tuple[Term, ...], most: int = 1, goal: str = ""
    ) -> list[dict[str, Any]]:
        answers = []
        try:
            query = self.engine.query(goal or GOALS[name], dict(zip(PARAMETERS[name], given)))  # noqa: B905
            for answer in query:
                answers.append(answer)
                if len(answers) == most:
                    query.close()
        except PrologError as error:
            during = f"in {_indicator(name)}{self._about(name, given)}"
            if error.diagnostic:
                raise GameError(f"{error}\n{during}") from error
            raise GameError(f"{self._place(name)}{error}\n{during}") from error
        return answers

    def _fault(
        self,
        name: str,
        given: tuple[Term, ...],
        what: str,
        remedy: str = "",
        *,
        has_answer: bool = False,
    ) -> GameError:
        place = self._place(name)
        if has_answer and name != "action":  # whose first answer may not be the wrong one
            with suppress(PrologError):
                source = self.engine.explain(self._goal(name, given)).source
                place = f"{source}: " if source else place
        heading = f"{place}{_indicator(name)} {what}{self._about(name, given)}".removesuffix(",")
        return GameError(f"{heading}\n{remedy}".rstrip())

    def _goal(self, name: str, given: tuple[Term, ...]) -> Term:
        return Compound(name, (*given, *map(Var, PARAMETERS[name][len(given) :])))

    def _about(self, name: str, given: tuple[Term, ...]) -> str:
        if not given:
            return ""
        state, *other = map(self.written, given)
        whose = f" for the {PARAMETERS[name][1].lower()} {other[0]}" if other else ""
        return f"{whose} in the state {state}"

    def _place(self, name: str) -> str:
        clauses = self.engine.clauses(name, len(PARAMETERS[name]))
        return f"{clauses[0].source}: " if clauses and clauses[0].source else ""

    def _near(self, name: str) -> str:
        near = near_own_names(self.engine.runtime, "user", (name, len(PARAMETERS[name])))
        others = [
            f"{each}/{arity}" for each, arity in near if each not in PARAMETERS or each == name
        ]
        return f"; the sources have {' and '.join(others)}" if others else ""


def _indicator(name: str) -> str:
    return f"{name}/{len(PARAMETERS[name])}"


def _names_state(doc: Doc) -> bool:
    return doc.parameters[0] in re.findall(r"\w+", doc.sentence)

"""A game's definition: the predicates and the settings that its rule file gives.

An answer that is not fit for a game is reported with the predicate's place and the state.
"""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from inference import explain
from inference.errors import Halt, LimitError, PrologError, refused_halt, resource_error
from inference.explain.views.labels import clipped
from inference.program import catalogue
from inference.runtime.python.facts import retract
from inference.runtime.runtime import Runtime
from inference.runtime.undecided import for_want_of
from inference.runtime.unknown_predicates import near_own_names
from kb.diagnostics import SourceError
from kb.doc_comments import Doc
from kb.errors import HornbookError, UsageError
from kb.support.did_you_mean import did_you_mean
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
BOOLEAN_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
TYPE_NAMES = {
    "boolean": "true or false",
    "integer": "a whole number",
    "nonneg": "a whole number from 0 up",
    "positive_integer": "a whole number from 1 up",
}

TermKey = tuple[Hashable, ...]
GameSettings = Mapping[str, Any] | Iterable[str]  # values by name, or texts such as `limit=3`


class GameError(HornbookError):
    """Rules that do not make a game, or a game that is too large."""


class GameLimitError(GameError, LimitError):
    """Work on a game met a limit. `nodes` is how many a `solve` had visited, or else None."""

    def __init__(self, text: str, term: Term) -> None:
        super().__init__(term)
        self.args = (text, term)
        self.text = text
        self.nodes: int | None = None

    @property
    def message(self) -> str:
        return self.text


class GameTooLarge(GameLimitError):
    """A search has run out of time or memory, or is on a line that does not end."""

    @classmethod
    def of(cls, resource: str, text: str) -> "GameTooLarge":
        return cls(text, resource_error(resource).term)


def ground_key(term: Term) -> TermKey | None:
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


def defines(runtime: Runtime, name: str, arity: int) -> bool:
    return bool(runtime.linker.own(runtime.store.record("user", name, arity)))


def _clauses(runtime: Runtime, name: str, arity: int) -> list[catalogue.ClauseInfo]:
    pred = runtime.linker.own(runtime.store.record("user", name, arity))
    return catalogue.clauses(runtime, pred) if pred else []


class GameDefinition:
    """The predicates of a game. Of each but action/2, only the first answer counts."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        missing = [name for name in PARAMETERS if name not in OPTIONAL and not self.has(name)]
        if missing:
            names = ", ".join(map(_indicator, missing))
            lines = [f"  add {GOALS[name]}{self._near(name)}" for name in missing]
            raise GameError("\n".join([f"this is not a whole game: it lacks {names}", *lines]))

    def has(self, name: str) -> bool:
        return defines(self.runtime, name, len(PARAMETERS[name]))

    def show(self, term: Term) -> str:
        """Return a term as text, shortened if it is long."""
        return clipped(self.runtime.show(term, priority=999), SHOWN_CHARACTERS)

    def initial(self) -> tuple[Term, TermKey]:
        return self._ground("initial")

    def result(self, state: Term, action: Term) -> tuple[Term, TermKey]:
        return self._ground("result", state, action)

    def player(self, state: Term) -> Term:
        return self._ground("player", state)[0]

    def is_terminal(self, state: Term) -> bool:
        return bool(self._answers("terminal", (state,)))

    def actions(self, state: Term) -> list[Term]:
        """Return the distinct actions in a state that is not terminal."""
        found: dict[TermKey, Term] = {}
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
            what = what or f"gives {self.show(value)}, which is not a number,"
            remedy = "work a formula out with is/2" if isinstance(value, Compound) else ""
            raise self._fault(name, (state, player), what, remedy, has_answer=True)
        return value

    def board(self, state: Term) -> str:
        """Return what show/1 writes, or else the state as a term."""
        if not self.has("show"):
            return self.runtime.show(state)
        answers = self._answers("show", (state,), goal="with_output_to(string(Text), show(State))")
        if not answers:
            raise self._fault("show", (state,), "fails")
        return str(answers[0]["Text"].text).strip("\n")

    def describe(self, state: Term, action: Term) -> str | None:
        """Return an action in the words of its clause's `@reason`, or of action/2's comment."""
        with suppress(PrologError):  # a rule may work only with its action unbound
            proof = explain.why(self.runtime, GOALS["action"], {"State": state, "Action": action})
            doc = catalogue.own_doc(self.runtime, "user", ("action", 2))
            # A sentence that spells the whole state out says less than the action does.
            is_wordy = doc and doc.sentence == proof.template and _names_state(doc)
            if proof and proof.template and not is_wordy:
                return proof.text
        return None

    def describe_move(self, state: Term, action: Term) -> str:
        """Return an action as text, with its description in brackets if it has one."""
        words = self.describe(state, action)
        return self.show(action) + (f" ({words})" if words else "")

    def _ground(self, name: str, *given: Term) -> tuple[Term, TermKey]:
        term = self._first(name, given)
        return term, self._key(name, given, term)

    def _key(self, name: str, given: tuple[Term, ...], term: Term) -> TermKey:
        if (key := ground_key(term)) is None:
            what = f"leaves {PARAMETERS[name][-1]} unbound"
            if not isinstance(term, Var):
                what = f"gives {self.show(term)}, which has an unbound variable,"
            remedy = "states, actions and players hold no variables: use an atom such as empty"
            raise self._fault(name, given, what, remedy, has_answer=True)
        return key

    def _first(self, name: str, given: tuple[Term, ...]) -> Term:
        answers = self._answers(name, given)
        if not answers:
            goal = self.show(self._goal(name, given))
            raise self._fault(name, given, "fails", f"`hornbook why` can say why {goal} fails")
        found: Term = answers[0][PARAMETERS[name][-1]]
        return found

    def _answers(
        self, name: str, given: tuple[Term, ...], most: int = 1, goal: str = ""
    ) -> list[dict[str, Any]]:
        answers = []
        try:
            query = self.runtime.query(goal or GOALS[name], dict(zip(PARAMETERS[name], given)))  # noqa: B905
            for answer in query:
                answers.append(answer)
                if len(answers) == most:
                    query.close()
        except Halt:
            raise refused_halt() from None
        except PrologError as error:
            place = "" if error.diagnostic else self._place(name)
            text = f"{place}{error}\nin {_indicator(name)}{self._about(name, given)}"
            if isinstance(error, LimitError):
                raise GameLimitError(text, error.term) from error
            raise GameError(text) from error
        if query.search.undecided:
            raise self._fault(name, given, f"is undecided, {for_want_of(query.search.undecided)}")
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
                source = explain.why(self.runtime, self._goal(name, given)).source
                place = f"{source}: " if source else place
        heading = f"{place}{_indicator(name)} {what}{self._about(name, given)}".removesuffix(",")
        return GameError(f"{heading}\n{remedy}".rstrip())

    def _goal(self, name: str, given: tuple[Term, ...]) -> Term:
        return Compound(name, (*given, *map(Var, PARAMETERS[name][len(given) :])))

    def _about(self, name: str, given: tuple[Term, ...]) -> str:
        if not given:
            return ""
        state, *other = map(self.show, given)
        whose = f" for the {PARAMETERS[name][1].lower()} {other[0]}" if other else ""
        return f"{whose} in the state {state}"

    def _place(self, name: str) -> str:
        clauses = _clauses(self.runtime, name, len(PARAMETERS[name]))
        return f"{clauses[0].source}: " if clauses and clauses[0].source else ""

    def _near(self, name: str) -> str:
        near = near_own_names(self.runtime, "user", (name, len(PARAMETERS[name])))
        others = [
            f"{each}/{arity}" for each, arity in near if each not in PARAMETERS or each == name
        ]
        return f"; the sources have {' and '.join(others)}" if others else ""


def _indicator(name: str) -> str:
    return f"{name}/{len(PARAMETERS[name])}"


def _names_state(doc: Doc) -> bool:
    return doc.parameters[0] in re.findall(r"\w+", doc.sentence)


def apply_settings(runtime: Runtime, changes: GameSettings) -> dict[str, Term]:
    """Leave one setting/2 fact for each setting, and return their values.

    A fact in a later source replaces an earlier one, and `changes` replace both.
    """
    given: dict[str, list[Term]] = {}
    for clause in _clauses(runtime, "setting", 2):
        match clause.term:
            case Compound("setting", (str(name), value)) if ground_key(value):
                given.setdefault(name, []).append(value)
    settings = {name: values[-1] for name, values in given.items()}
    if isinstance(changes, Mapping):
        for word, value in changes.items():
            name = _setting_named(str(word), list(settings))
            settings[name] = runtime.as_term(value)
            if ground_key(settings[name]) is None:
                raise GameError(f"cannot set {name} to a term with a variable")
    elif isinstance(changes, str) or not isinstance(changes, Iterable):
        raise UsageError(f'settings are a mapping such as {{"limit": 3}}, not {changes!r:.60}')
    else:
        for change in changes:
            word, has_value, text = str(change).partition("=")
            name = _setting_named(word.strip(), list(settings))
            text = text if has_value else "true"
            settings[name] = _read_value(runtime, name, text, given[name][0])
    for name, value in settings.items():
        _check_type(runtime, name, value)
        if len(given[name]) > 1 or ground_key(value) != ground_key(given[name][0]):
            retract(runtime, "setting", (name, ...))
            runtime.add(Compound("setting", (name, value)))
    return settings


def _setting_named(word: str, names: list[str]) -> str:
    plain = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode().lower()
    for name in (word, plain.replace("-", "_")):
        if name in names:
            return name
    if not names:
        raise GameError(f"cannot set {word}: the game has no setting/2 facts")
    near = did_you_mean(plain, names, prefix="; ")
    raise GameError(f"cannot set {word}: the game's settings are {', '.join(names)}{near}")


def _read_value(runtime: Runtime, name: str, text: str, default: Term) -> Term:
    if isinstance(default, list) and not text.lstrip().startswith("["):
        text = f"[{text if ',' in text else ','.join(text.split())}]"
    if default in ("true", "false"):
        text = BOOLEAN_WORDS.get(text.lower(), text.lower())
    try:
        value = runtime.read(text).term
    except SourceError as error:
        cause = error.diagnostics[0].message if text.strip() else "no value follows the ="
        raise GameError(f"cannot set {name} to {text!r}: {cause}") from None
    if ground_key(value) is None:
        raise GameError(f"cannot set {name} to {text}: a capital starts a variable, so quote it")
    return value


def _check_type(runtime: Runtime, name: str, value: Term) -> None:
    if not defines(runtime, "setting_type", 2):
        return
    types = [each["Type"] for each in runtime.query("setting_type(Name, Type)", {"Name": name})]
    given = {"Types": types, "Value": value}
    if types and not list(runtime.query("member(_T, Types), is_of_type(_T, Value)", given)):
        wanted = ", or ".join(_describe_type(runtime, each) for each in types)
        raise GameError(f"the setting {name} cannot be {runtime.show(value)}: it is {wanted}")


def _describe_type(runtime: Runtime, kind: Term) -> str:
    match kind:
        case Compound("list", (inner,)):
            return f"a list, each item {_describe_type(runtime, inner)}"
        case Compound("oneof", (list(choices),)):
            return " or ".join(map(runtime.show, choices))
        case Compound("between", (low, high)):
            return f"from {runtime.show(low)} to {runtime.show(high)}"
    return TYPE_NAMES.get(runtime.show(kind), f"of the type {runtime.show(kind)}")

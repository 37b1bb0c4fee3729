"""Making the nodes of explanations, each with the words that the program's comments give it."""

from collections.abc import Mapping, Sequence
from typing import Any

from inference.explain.builtin_sentences import (
    JOINED,
    MOST_NESTED,
    Phrase,
    builtin_phrase,
    is_routine,
    with_bounds,
)
from inference.explain.cuts import Guards
from inference.explain.explanation import NO_VALUES, Because, Explanation, Proof, Unknown
from inference.explain.family_labels import people_of
from inference.explain.graph_sentences import GRAPH_QUESTIONS, count_phrase, graph_phrase
from inference.explain.tallies import GATHERERS, gathered_goal
from inference.explain.wording import Wording, slot_sentence
from inference.kernel.constants.layout import Shape
from inference.program import library
from inference.program.body_walker import NEGATIONS, calls_in
from inference.program.builtin_registry import all_builtins
from inference.program.catalogue import own_doc
from inference.program.origins import LINE_BITS
from inference.runtime.runtime import Runtime
from kb.clauses import key_of, operands, parts, unqualified
from kb.doc_comments import Doc
from kb.templates import fields_of
from kb.terms import Compound, Term, Var
from kb.value_formats import DEFAULT_LOCALE, Formats

NOTHING: tuple[str, tuple[Term, ...]] = "", ()  # the name and arguments of what is no goal
LINE_MASK = (1 << LINE_BITS) - 1


class NodeMaker:
    """Makes the nodes of one explanation, or of many, as long as the rules stay the same.

    A goal comes without its module. A step that `is_unknown` gives an `Unknown`, not a `Proof`.
    """

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._notes = runtime.origins.notes
        files = [each for each in runtime.origins.files if each.is_documented and each.is_current]
        locale, currency = (runtime.flags.get(name) for name in ("locale", "currency"))
        tables = {
            name: _facts(runtime, at, name) for each in files for at, name in each.word_tables
        }
        self.wording = Wording(
            runtime.modules["user"].syntax.operators.copy(),
            False,
            people_of(runtime) or None,
            Formats(str(locale or DEFAULT_LOCALE), str(currency or ""), tables),
            {each.source.label: each.source.bundled for each in files},
            frozenset().union(*(each.reasons for each in files)),
        )
        self.guards = Guards(runtime)
        self._owned: dict[tuple[str, str, int], bool] = {}
        self._docs: dict[tuple[str, str, int], Doc | None] = {}
        self._files: dict[int, tuple[str, str]] = {}  # the label of each, and the kind of its facts

    def clause(
        self,
        module: str,
        goal: Term,
        rank: int,
        origin: int,
        is_fact: bool,
        own: Sequence[Term] | None = None,
        because: Because = (),
        is_unknown: bool = False,
    ) -> Explanation:
        """Return the node for a step that used a clause.

        `own` has the values of its variables in order of appearance, which only `@reason` needs.
        """
        name, arguments = (
            (goal.functor, goal.args) if type(goal) is Compound else parts(goal) or NOTHING
        )
        source, kind = None, "told"
        if origin:
            label, kind = self._files.get(origin >> LINE_BITS) or self._file(origin)
            source = f"{label}:{origin & LINE_MASK}"
        note = self._notes.get(rank)
        template, values, is_working, is_hidden = None, NO_VALUES, False, False
        if note and note.reason and not is_unknown:
            template, values = note.reason, dict(zip(note.names, own or (), strict=False))
        elif doc := self._doc(module, name, len(arguments)):
            is_working, is_hidden = doc.is_working, doc.is_hidden
            if doc.sentence:  # with a keyword, zip takes twice as long
                template, values = doc.sentence, dict(zip(doc.parameters, arguments))  # noqa: B905
        node = Unknown if is_unknown else Proof
        kind = kind if is_fact else "rule"
        if is_working or (note and note.is_working):
            words = template, values, None, True, None, is_hidden
            return node(kind, goal, self.wording, source, because, *words)
        return node(kind, goal, self.wording, source, because, template, values)

    def builtin(
        self,
        module: str,
        goal: Term,
        because: Because = (),
        note: str | None = None,
        is_unknown: bool = False,
    ) -> Explanation:
        """Return the node for a built-in or library predicate, or for a goal of several steps."""
        node = Unknown if is_unknown else Proof
        _, template, values, _ = self.phrase(module, goal)
        is_working = self._is_working_call(module, goal)
        return node(
            "builtin", goal, self.wording, None, because, template, values, note, is_working
        )

    def negation(
        self, module: str, goal: Term, because: Because = (), is_unknown: bool = False
    ) -> Explanation:
        """Return the node that says that a goal has no proof."""
        node = Unknown if is_unknown else Proof
        _, template, values, negative = self.phrase(module, goal)
        is_hidden = self.is_hidden(module, goal)
        is_working = is_hidden or self._is_working_test(module, goal)
        words = template, values, None, is_working, negative, is_hidden
        return node("absent", Compound("\\+", (goal,)), self.wording, None, because, *words)

    def slot(self, goal: Term, origin: Term, because: Because = ()) -> Proof:
        """Return the node for a frame's slot, which says where its value came from."""
        return Proof("builtin", goal, self.wording, None, because, *slot_sentence(goal, origin))

    def count(self, goal: Term, because: Because, note: str | None) -> Proof:
        """Return the node for one count of a ranking."""
        _, template, values, _ = count_phrase(goal)
        return Proof("builtin", goal, self.wording, None, because, template, values, note)

    def told(self, goal: Term, words: str) -> Proof:
        """Return the node for an answer in an interview."""
        return Proof("told", goal, self.wording, None, (), words)

    def cell(self, goal: Term, words: str, source: str | None) -> Unknown:
        """Return the node for a blank cell, which `words` name, and which `goal` has met."""
        return Unknown("unknown", goal, self.wording, source, (), words)

    def documented(self, module: str, goal: Term) -> tuple[str | None, Mapping[str, Any]]:
        """Return the sentence for a goal, if it has one, and the values that fill it in."""
        _, template, values, _ = self.phrase(module, goal)
        return template, values

    def phrase(self, module: str, goal: Term, levels: int = MOST_NESTED) -> Phrase:
        """Return the words of a goal's doc comment, or those of the goals that it is made of."""
        module, goal = unqualified(goal, module)
        name, arguments = parts(goal) or NOTHING
        key = name, len(arguments)
        if doc := self._doc(module, *key):
            values = dict(zip(doc.parameters, arguments, strict=False))
            return Phrase(goal, doc.sentence or None, values, _negative_form(doc, values))
        if self.is_graph_question(module, goal):
            return graph_phrase(goal)
        if not (self.wording.is_documented and levels and isinstance(goal, Compound)):
            return Phrase(goal, None, NO_VALUES)
        if key in JOINED:
            return self._joined(module, goal, levels)
        if key in GATHERERS and not self._is_own(module, *key):
            gathered = self.phrase(module, gathered_goal(goal), levels - 1)
            return Phrase(goal, None, {"Gathered": gathered})
        return Phrase(goal, None, NO_VALUES)

    def is_graph_question(self, module: str, goal: Term) -> bool:
        """Tell whether a goal calls `rules/library/graphs.pl`, and no predicate of the program."""
        key = key_of(goal)
        return key is not None and key in GRAPH_QUESTIONS and not self._is_own(module, *key)

    def has_own_sentence(self, rank: int) -> bool:
        """Tell whether a clause has a `@reason`, which needs the values of its variables."""
        note = self._notes.get(rank)
        return note is not None and note.reason is not None

    def is_worded(self, module: str, goal: Term, rank: int) -> bool:
        """Tell whether a clause's step is a reason with a sentence, and not working."""
        name, arguments = parts(goal) or NOTHING
        doc = self._doc(module, name, len(arguments))
        return self.has_own_sentence(rank) or bool(doc and doc.sentence and not doc.is_working)

    def _joined(self, module: str, goal: Compound, levels: int) -> Phrase:
        """Return the words of a control construct, if each goal in it has some."""
        name, key = goal.functor, (goal.functor, len(goal.args))
        inner = operands(goal, name) if name in (",", ";") else goal.args
        phrases = [self.phrase(module, each, levels - 1) for each in inner]
        phrases = with_bounds(phrases) if name == "," else phrases
        said = {f"G{number}": each for number, each in enumerate(phrases)}
        unworded = [each.goal for each in said.values() if each.template is None]
        if not all(map(builtin_phrase, unworded)):
            return Phrase(goal, None, NO_VALUES)
        if key in NEGATIONS:
            return Phrase(goal, "{G}", {"G": Phrase(goal, None, {"Denied": said["G0"]})})
        opening, link = JOINED[key]
        template = opening + link.join(f"{{{each}}}" for each in said)
        if name == ";" and any(key_of(each) == ("->", 2) for each in inner):
            return Phrase(goal, None, NO_VALUES)  # "or" would not be true to an else branch
        negative = f"it is not true that {template}" if len(unworded) == len(said) else None
        is_nested = name == ";" and levels < MOST_NESTED
        return Phrase(goal, f"either {template}" if is_nested else template, said, negative)

    def is_working(self, module: str, goal: Term) -> bool:
        """Tell whether a goal's predicate is marked `@working` or `@hidden`."""
        name, arguments = parts(goal) or NOTHING
        doc = self._doc(module, name, len(arguments))
        return doc is not None and doc.is_working

    def is_hidden(self, module: str, goal: Term) -> bool:
        """Tell whether a goal's predicate is marked `@hidden`."""
        name, arguments = parts(goal) or NOTHING
        doc = self._doc(module, name, len(arguments))
        return doc is not None and doc.is_hidden

    def _is_working_call(self, module: str, goal: Term) -> bool:
        name, arguments = parts(goal) or NOTHING
        if self._is_own(module, name, len(arguments)):
            return self.is_working(module, goal)
        return (name, len(arguments)) not in GRAPH_QUESTIONS

    def _is_working_test(self, module: str, goal: Term) -> bool:
        """Tell whether a goal that failed asks only routine tests, or the program's working."""
        name, arguments = parts(goal) or NOTHING
        if (name, len(arguments)) not in JOINED:
            is_own = self._is_own(module, name, len(arguments))
            return self.is_working(module, goal) if is_own else is_routine(name, len(arguments))
        calls = calls_in(goal, module, self._runtime.graph.marks)
        tests = (each for each in calls if each.key not in JOINED)
        return all(self._is_working_test(each.module, each.term) for each in tests)

    def _is_own(self, module: str, name: str, arity: int) -> bool:
        """Tell whether a predicate is the program's, and not the library's."""
        key = module, name, arity
        if key not in self._owned:
            is_defined = self._runtime.linker.own(self._runtime.store.record(*key))
            is_bundled = key[1:] in all_builtins() or key[1:] in library.exports()
            self._owned[key] = bool(is_defined) or not (is_bundled or key[1:] in JOINED)
        return self._owned[key]

    def _doc(self, module: str, name: str, arity: int) -> Doc | None:
        key = module, name, arity
        try:
            return self._docs[key]
        except KeyError:
            return self._docs.setdefault(key, own_doc(self._runtime, module, (name, arity)))

    def _file(self, origin: int) -> tuple[str, str]:
        source = self._runtime.origins.source(origin)
        assert source is not None
        kind = "row" if self._runtime.origins.is_row(origin) else "fact"
        return self._files.setdefault(origin >> LINE_BITS, (source.label, kind))


def _facts(runtime: Runtime, module: str, name: str) -> dict[Term, Term]:
    """Return the second argument of a predicate's first fact about each name or integer."""
    store = runtime.store
    table: dict[Term, Term] = {}
    with runtime.lock:
        pred = runtime.linker.own(store.record(module, name, 2))
        for clause in store.clauses(pred) if pred else ():
            if store.shape(clause) < Shape.OPEN and not store.is_uncertain(clause):
                key, value = store.contents(clause)[0]
                if isinstance(key, str | int):
                    table.setdefault(key, value)
    return table


def _negative_form(doc: Doc, values: Mapping[str, Term]) -> str | None:
    """Return the first `@not` that is true of a goal that fails.

    "Person has no debts" denies `debt(ann, _)`, but would say too much of `debt(ann, 500)`.
    """
    if not doc.negatives:
        return None
    given = {name for name, value in values.items() if not isinstance(value, Var)}
    stated = {field.name for field in fields_of(doc.sentence, doc.parameters)}
    needed = given & stated if doc.sentence else given
    for form in doc.negatives:
        if needed <= {field.name for field in fields_of(form, doc.parameters)} <= given:
            return form
    return None

"""Making the nodes of explanations, each with the words that the program's comments give it."""

from collections.abc import Mapping, Sequence

from inference.explain.explanation import NO_VALUES, Because, Explanation, Proof, Unknown
from inference.explain.family_labels import people_of
from inference.explain.wording import Wording, slot_sentence
from inference.program.catalogue import own_doc
from inference.program.origins import LINE_BITS
from inference.runtime.runtime import Runtime
from kb.clauses import parts
from kb.doc_comments import Doc
from kb.templates import fields_of
from kb.terms import Compound, Term, Var

NOTHING: tuple[str, tuple[Term, ...]] = "", ()  # the name and arguments of what is no goal
LINE_MASK = (1 << LINE_BITS) - 1


class NodeMaker:
    """Makes the nodes of one explanation, or of many, as long as the rules stay the same.

    A goal comes without its module. A step that `is_unknown` gives an `Unknown`, not a `Proof`.
    """

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._notes = runtime.origins.notes
        self.wording = Wording(
            runtime.modules["user"].syntax.operators.copy(), people=people_of(runtime) or None
        )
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
        template, values, is_working = None, NO_VALUES, False
        if note and note.reason and not is_unknown:
            template, values = note.reason, dict(zip(note.names, own or (), strict=False))
        elif doc := self._doc(module, name, len(arguments)):
            is_working = doc.is_working
            if doc.sentence:  # with a keyword, zip takes twice as long
                template, values = doc.sentence, dict(zip(doc.parameters, arguments))  # noqa: B905
        node = Unknown if is_unknown else Proof
        kind = kind if is_fact else "rule"
        return node(kind, goal, self.wording, source, because, template, values, None, is_working)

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
        template, values = self.documented(module, goal)
        return node("builtin", goal, self.wording, None, because, template, values, note)

    def negation(
        self, module: str, goal: Term, because: Because = (), is_unknown: bool = False
    ) -> Explanation:
        """Return the node that says that a goal has no proof."""
        node = Unknown if is_unknown else Proof
        return node(
            "absent",
            Compound("\\+", (goal,)),
            self.wording,
            None,
            because,
            *self.documented(module, goal),
            is_working=self.is_working(module, goal),
            negative=self._negative_form(module, goal),
        )

    def slot(self, goal: Term, origin: Term, because: Because = ()) -> Proof:
        """Return the node for a frame's slot, which says where its value came from."""
        return Proof("builtin", goal, self.wording, None, because, *slot_sentence(goal, origin))

    def told(self, goal: Term, words: str) -> Proof:
        """Return the node for an answer in an interview."""
        return Proof("told", goal, self.wording, None, (), words)

    def cell(self, goal: Term, words: str, source: str | None) -> Unknown:
        """Return the node for a blank cell, which `words` name, and which `goal` has met."""
        return Unknown("unknown", goal, self.wording, source, (), words)

    def documented(self, module: str, goal: Term) -> tuple[str | None, Mapping[str, Term]]:
        """Return the sentence of a goal's doc comment, if any, and the values of its parameters."""
        name, arguments = parts(goal) or NOTHING
        doc = self._doc(module, name, len(arguments))
        if doc is None or not (doc.sentence or doc.negatives):
            return None, NO_VALUES
        return doc.sentence or None, dict(zip(doc.parameters, arguments, strict=False))

    def is_working(self, module: str, goal: Term) -> bool:
        """Tell whether a goal's predicate is marked `@working`."""
        name, arguments = parts(goal) or NOTHING
        doc = self._doc(module, name, len(arguments))
        return doc is not None and doc.is_working

    def negative(self, module: str, goal: Term, wording: Wording | None = None) -> str:
        """Return the sentence that says that a goal does not hold."""
        template, values = self.documented(module, goal)
        form = self._negative_form(module, goal)
        return (wording or self.wording).denial(goal, template, values, form)

    def refusal(self, rank: int, own: Sequence[Term], wording: Wording | None = None) -> str | None:
        """Return the `@not` of a clause that failed, if all that it speaks of has a value."""
        note = self._notes.get(rank)
        if note is None or note.negative is None:
            return None
        values = dict(zip(note.names, own, strict=False))
        for field in fields_of(note.negative, note.names):
            if isinstance(values.get(field.name, Var()), Var):
                return None
        return (wording or self.wording).sentence("true", note.negative, values)

    def _negative_form(self, module: str, goal: Term) -> str | None:
        """Return the first `@not` that is true of a goal that fails.

        "Person has no debts" denies `debt(ann, _)`, but would say too much of `debt(ann, 500)`.
        """
        name, arguments = parts(goal) or NOTHING
        doc = self._doc(module, name, len(arguments))
        if doc is None or not doc.negatives:
            return None
        pairs = zip(doc.parameters, arguments, strict=False)
        given = {name for name, value in pairs if not isinstance(value, Var)}
        stated = {field.name for field in fields_of(doc.sentence, doc.parameters)}
        needed = given & stated if doc.sentence else given
        for form in doc.negatives:
            if needed <= {field.name for field in fields_of(form, doc.parameters)} <= given:
                return form
        return None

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

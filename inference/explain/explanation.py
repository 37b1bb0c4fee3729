"""Why a goal holds, or why it does not, as a tree. It can be deep, so nothing here recurses."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, TypeAlias, TypeVar, cast

from inference.explain import views
from inference.explain.json_tree import json_tree
from inference.explain.tallies import result_name, tally
from inference.explain.views.outline import SHOWN_LEVELS, Outline, outline
from inference.explain.wording import SHOWN_DEPTH, Wording
from kb.terms import Compound, Term, variables

NO_VALUES: Mapping[str, Term] = {}
Because: TypeAlias = "tuple[Explanation, ...] | Callable[[], tuple[Explanation, ...]]"


class _OnFirstUse:
    """Gives `because` where a node has only the function that makes it, and keeps the result."""

    def __get__(self, node: "Explanation | None", _: type) -> "tuple[Explanation, ...]":
        if node is None:
            return ()
        own = node.__dict__
        if make := own.get("_make_because"):
            own.setdefault("because", tuple(make()))
            own["_make_because"] = None
        return cast("tuple[Explanation, ...]", own["because"])


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Explanation:
    """A node of a proof or a why-not: a goal, with its reasons in `because`.

    It is true if the goal `holds`. `kind` is `rule`, `fact`, `row`, `told`, `builtin`, `absent`,
    `missing` or `unknown`. `text` is the goal in English: `template`, a sentence from the source,
    filled in with `values`; for a negation, `negative` is the sentence that denies the goal. `note`
    adds a remark. `because` may be given as a function, which is called when it is first read.
    """

    holds: ClassVar[bool | None]
    is_always_shown: ClassVar[bool] = False  # no view takes it for working
    json_extras: ClassVar[tuple[str, ...]] = ()  # the further attributes that `to_json` gives
    kind: str
    goal: Term
    wording: Wording
    source: str | None = None
    because: tuple["Explanation", ...] = cast("Any", _OnFirstUse())
    template: str | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    note: str | None = None
    is_working: bool = field(default=False, kw_only=True)  # of the library, or marked `@working`
    is_hidden: bool = field(default=False, kw_only=True)  # and so is all beneath it
    negative: str | None = field(default=None, kw_only=True)

    def __init__(
        self,
        kind: str,
        goal: Term,
        wording: Wording,
        source: str | None = None,
        because: Because = (),
        template: str | None = None,
        values: Mapping[str, Any] = NO_VALUES,
        note: str | None = None,
        is_working: bool = False,
        negative: str | None = None,
        is_hidden: bool = False,
    ) -> None:
        own = self.__dict__  # a frozen dataclass's own way is several times as slow
        own["kind"], own["goal"], own["wording"], own["source"] = kind, goal, wording, source
        own["template"], own["values"], own["note"] = template, values, note
        own["_make_because" if callable(because) else "because"] = because
        if is_working or negative:
            own["is_working"], own["is_hidden"], own["negative"] = is_working, is_hidden, negative

    def grounds(self) -> tuple["Explanation", ...]:
        """Return what a sentence names when it gives this step as a reason for the one above."""
        return (self,)

    def __getstate__(self) -> dict[str, Any]:
        return {"because": self.because} | self.__dict__

    @property
    def written(self) -> str:
        """The goal as Prolog text."""
        return self.wording.goal(self.goal)

    @property
    def text(self) -> str:
        return self.worded(self.wording)

    def worded(self, wording: Wording) -> str:
        """Return `text` as another wording has it."""
        if self.kind == "absent" and isinstance(self.goal, Compound):
            return wording.denial(self.goal.args[0], self.template, self.values, self.negative)
        if self.template is None and "Gathered" in self.values:
            steps = [each.goal for each in self.because]
            return wording.sentence(*tally(self.goal, self.values["Gathered"], steps)[:3])
        return wording.sentence(self.goal, self.template, self.values)

    def noted(self, wording: Wording) -> str | None:
        """Return `note` as another wording has it."""
        return self.note

    def __bool__(self) -> bool:
        return bool(self.holds)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.written}>"

    def __str__(self) -> str:
        return outline(self).text

    def outline(
        self,
        depth: int | None = SHOWN_LEVELS,
        first_mark: int | None = None,
        *,
        steps: bool = False,
    ) -> "Outline[Explanation]":
        """Return the `text` of `depth` levels, or of all for None, and the nodes that are `folded`.

        Those are numbered in the text if `first_mark` says where to start counting. This and the
        other views show the steps that are reasons, or with `steps` every step.
        """
        root: Explanation = self
        return outline(root, depth, first_mark, steps)

    def to_text(self, *, steps: bool = False) -> str:
        """Return the tree as `str` does, but with no part of a proof folded."""
        return outline(self, None if self.holds else SHOWN_LEVELS, None, steps).text

    def nodes(self) -> Iterator["Explanation"]:
        """Yield this and each node below it once, depth first."""
        seen = set()
        pending = [self]
        while pending:
            node = pending.pop()
            if node not in seen:
                seen.add(node)
                yield node
                pending += reversed(node.because)

    def to_dot(self, depth: int | None = SHOWN_LEVELS, *, steps: bool = False) -> str:
        """Return a picture in Graphviz's language, of `depth` levels, or of all for None."""
        return views.explanation_graph(self, depth, steps).to_dot()

    def to_picture(
        self,
        form: str,
        depth: int | None = SHOWN_LEVELS,
        seconds: float | None = None,
        *,
        steps: bool = False,
    ) -> bytes:
        """Return that picture as `svg`, `png` or `pdf`, which Graphviz has `seconds` to lay out."""
        remedy = "use a smaller --depth, or --format html"
        return views.render(views.explanation_graph(self, depth, steps), form, seconds, remedy)

    def to_html(self, depth: int | None = SHOWN_LEVELS, *, steps: bool = False) -> str:
        """Return a page that needs no other file, with `depth` levels open at first."""
        return views.explanation_page(self, self.wording.goal(self.goal, SHOWN_DEPTH), depth, steps)

    def _repr_html_(self) -> str:
        return views.notebook_html(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def to_json(self) -> dict[str, Any]:
        return json_tree(self)


class Proof(Explanation):
    """Why a goal holds."""

    holds = True


class Unknown(Explanation):
    """Why it is not known whether a goal holds: it rests on blank cells, of the kind `unknown`."""

    holds = None

    def worded(self, wording: Wording) -> str:
        if self.kind == "unknown":
            return super().worded(wording)
        if self.template is None and "Gathered" in self.values:
            return f"{result_name(self.goal) or 'the list of cases'} is not known"
        if "Sought" in self.values and (self.kind == "builtin" or not variables(self.goal)):
            return f"{wording.value(self.values['Sought'])} is not known"
        is_negation = self.kind == "absent" and isinstance(self.goal, Compound)
        goal = cast("Compound", self.goal).args[0] if is_negation else self.goal
        return wording.doubt(goal, self.template, self.values)


class Assumed(Unknown):
    """A test that holds of a value, such as a count, which is only one of those that may be."""

    def worded(self, wording: Wording) -> str:
        return f"assuming values for the blanks, {Explanation.worded(self, wording)}"


@dataclass(frozen=True, eq=False, repr=False)
class WhyNot(Explanation):
    """Why a goal cannot be proved. Below it stand conditions, which held or failed.

    Its text is `verdict`, unless `says` makes it, which lets a view shorten the names in it; `adds`
    does the same for `note`. The root says its reason and an alternative what it needs, and their
    `verdict` is the bare denial, which `denies` makes.
    """

    holds = False
    verdict: str = ""
    says: Callable[[Wording], str] | None = field(default=None, kw_only=True)
    denies: Callable[[Wording], str] | None = field(default=None, kw_only=True)
    adds: Callable[[Wording], str] | None = field(default=None, kw_only=True)

    def __getstate__(self) -> dict[str, Any]:
        makers = dict.fromkeys(("says", "denies", "adds"))
        return super().__getstate__() | {"verdict": self.text} | makers

    def worded(self, wording: Wording) -> str:
        return self.says(wording) if self.says else self.verdict

    def noted(self, wording: Wording) -> str | None:
        return self.adds(wording) if self.adds else self.note

    @property
    def missing(self) -> list[Term]:
        """The facts whose absence stands in the way. A variable stands for any value."""
        return list(
            {node.written: node.goal for node in self.nodes() if node.kind == "missing"}.values()
        )


Kind = TypeVar("Kind", bound=Explanation)


def recast(node: Explanation, kind: type[Kind], **changes: Any) -> Kind:
    """Return a copy of a node as one of another class, perhaps with some other fields."""
    return kind(**{each.name: getattr(node, each.name) for each in fields(Explanation)} | changes)

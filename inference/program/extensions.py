"""How features attach themselves to a program that does not know them.

A feature keeps its state in an `Extension`, which is made on first use, and adds its functions to
the program's `Hooks`. `inference/feature_registration.py` sets the hooks that every engine starts
with.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self

from inference.program.origins import ReadSentence
from kb.clauses import Key
from kb.terms import Term, Var


class Extensible(Protocol):
    """Anything that holds extensions by their class, as a `Program` does."""

    extensions: dict[type, Any]


class Extension:
    """The state that a feature keeps for one engine. Its constructor gets the runtime."""

    def __init__(self, runtime: Any) -> None:
        pass

    @classmethod
    def of(cls, runtime: Extensible) -> Self:
        """Return the engine's instance, making it if there is none yet."""
        found: Self | None = runtime.extensions.get(cls)
        if found is None:
            found = runtime.extensions[cls] = cls(runtime)
        return found

    @classmethod
    def find(cls, runtime: Extensible) -> Self | None:
        """Return the engine's instance, or None if the program has not used the feature."""
        found: Self | None = runtime.extensions.get(cls)
        return found


class IndirectRule(NamedTuple):
    """A rule that concludes `head`, but is stored as a clause of another predicate, its `holder`.

    It is a forward rule, which has run before its conclusion is called, or a rule with a certainty
    `factor`, which runs when its conclusion is called.
    """

    module: str
    head: Term
    body: Term
    holder: int
    origin: int
    factor: Term | None = None

    @property
    def is_forward(self) -> bool:
        return self.factor is None


class RuleForm(Protocol):
    """A way to write indirect rules, which a module gets by importing `library`."""

    library: str
    is_forward: bool

    def is_holder(self, pred: int) -> bool:
        """Tell whether a predicate's clauses are rules of this form."""

    def take_apart(self, head: Term, body: Term, module: str) -> tuple[list[Term], Term]:
        """Return the conclusions of a stored rule, and all its goals joined into one body."""

    def rules_for(self, pred: int) -> Iterable[IndirectRule]:
        """Return the rules of this form that conclude a predicate."""


class Hooks:
    """The callbacks that features register with the core. They run in the order of adding."""

    def __init__(self) -> None:
        self.rule_forms: list[RuleForm] = []

        # While sources load
        self.directives: dict[Key, Callable[..., None]] = {}  # get the module and the arguments
        self.exact_directives: dict[str, Callable[[Term], bool]] = {}  # by name: is it exact?
        self.library_imported: list[Callable[[str, str], None]] = []  # get it, and the importer
        self.table_added: list[Callable[[int, Sequence[str]], None]] = []  # a DataFrame has names
        self.sources_read: list[
            Callable[[list[ReadSentence], bool], None]
        ] = []  # and if that is all

        # When clauses are added from a source or from Python. They may refuse them.
        self.before_clause: list[Callable[[Term, str, int], None]] = []  # its module and origin
        self.before_rows: list[Callable[[int, Sequence[Sequence[Term]]], None]] = []
        self.after_change: list[Callable[[], None]] = []

        # Before a question. They may refuse it.
        self.check_program: list[Callable[[], None]] = []  # once after each change of the rules
        self.check_question: list[Callable[[Term, str, Mapping[Var, Term]], None]] = []

        # While a query runs
        self.reports_its_end: Callable[[int], bool] | None = None  # of a clause being compiled
        self.start_bottom_up: Callable[[], Any]  # makes `Database.bottom_up`
        self.settle: list[Callable[[], None]] = []  # derived facts may be out of date
        self.unsettled_call: list[Callable[[int], None]] = []  # a predicate is read meanwhile
        self.python_call: Callable[[object, Callable[[], Any]], Any] | None = None  # may skip it
        self.unknown_predicate: list[Callable[[Key], str | None]] = []  # gives its likely cause

        self.close: list[Callable[[], None]] = []  # when the engine is closed

    def form_of(self, pred: int) -> RuleForm | None:
        """Return the form of the indirect rules that a predicate holds, if it holds any."""
        for form in self.rule_forms:
            if form.is_holder(pred):
                return form
        return None

    def indirect_rules(self, pred: int) -> list[IndirectRule]:
        """Return the indirect rules that conclude a predicate."""
        return [rule for form in self.rule_forms for rule in form.rules_for(pred)]

    def forward_rules(self, pred: int) -> list[IndirectRule]:
        return [
            rule for form in self.rule_forms if form.is_forward for rule in form.rules_for(pred)
        ]

    def factor_rules(self, pred: int) -> list[IndirectRule]:
        forms = (form for form in self.rule_forms if not form.is_forward)
        return [rule for form in forms for rule in form.rules_for(pred)]

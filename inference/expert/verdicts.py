"""Judge a goal once for each answer to another goal, and give each verdict its reasons."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from inference.errors import Halt, PrologError, refused_halt
from inference.explain.explanation import Explanation
from inference.explain.find_explanation import explain_undecided, proof_of
from inference.explain.proofs import ProofBuilder
from inference.explain.substitution import Substitution
from inference.explain.views.reasons import Reasons
from inference.explain.why_not.diagnosis import Diagnoser
from inference.explain.why_not.tree import tree_of
from inference.explain.why_not.words import spoken
from inference.program.python_values import as_term, has_decimal, plain_value
from inference.runtime.answer_iteration import distinct_answers
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import query_clock
from kb.clauses import conjunction
from kb.data_values import UnknownCell, to_json
from kb.errors import HornbookError, UsageError
from kb.json_text import json_line
from kb.support import deferred
from kb.support.english import printable
from kb.terms import Compound, Term, Var, substituted
from kb.writer import write_term

Word = Literal["yes", "no", "undecided", "error"]
MOST_CELLS = 5  # that one verdict names
INFERENCES_A_ROW = 10  # added to a why-not's budget, for a condition that goes through all rows


@dataclass(frozen=True)
class Verdict:
    """The outcome of a goal for one row, with its reasons. It is true if the `verdict` is `yes`.

    `terms` has the values of the variables that have one. `why` is the whole explanation, where
    there is one, and `error` what stopped the goal.
    """

    terms: Mapping[str, Term]
    verdict: Word
    reasons: list[str]
    why: Explanation | None = None
    error: Exception | None = None

    def __bool__(self) -> bool:
        return self.verdict == "yes"

    @property
    def bindings(self) -> dict[str, Any]:
        """The variables' values, as `Engine.ask` gives them."""
        return {name: plain_value(term) for name, term in self.terms.items()}

    def __str__(self) -> str:
        return self.to_text(partial(write_term, quoted=True, spacing=True, priority=699))

    def to_text(self, show: Callable[[Term], str]) -> str:
        """Return the values, the verdict and a line for each reason. `show` writes a value."""
        who = ", ".join(f"{name} = {show(term)}" for name, term in self.terms.items())
        reasons = "".join(f"\n  {printable(reason)}" for reason in self.reasons)
        return f"{who}{': ' * bool(who)}{self.verdict}{reasons}"

    def to_json(self) -> dict[str, Any]:
        """Return what `json.loads` makes of `to_json_text`, so an exact decimal is a float."""
        return self._json(
            {n: deferred.json.loads(json_line(to_json(v))) for n, v in self.terms.items()}
        )

    def to_json_text(self) -> str:
        """Return the line that `why --each --format json` gives, with every figure of a decimal."""
        return json_line(self._json({name: to_json(term) for name, term in self.terms.items()}))

    def _json(self, bindings: dict[str, Any]) -> dict[str, Any]:
        return {
            "bindings": bindings,
            "verdict": self.verdict,
            "holds": {"yes": True, "no": False}.get(self.verdict),
            "reasons": self.reasons,
            "why": None if self.why is None else self.why.to_json(),
        }


class Verdicts:
    """The verdicts on `goal` for the distinct answers to `each`. The two share variables by name.

    All those answers are found at once, and each verdict when it is asked for. The engine's limits
    hold for each by itself. With `every`, the reasons are all the conditions that fail.
    With `explain`, each verdict has its `why`, which takes nearly twice as long. `bindings`
    gives values to variables of either goal.
    """

    def __init__(
        self,
        runtime: Runtime,
        goal: str,
        each: str,
        *,
        bindings: Mapping[str, Any] | None = None,
        every: bool = False,
        explain: bool = False,
        module: str = "user",
    ) -> None:
        for text in (goal, each):
            if not isinstance(text, str):
                raise UsageError(f"a goal for verdicts is given as text, not {text!r:.60}")
        self._runtime = runtime
        self._module, self._every, self._explains = module, every, explain
        try:
            with runtime.lock:
                self._find_rows(goal, each, bindings or {})
        except Halt:
            raise refused_halt() from None

    def _find_rows(self, goal: str, each: str, bindings: Mapping[str, Any]) -> None:
        runtime, module, read = self._runtime, self._module, self._runtime.decimals.read
        terms = [read(text, module).term for text in (goal, each)]
        is_exact = runtime.decimals.is_about(terms) or has_decimal([*bindings.values()])
        self._exactly = partial(runtime.decimals.exactly, is_exact)
        with self._exactly():
            judged, listing = read(goal, module), read(each, module)
            named, equations = dict(listing.variables), list[Term]()
            for name, value in bindings.items():
                if name not in named and name not in judged.variables:
                    raise UsageError(f"neither {goal} nor {each} has a variable {name}")
                given = named.setdefault(name, Var(name)), as_term(value, runtime.db.is_exact)
                equations.append(Compound("=", given))
            listing = listing._replace(
                term=conjunction([*equations, listing.term]), variables=named
            )
        self._goal, self._variables = judged.term, judged.variables
        for check in runtime.hooks.check_question:
            shared = {
                old: judged.variables.get(name, old) for name, old in listing.variables.items()
            }
            both = Compound(",", (substituted(listing.term, shared), judged.term))
            check(both, module, {})
        listed = {
            name: variable
            for name, variable in listing.variables.items()
            if not name.startswith("_") or name in self._variables
        }
        if listed.keys().isdisjoint(self._variables):
            raise UsageError(
                f"{goal} and {each} share no variable, so every verdict would be the same; "
                "name one in both, as in eligible(A) and applicant(A)"
            )
        self._listed = tuple(listed)
        self._results = [name for name in self._variables if name not in listed and name[0] != "_"]
        self.names = (*listed, *self._results)
        wanted = list(listed.values())
        with self._exactly():
            search = runtime.search(listing.term, module, wanted, runtime.limits, {})
            self._rows = distinct_answers(search, lambda row: None)
            self._renew()
            self._undecided = [
                Verdict(each.named(self._listed).bindings, "undecided", _wanting(each.cells))
                for each in search.undecided
            ]

    def __len__(self) -> int:
        return len(self._rows) + len(self._undecided)

    def __getitem__(self, place: int) -> Verdict:
        """Judge one row. Nothing is remembered, so asking again runs the goal again."""
        if not isinstance(place, int):
            raise UsageError(f"a verdict is picked by its place, from 0, not by {place!r:.60}")
        if not -len(self) <= place < len(self):
            raise IndexError(f"there are only {len(self):,} verdicts")
        place %= len(self)
        if place >= len(self._rows):
            return self._undecided[place - len(self._rows)]
        with self._runtime.lock, self._exactly():
            return self._judge(dict(zip(self._listed, self._rows[place], strict=True)))

    def __iter__(self) -> Iterator[Verdict]:
        return (self[place] for place in range(len(self)))

    def values(self, name: str) -> Iterator[Term]:
        """Yield the values of a variable that are known before any goal is judged."""
        if name in self._listed:
            place = self._listed.index(name)
            yield from (row[place] for row in self._rows)
            yield from (each.terms[name] for each in self._undecided if name in each.terms)

    def _renew(self) -> None:
        """Rebuild what is cached about the rules, since a goal may have changed them."""
        self._revision = self._runtime.graph.revision, len(self._runtime.origins.files)
        self._diagnoser = Diagnoser(self._runtime, self._every)

    def _judge(self, row: dict[str, Term]) -> Verdict:
        if self._revision != (self._runtime.graph.revision, len(self._runtime.origins.files)):
            self._renew()
        bindings: dict[str, Term] = {n: v for n, v in row.items() if not isinstance(v, Var)}
        shared = {self._variables[name]: row[name] for name in row if name in self._variables}
        try:
            goal = Substitution(shared).apply(self._goal)
            return self._explain(goal, list(shared.values()), bindings)
        except Halt:
            return Verdict(bindings, "error", [str(refused_halt())], error=refused_halt())
        except OSError:
            raise  # the program's output is gone, for every row
        except Exception as error:
            return Verdict(bindings, "error", [_one_line_message(error)], error=error)

    def _explain(self, goal: Term, row: list[Term], bindings: dict[str, Term]) -> Verdict:
        """Run the goal once, with its effects, adding to `bindings` what its first answer gives."""
        started, diagnoser = query_clock(self._runtime), self._diagnoser
        runtime = self._runtime
        first = Compound("once", (Compound(":", (self._module, goal)),))
        wanted = [self._variables[name] for name in self._results]
        search = runtime.search(first, "system", wanted, runtime.limits, {})
        search.record()
        try:
            found = search.next()
        finally:
            search.close()
        builder = ProofBuilder(runtime, diagnoser.search.nodes)
        why: Explanation | None = None
        if search.undecided:
            cells = dict.fromkeys(cell for each in search.undecided for cell in each.cells)
            why = explain_undecided(builder, search.undecided) if self._explains else None
            return Verdict(bindings, "undecided", _wanting(cells), why)
        if found is None:
            diagnoser.search.begin(
                search.inferences + INFERENCES_A_ROW * len(self._rows), row, started
            )
            failure = diagnoser.failure(self._module, goal, self._goal)
            wording = diagnoser.search.wording
            reasons = (spoken(each, wording) for each in diagnoser.reasoner.reasons(failure))
            why = tree_of(diagnoser, failure) if self._explains else None
            return Verdict(bindings, "no", [*dict.fromkeys(reasons)], why)
        results = zip(self._results, found, strict=True)
        bindings.update(each for each in results if not isinstance(each[1], Var))
        why = proof_of(builder, search)
        steps = Reasons(why, False, None).below(why) or (why,)
        reasons = (each.text for each in steps)
        return Verdict(bindings, "yes", [*dict.fromkeys(reasons)], why if self._explains else None)


def _wanting(cells: Iterable[UnknownCell]) -> list[str]:
    """Return a sentence for each cell that would help to settle a verdict, or the first few."""
    found = [f"the {x} is blank, at {x.source}" if x.source else f"the {x} is blank" for x in cells]
    if len(found) > MOST_CELLS + 1:
        found[MOST_CELLS:] = [f"{len(found) - MOST_CELLS:,} more cells are blank"]
    return found


def _one_line_message(error: Exception) -> str:
    if not isinstance(error, HornbookError):
        return f"{type(error).__name__}: {error}"
    line = str(error).partition("\n")[0]
    remedy = error.remedy if isinstance(error, PrologError) else ""
    return f"{line}; {remedy}" if remedy not in line else line

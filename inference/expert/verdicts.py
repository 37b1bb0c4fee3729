"""Judge a goal once for each answer to another goal, and give each verdict its reasons."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from inference.errors import Halt, PrologError, refused_halt
from inference.explain.cases import explain_undecided, proof_of
from inference.explain.explanation import Explanation
from inference.explain.proofs import ProofBuilder
from inference.explain.sentence_plans import SentencePlans
from inference.explain.substitution import Substitution
from inference.explain.views.reasons import Reasons
from inference.explain.why_not.diagnosis import Diagnoser
from inference.explain.why_not.tree import tree_of
from inference.explain.why_not.words import spoken
from inference.program.python_values import as_term, has_decimal, plain_value
from inference.runtime.distinct_answers import Row, distinct_answers
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import query_clock
from inference.runtime.search import Search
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


@dataclass(frozen=True, init=False)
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

    def __init__(
        self,
        terms: Mapping[str, Term],
        verdict: Word,
        reasons: list[str],
        why: Explanation | None = None,
        error: Exception | None = None,
    ) -> None:
        # A frozen dataclass's own way is several times as slow.
        self.__dict__.update(terms=terms, verdict=verdict, reasons=reasons, why=why, error=error)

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
        who = ", ".join([f"{name} = {show(term)}" for name, term in self.terms.items()])
        first = f"{who}: {self.verdict}" if who else self.verdict
        is_plain = all(map(str.isprintable, self.reasons))
        return "\n  ".join([first, *(self.reasons if is_plain else map(printable, self.reasons))])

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
    With `explain`, each verdict has its `why`, which takes many times as long. `bindings`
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
        self._is_exact, self._exactly = is_exact, partial(runtime.decimals.exactly, is_exact)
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
        self._shared = [self._variables.get(name) or Var() for name in listed]
        self._wanted = [self._variables[name] for name in self._results]
        self._first = Compound("once", (Compound(":", (module, self._goal)),))
        wanted = list(listed.values())
        with self._exactly():
            search = runtime.search(listing.term, module, wanted, runtime.limits, {})
            self._rows = list(distinct_answers(search, len(wanted)))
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
        if not 0 <= place < len(self._rows):
            if not -len(self) <= place < len(self):
                raise IndexError(f"there are only {len(self):,} verdicts")
            place %= len(self)
            if place >= len(self._rows):
                return self._undecided[place - len(self._rows)]
        with self._runtime.lock:
            if not self._is_exact or self._runtime.db.is_exact:
                return self._judge(self._rows[place])
            with self._exactly():
                return self._judge(self._rows[place])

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
        search = self._diagnoser.search
        self._plans = SentencePlans(self._runtime, search.nodes)
        keys = [each for each in self._shared if each in self._variables.values()]
        self._keys, self._packing = keys, search.packing(self._module, self._goal, keys)

    def _judge(self, row: Row) -> Verdict:
        """Run the goal once, with its effects, and find the reasons for what came of it."""
        runtime = self._runtime
        if self._revision != (runtime.graph.revision, len(runtime.origins.files)):
            self._renew()
        # With a keyword, zip takes twice as long.
        terms = {n: v for n, v in zip(self._listed, row) if type(v) is not Var}  # noqa: B905
        given = dict(zip(self._shared, row))  # noqa: B905
        started = None if runtime.limits.seconds is None else query_clock(runtime)
        try:
            search = runtime.search(self._first, "system", self._wanted, runtime.limits, given)
            search.record()
            try:
                found = search.next()
            finally:
                search.close()
            if undecided := search.undecided:
                cells = dict.fromkeys(cell for each in undecided for cell in each.cells)
                why = explain_undecided(self._builder(), undecided) if self._explains else None
                return Verdict(terms, "undecided", _wanting(cells), why)
            if found is None:
                spent = search.inferences + INFERENCES_A_ROW * len(self._rows)
                self._diagnoser.search.begin(spent, [given[each] for each in self._keys], started)
                return Verdict(terms, "no", *self._refusal(given))
            if found:
                results = zip(self._results, found, strict=True)
                terms.update(each for each in results if not isinstance(each[1], Var))
            return Verdict(terms, "yes", *self._approval(search))
        except Halt:
            return Verdict(terms, "error", [str(refused_halt())], error=refused_halt())
        except OSError:
            raise  # the program's output is gone, for every row
        except Exception as error:
            return Verdict(terms, "error", [_one_line_message(error)], error=error)

    def _builder(self) -> ProofBuilder:
        return ProofBuilder(self._runtime, self._diagnoser.search.nodes)

    def _approval(self, search: Search) -> tuple[list[str], Explanation | None]:
        """Return the reasons beneath the proof that a search has recorded, and that if wanted."""
        is_planned = not self._explains and search.cases is None
        if is_planned and (reasons := self._plans.for_proof(search.log)):
            return reasons, None
        proof = proof_of(self._builder(), search)
        steps = Reasons(proof, False, None).below(proof) or (proof,)
        if is_planned:
            self._plans.learn_proof(search.log, [each.worded for each in steps])
        return [*dict.fromkeys(each.text for each in steps)], proof if self._explains else None

    def _refusal(self, given: dict[Var, Term]) -> tuple[list[str], Explanation | None]:
        """Return the reasons why the goal has failed for a row, and its why-not if wanted."""
        diagnoser = self._diagnoser
        log = None if self._explains else diagnoser.search.packed(self._packing, given)
        if log is not None and (reasons := self._plans.for_why_not(log)):
            return reasons, None
        failure = diagnoser.failure(self._module, Substitution(given).apply(self._goal), self._goal)
        wording, reasoner = diagnoser.search.wording, diagnoser.reasoner
        reasons = [*dict.fromkeys(spoken(each, wording) for each in reasoner.reasons(failure))]
        if log is not None and diagnoser.search.is_general:
            self._plans.learn_why_not(log, partial(reasoner.reasons_at, failure))
        return reasons, tree_of(diagnoser, failure) if self._explains else None


def _wanting(cells: Iterable[UnknownCell]) -> list[str]:
    """Return a sentence for each cell that would help to settle a verdict, or the first few."""
    found = [f"{x.in_words} is blank" + (f", at {x.source}" if x.source else "") for x in cells]
    if len(found) > MOST_CELLS + 1:
        found[MOST_CELLS:] = [f"{len(found) - MOST_CELLS:,} more cells are blank"]
    return found


def _one_line_message(error: Exception) -> str:
    if not isinstance(error, HornbookError):
        return f"{type(error).__name__}: {error}"
    line = str(error).partition("\n")[0]
    remedy = error.remedy if isinstance(error, PrologError) else ""
    return f"{line}; {remedy}" if remedy not in line else line

"""Translate a goal for pyDatalog, or tell the user which clause is not Datalog, and why."""

from collections import deque
from collections.abc import Sequence
from textwrap import indent

from inference.datalog.clauses import spelled
from inference.datalog.datalog_program import GOAL, Columns, DatalogProgram, Refusal, Site
from inference.datalog.strata import UnstratifiedError
from inference.datalog.translation import Callers, Translation, UnknownPredicate, route
from inference.error_messages import predicate_name
from inference.errors import existence_error
from inference.kernel.constants.layout import Clause, Pred
from inference.program.catalogue import named_term
from inference.runtime.error_locations import reread
from inference.runtime.prepared_goals import PreparedGoal
from inference.runtime.runtime import Runtime
from inference.runtime.unknown_predicates import remedy_for
from kb.clauses import head_and_body, key_of
from kb.diagnostics import Diagnostic
from kb.errors import HornbookError
from kb.reader import diagnose
from kb.terms import Compound, Term

SHOWN_LINES, SHOWN_COLUMNS = 20, 200  # of a clause in a message


class NotDatalogError(HornbookError):
    """A goal reaches a clause that pyDatalog cannot be given."""


class _GoalTranslation(Translation):
    """A translation whose refusals name variables as they were written."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime, is_extended=False)
        self._runtime = runtime

    def clause_terms(self, clause: int) -> tuple[Term, Term]:
        return head_and_body(named_term(self._runtime, clause))

    def resolve(self, module: str, site: Site, given: Columns) -> int:
        try:
            relation = super().resolve(module, site, given)
        except UnknownPredicate as unknown:
            return self._lack(unknown.record, site)
        if relation and self._store.get(relation, Pred.UNCERTAIN_FACTS):
            remedy = "use the native engine, or list the blank columns in optional([...])"
            name = chain(self._runtime, [relation])
            raise Refusal(site, f"{name} has facts with unknown values", remedy)
        return relation

    def _lack(self, record: int, site: Site) -> int:
        """Report an unknown predicate as a run would, or return an empty relation for it."""
        if self._runtime.modules.unknown(self._store.module(record)) == "fail":
            empty = self.program.new_relation()
            self.program.rules[empty] = []
            return empty
        error = existence_error("procedure", self._store.indicator(record))
        error.remedy = remedy_for(self._runtime, error.term)
        error.diagnostic = point_at(self._runtime, site, error.message, error.remedy)
        raise error


def translate_goal(runtime: Runtime, question: PreparedGoal) -> DatalogProgram:
    """Return the program whose relation GOAL holds the answers. Raises NotDatalogError."""
    translation = _GoalTranslation(runtime)
    head = Compound("goal", tuple(question.wanted.values()))
    try:
        translation.add_goal(head, question.goal, question.module)
    except Refusal as refusal:
        if isinstance(refusal, UnstratifiedError):
            back = _path(translation.program, refusal.callee, refusal.relation)
            refusal.reason += f": {chain(runtime, [refusal.relation, *back])}"
        raise explained(runtime, refusal, translation.culprits[1:]) from None
    return translation.program


def _path(program: DatalogProgram, start: int, end: int) -> list[int]:
    callers: Callers = {}
    pending = deque([start])
    while (relation := pending.popleft()) != end:
        for callee in program.callees(relation):
            if callee not in callers:
                callers[callee] = relation
                pending.append(callee)
    return route(callers, start, end)


def point_at(runtime: Runtime, site: Site, message: str, remedy: str) -> Diagnostic | None:
    """Return a message with its caret on a goal, if the clause can be read from its source."""
    written = reread(runtime, site.clause)
    if written is None:
        return None
    key, text = key_of(site.goal), spelled(site.goal)

    def is_culprit(part: Term) -> bool:
        return key_of(part) == key and spelled(part) == text

    return diagnose(*written, is_culprit, message, remedy=remedy)


def chain(runtime: Runtime, preds: Sequence[int]) -> str:
    return " -> ".join(predicate_name(runtime.store.indicator(pred)) for pred in preds)


def _clause_text(runtime: Runtime, clause: int) -> str:
    written = reread(runtime, clause)
    if written is None:
        return f"{spelled(named_term(runtime, clause))}."
    source, sentence = written
    lines = source.text[sentence.start : sentence.end].expandtabs(4).splitlines()
    lines[SHOWN_LINES:] = ["..."] if lines[SHOWN_LINES:] else []
    return "\n".join("".join(filter(str.isprintable, line[:SHOWN_COLUMNS])) for line in lines)


def explained(runtime: Runtime, refusal: Refusal, preds: Sequence[int]) -> NotDatalogError:
    """Return the error for a refusal. `preds` lead from the goal to the clause."""
    site, store = refusal.site, runtime.store
    message = f"{chain(runtime, preds[-1:]) or 'the goal'} is not Datalog: {refusal.reason}"
    lines = [f"{message}; {refusal.remedy}" if refusal.remedy else message]
    if site.clause != GOAL:
        diagnostic = point_at(runtime, site, message, refusal.remedy)
        if diagnostic:
            lines = [str(diagnostic)]
        elif place := runtime.origins.cite(store.get(site.clause, Clause.ORIGIN)):
            lines = [f"{place}: {lines[0]}"]
        text = _clause_text(runtime, site.clause)
        if not (diagnostic and text in lines[0]):
            lines += ["The clause is:", indent(text, "    ")]
    if len(preds) > 1:
        lines.append(f"The goal reaches it through {chain(runtime, preds)}.")
    lines.append("The native engine is not limited to Datalog.")
    return NotDatalogError("\n".join(lines))

"""All that a goal reaches, as a stratified Datalog program."""

from collections import deque
from typing import TYPE_CHECKING

from inference.datalog.meter import Meter
from inference.datalog.refusals import Refusal, chain, explained, point_at
from inference.datalog.rules import GOAL, Call, Negation, Program, Rule, Site, calls
from inference.datalog.translation import Translation
from inference.errors import existence_error
from inference.kernel.constants.layout import Route, Shape
from inference.program.catalogue import named_term
from inference.runtime.blame import remedy_for
from inference.runtime.questions import Question
from kb.clauses import head_and_body, key_of
from kb.terms import Compound, Var

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

Callers = dict[int, int]  # of each relation, the one through which it was first reached


def gather(runtime: "Runtime", question: Question, meter: Meter) -> Program:
    """Return the program whose relation GOAL holds the answers. Raises NotDatalogError."""
    return _Gathering(runtime, meter).run(question)


class _Gathering:
    def __init__(self, runtime: "Runtime", meter: Meter) -> None:
        self._runtime = runtime
        self._store = runtime.store
        self._meter = meter
        self._program = Program()
        self._callers: Callers = {}
        self._pending: deque[int] = deque()
        self._current = GOAL

    def run(self, question: Question) -> Program:
        head = Compound("goal", tuple(question.wanted.values()))
        try:
            self._program.rules[GOAL] = self._translation(GOAL).rules(
                GOAL, head, question.goal, question.module
            )
            while self._pending:
                self._current = self._pending.popleft()
                self._read(self._current)
            for stratum in self._program.strata(GOAL):
                self._check_negations(stratum)
        except Refusal as refusal:
            route = _route(self._callers, GOAL, self._current)[1:]
            raise explained(self._runtime, refusal, route) from None
        return self._program

    def _translation(self, clause: int) -> Translation:
        return Translation(clause, self._program.constants, self._resolve)

    def _read(self, pred: int) -> None:
        store, program = self._store, self._program
        rows = []
        for clause in store.clauses(pred):
            self._meter.tick()
            if store.shape(clause) <= Shape.GROUND:
                rows.append(tuple(map(program.constants.number, store.contents(clause)[0])))
                continue
            head, body = head_and_body(named_term(self._runtime, clause))
            for rule in self._translation(clause).rules(pred, head, body, store.module(pred)):
                program.add(rule)
        if pred not in program.rules:
            program.facts[pred] = rows
        elif rows:
            stated, columns = program.new_relation(), tuple(Var() for _ in rows[0])
            program.facts[stated] = rows
            program.add(Rule(Call(pred, columns), (Call(stated, columns),)))

    def _resolve(self, module: str, site: Site) -> int:
        runtime, store = self._runtime, self._store
        self._meter.tick()
        key = key_of(site.goal)
        assert key is not None
        record = store.record(module, *key)
        pred = runtime.linker.own(record)
        if not pred:
            return (
                0 if key == ("\\+", 1) or runtime.linker.find(record) else self._lack(record, site)
            )
        name = chain(runtime, [pred])
        if store.routed(pred, Route.BUILTIN):
            raise Refusal(site, f"{name} is a Python function")
        if runtime.hooks.factor_rules(pred):
            raise Refusal(site, f"{name} has certainty factors")
        if runtime.linker.table_modes.get(pred):
            raise Refusal(
                site, f"{name} is tabled with a mode, so it keeps only some of its answers"
            )
        if pred in runtime.linker.metas:
            raise Refusal(site, f"{name} is a meta-predicate")
        if pred not in self._callers:
            self._callers[pred] = self._current
            self._pending.append(pred)
        return pred

    def _lack(self, record: int, site: Site) -> int:
        """Report an unknown predicate as a run would, or return an empty relation for it."""
        if self._runtime.modules.unknown(self._store.module(record)) == "fail":
            return self._program.new_relation()
        error = existence_error("procedure", self._store.indicator(record))
        error.remedy = remedy_for(self._runtime, error.term)
        error.diagnostic = point_at(self._runtime, site, error.message, error.remedy)
        raise error

    def _check_negations(self, stratum: list[int]) -> None:
        members = set(stratum)
        for pred in stratum:
            steps = (step for rule in self._program.rules.get(pred, ()) for step in rule.body)
            for negation in (step for step in steps if isinstance(step, Negation)):
                for call in calls(negation.body):
                    if call.relation in members:
                        self._current = pred
                        cycle = chain(self._runtime, [pred, *self._path(call.relation, pred)])
                        reason = f"its negation is not stratified, as it depends on itself: {cycle}"
                        raise Refusal(negation.site, reason)

    def _path(self, start: int, end: int) -> list[int]:
        callers: Callers = {}
        pending = deque([start])
        while (relation := pending.popleft()) != end:
            for callee in self._program.callees(relation):
                if callee not in callers:
                    callers[callee] = relation
                    pending.append(callee)
        return _route(callers, start, end)


def _route(callers: Callers, start: int, end: int) -> list[int]:
    route = [end]
    while route[-1] != start:
        route.append(callers[route[-1]])
    return route[::-1]

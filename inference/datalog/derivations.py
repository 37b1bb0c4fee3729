"""Write the kernel's record of how a row came about as a step of a proof, when it is looked at.

The step is the one that the machine would have recorded for that clause (see `kernel/proof_log`).
The rows beneath it are lemmas, which are written in their turn.
"""

from collections.abc import Sequence

from inference.datalog.datalog_program import Aggregate, DatalogRule, Negation, Step, Written
from inference.datalog.plans import Registers
from inference.kernel.area import Area
from inference.kernel.constants.relations import Derivation
from inference.kernel.proof_log import ProofStore
from inference.kernel.relations.values import Values
from inference.kernel.terms.conversion import encode
from inference.program.body_walker import NEGATIONS
from inference.program.program import Program
from kb.clauses import key_of
from kb.terms import Compound, Term, Var, compound, substituted, variables


class Derivations:
    """The records of a model, and the rules that they name. They outlive the model's rows."""

    def __init__(self, source: Program, records: Area, values: Values, constants: list[Term]):
        self._store, self._notes = source.store, source.origins.notes
        self._records, self._values, self._constants = records, values, constants
        self._logs: dict[int, int] = {}
        self._store_number = 0
        self.rules: list[tuple[DatalogRule, Registers]] = []

    def spell_out(self, proofs: ProofStore, record: int) -> int:
        """Return the address of the log that has just the step for a record."""
        if record not in self._logs:
            self._store_number = proofs.number
            is_fact = self._field(record, Derivation.SOURCE) < 0
            log = [self._fact(record) if is_fact else self._rule(record)]
            self._logs[record] = encode(self._store.db, proofs, [log], {}) >> 3
        return self._logs[record]

    def _field(self, record: int, offset: int) -> int:
        return self._records.view[record + offset]

    def _term(self, record: int, offset: int) -> Term:
        term: Term = self._values.term(self._store.db, self._field(record, offset))
        return term

    def _fact(self, record: int) -> Term:
        pred = -self._field(record, Derivation.SOURCE)
        name, arity = self._store.key(pred)
        values = tuple(self._term(record, Derivation.FACT_VALUES + n) for n in range(arity))
        cited = (self._field(record, n) for n in (Derivation.FACT_RANK, Derivation.FACT_ORIGIN))
        return compound("$fact", [], Compound(name, values) if values else name, pred, *cited, -1)

    def _rule(self, record: int) -> Term:
        rule, registers = self.rules[self._field(record, Derivation.SOURCE)]
        assert rule.source is not None
        pred, rank, origin, head, body, written = rule.source
        values = self._values_of(record, registers, written)
        steps = self._steps(record, registers, rule.body, written, values)
        note = self._notes.get(rank)
        if note and note.reason and (own := variables([head, body])):
            steps.append(substituted(compound("$values", *own), values))
        kind = "$fact" if body == "true" else "$rule"
        return compound(kind, steps, substituted(head, values), pred, rank, origin, -1)

    def _values_of(self, record: int, registers: Registers, written: Written) -> dict[Var, Term]:
        return {
            variable: self._term(record, Derivation.REGISTERS + registers[argument])
            if isinstance(argument, Var)
            else self._constants[argument]
            for variable, argument in written.values.items()
        }

    def _steps(
        self,
        record: int,
        registers: Registers,
        body: Sequence[Step],
        written: Written,
        values: dict[Var, Term],
    ) -> list[Term]:
        """Return the log of a body, with its latest step first."""
        steps: list[Term] = []
        for module, goal, position in written.goals:
            instance = substituted(goal, values)
            if position >= 0:
                step = body[position]
                step = step.cases if isinstance(step, Negation) and step.cases else step
                below = self._field(record, Derivation.REGISTERS + registers[id(step)])
                if isinstance(step, Aggregate):
                    cases = self._cases(below, registers, step, module)
                    steps.append(self._call(module, instance, [cases]))
                else:
                    steps.append(compound("$lemma", self._store_number, -below))
            elif key_of(goal) in NEGATIONS and isinstance(instance, Compound):
                steps.append(compound("$absent", compound(":", module, instance.args[0]), 0, 0))
            elif key_of(goal) == ("forall", 2):
                steps.append(self._call(module, instance, []))
            else:
                steps.append(instance)
        return steps[::-1]

    def _call(self, module: str, goal: Term, log: list[Term]) -> Term:
        assert isinstance(goal, Compound)
        return compound(
            "$call", log, goal, self._store.record(module, goal.functor, len(goal.args))
        )

    def _cases(self, record: int, registers: Registers, step: Aggregate, module: str) -> Term:
        cases: list[Term] = []
        case = self._field(record, Derivation.SOURCE)
        while case:
            values = self._values_of(case, registers, step.written)
            goal = compound(":", module, substituted(step.generator, values))
            log = self._steps(case, registers, step.body, step.written, values)
            cases.append(compound("-", goal, log))
            case = self._field(case, Derivation.SOURCE)
        return compound("$cases", self._field(record, Derivation.STEPS), 0, cases)

"""The forward chainer, which keeps the conclusions of an engine's forward rules up to date."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from inference.error_messages import predicate_name, shown
from inference.errors import LimitError, PrologError
from inference.forward.rule_parsing import (
    ARROW,
    ForwardRule,
    concluded,
    is_forward,
    located,
    read_rule,
    rule_error,
    sides,
)
from inference.forward.stratification import Plan, plans_for
from inference.forward.triggers import SHARED, Triggers
from inference.kernel.builtins.forward_chaining import drop_notes, withdraw_all
from inference.kernel.constants.layout import Noted, Origin, Pred, Route
from inference.program.builtin_registry import Effect, Result, builtin
from inference.program.extensions import Extension, IndirectRule
from inference.runtime.argument_checks import need_integer
from inference.runtime.runtime import Runtime
from inference.runtime.undecided import UndecidedError
from kb.clauses import conjunction, unqualified
from kb.data_values import cells_in_words
from kb.diagnostics import Diagnostic
from kb.terms import Compound, Term, compound

# Other state of the library, such as that of gensym/2, is no reason to fire again.
READERS = ("nb_getval", "b_getval", "nb_current", "get_flag", "flag", "recorded", "current_key")
MODULE = "$firings"
MAX_FIRINGS = 1_000_000  # of rules that could go on for ever, after one change
NAMED_RULES = 5  # in the message for that


class OutsideState:
    """Detects changes to the global variables, flags, records or date that forward rules read."""

    def __init__(self, runtime: Runtime, plans: list[Plan]) -> None:
        self._runtime, self._reads_outside, self._records = runtime, False, set[int]()
        for condition in (each for plan in plans for each in plan.conditions):
            for pred, call in condition.library:
                reads = runtime.effects.of_call(pred, call)
                self._reads_outside |= Effect.READS_OUTSIDE in reads.kinds
                if runtime.store.key(pred)[0] in READERS:
                    self._records |= reads.records
        self.are_read = self._reads_outside or bool(self._records)
        self.look()

    def look(self) -> None:
        self._seen = self._state()

    @property
    def have_changed(self) -> bool:
        return self.are_read and self._seen != self._state()

    def _state(self) -> list[object]:
        runtime = self._runtime
        changes = (runtime.store.get(record, Pred.CHANGED) for record in self._records)
        return [self._reads_outside and runtime.day(), *changes]


class Chainer(Extension):
    """Keeps the conclusions of an engine's forward rules up to date. It is their `RuleForm`."""

    library, is_forward = "forward", True

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.arrows: list[int] = []  # `==>/2`, in each module that has asked for forward rules
        self.rules: list[ForwardRule] = []
        self.surroundings = OutsideState(runtime, [])
        self._concluded: set[int] = set()
        self._noted: set[int] = set()
        self._strata: list[Term] = []
        self._unwatched: list[frozenset[int]] = []  # of each rule; see `Plan`
        self._guarded: set[int] = set()  # all of those, whose calls pass through `_check_read`
        self._counts: Counter[int] = Counter()
        self._allowed = 0
        self._has_blanks = False  # as the rules were last built
        for name, arity in (*SHARED.items(), ("acted", 3), ("in_doubt", 0), ("doubting", 0)):
            self._define(name, arity)
        runtime.hooks.rule_forms.append(self)
        runtime.hooks.before_clause.append(self._declare_conclusions)
        runtime.hooks.settle.append(self._settle_if_changed)
        runtime.hooks.unsettled_call.append(self._check_read)

    def enable(self, module: str) -> None:
        """Take the clauses of `==>/2` in a module as forward rules."""
        pred = self._runtime.linker.declare(module, ARROW, 2)
        self._runtime.linker.dynamic.add(pred)
        self._runtime.store.set(pred, Pred.NOTED, Noted.AS_RULES)
        self.arrows += [pred] * (pred not in self.arrows)
        self._runtime.graph.advance(pred)

    def _declare_conclusions(self, rule: Term, module: str, origin: int) -> None:
        """Let the predicates that a source's rule concludes exist as soon as it is read."""
        runtime = self._runtime
        if origin and is_forward(rule) and runtime.store.record(module, ARROW, 2) in self.arrows:
            list(concluded(runtime, sides(runtime, rule, module)[1], module))

    def is_holder(self, pred: int) -> bool:
        return pred in self.arrows

    def take_apart(self, head: Term, body: Term, module: str) -> tuple[list[Term], Term]:
        conditions, conclusions, actions = sides(self._runtime, head, module)
        return conclusions, conjunction([*conditions, *actions])

    def rules_for(self, pred: int) -> Iterator[IndirectRule]:
        for rule in self.rules if pred in self._concluded else ():
            holder = self._runtime.store.record(rule.module, ARROW, 2)
            for each in rule.conclusions:
                if each.pred == pred:
                    head, body = unqualified(each.fact, "")[1], conjunction(rule.conditions)
                    yield IndirectRule(rule.module, head, body, holder, rule.origin)

    def mistakes(self) -> list[Diagnostic]:
        """Return what would keep the rules from running, without running them."""
        found, rules = [], []
        for clause in self._clauses():
            try:
                rule = read_rule(self._runtime, clause)
                plans_for(self._runtime, [rule])
                rules.append(rule)
            except PrologError as error:
                found.append(error.diagnostic)
        try:
            plans_for(self._runtime, rules)
        except PrologError as error:
            found.append(error.diagnostic)
        return [*filter(None, found)]

    def _clauses(self) -> list[int]:
        return [clause for pred in self.arrows for clause in self._runtime.store.clauses(pred)]

    def _settle_if_changed(self) -> None:
        if self._runtime.db.is_unsettled or self.surroundings.have_changed:
            self._settle()

    def _settle(self) -> None:
        """Run the rules on the pending changes.

        If that fails, all conclusions are withdrawn until it next succeeds.
        """
        runtime, db = self._runtime, self._runtime.db
        limit = runtime.flags.get("max_firings", MAX_FIRINGS)
        self._allowed = limit if isinstance(limit, int) else MAX_FIRINGS
        self._counts.clear()
        if self.surroundings.have_changed or self._has_blanks != db.may_be_unknown:
            db.is_unsettled = db.is_reshaped = True
        db.is_settling = True
        try:
            while db.is_unsettled:
                db.rule = -1
                goal = "$settle_afresh" if db.is_reshaped else "$settle"
                if db.is_reshaped:
                    self._rebuild()
                with self._guarding():
                    runtime.once(Compound(goal, (self._strata,)), "system")
            self.surroundings.look()
            for pred in self._concluded if self.surroundings.are_read else ():
                runtime.store.reroute(pred, add=Route.UNSETTLED)  # so that each call looks again
        except BaseException as stop:
            error = self._explained(stop) if isinstance(stop, PrologError) else stop
            if isinstance(stop, UndecidedError):
                words = "the forward rules may meet an error or never end, depending on"
                error = UndecidedError(f"{words} {cells_in_words(stop.cells)}", stop.cells)
            self._clear()
            db.is_reshaped = True
            for pred in self._concluded:
                runtime.store.reroute(pred, add=Route.UNSETTLED)
            raise error from error.__cause__
        finally:
            db.is_settling = False

    @contextmanager
    def _guarding(self) -> Iterator[None]:
        for pred in self._guarded:
            self._runtime.store.reroute(pred, add=Route.UNSETTLED)
        try:
            yield
        finally:
            for pred in self._guarded:
                self._runtime.store.reroute(pred, remove=Route.UNSETTLED)

    def _check_read(self, pred: int) -> None:
        """Refuse a condition that turns out, as it runs, to read what depends on its own rule."""
        number = self._runtime.db.rule
        if number >= 0 and pred in self._unwatched[number]:
            name = predicate_name(self._runtime.store.indicator(pred))
            words = (
                f"a goal that is known only when it runs reads {name}, which may rest on this rule"
            )
            raise rule_error(
                words,
                f"name {name} in a condition, or move the rule below the one that concludes it",
            )

    def count_firing(self, number: int) -> None:
        self._counts[number] += 1
        self._allowed -= 1
        if self._allowed < 0:
            words = f"fired {self._counts.total() - 1:,} times"
            error = self._runaway("firings", words)
            error.remedy = "give them a condition that ends it, or raise the flag max_firings"
            raise error

    def _runaway(self, resource: str, words: str) -> LimitError:
        cite, busiest = self._runtime.origins.cite, self._counts.most_common(NAMED_RULES)
        rules = [self.rules[number] for number, count in busiest if 100 * count >= busiest[0][1]]
        named = " and ".join(cite(rule.origin) or shown(rule.term) for rule in rules)
        text = f"the forward rules do not settle: {named} {words}"
        formal = compound("resource_error", resource)
        return LimitError(compound("error", formal, compound("unsettled", text)))

    def _explained(self, error: PrologError) -> PrologError:
        if isinstance(error, LimitError) and self._counts.total() >= 100:
            match error.term:
                case Compound(_, (Compound(_, (str(kind),)), Compound("context", (_, words)))):
                    error = self._runaway(kind, f"went on until the query {words}")
        if 0 <= self._runtime.db.rule < len(self.rules):
            rule = self.rules[self._runtime.db.rule]
            return located(self._runtime, rule.origin, rule.term, error)
        return error

    def _clear(self) -> None:
        """Withdraw every conclusion and forget the firings, remembering only whose actions ran."""
        store = self._runtime.store
        own = [pred for key, pred in store.defined(MODULE).items() if key[0] != "acted"]
        for pred in (*self._concluded, *own):
            noted = store.get(pred, Pred.NOTED)
            store.set(pred, Pred.NOTED, 0)
            withdraw_all(store.db, pred)
            store.set(pred, Pred.NOTED, noted)
        drop_notes(store.db)
        self._runtime.uncertain.forget_conclusions()

    def _rebuild(self) -> None:
        runtime, store = self._runtime, self._runtime.store
        self._clear()
        self.rules, self._has_blanks = [], runtime.db.may_be_unknown
        for pred in self._concluded:
            store.reroute(pred, remove=Route.UNSETTLED)
        for clause in self._clauses():
            self.rules.append(read_rule(runtime, clause))
            self._concluded.update(each.pred for each in self.rules[-1].conclusions)
        plans = plans_for(runtime, self.rules)
        self._concluded = {each.pred for rule in self.rules for each in rule.conclusions}
        self._note({read.pred for plan in plans for read in plan.reads} | self._concluded)
        self.surroundings = OutsideState(runtime, plans)
        self._unwatched = [plan.unwatched for plan in plans]
        self._guarded = set().union(*self._unwatched)
        self._strata = [*sorted({plan.stratum for plan in plans})]
        for number, plan in enumerate(plans):
            is_covered = bool(runtime.hooks.reports_its_end)
            triggers = Triggers(number, plan, is_covered=is_covered, has_blanks=self._has_blanks)
            arity = len(triggers.record.args)
            self._define(triggers.record.functor, arity)
            self._define(f"fire {number}", arity - 1)
            self._define(f"unfire {number}", arity - 1)
            for term in triggers.clauses():
                runtime.add_clause(term, MODULE, Origin.DERIVED)
        runtime.db.is_reshaped = False

    def _note(self, preds: set[int]) -> None:
        for pred in (preds | self._noted).difference(self.arrows):
            self._runtime.store.set(pred, Pred.NOTED, Noted.AS_FACTS if pred in preds else 0)
        self._noted = preds

    def _define(self, name: str, arity: int) -> None:
        pred = self._runtime.store.record(MODULE, name, arity)
        self._runtime.store.define(pred)
        self._runtime.store.set(pred, Pred.LOCKED, 0)


@builtin("'$count_firing'(+Rule)", pure=True)
def count_firing(runtime: Runtime, number: Term) -> Result:
    Chainer.of(runtime).count_firing(need_integer(number))
    return True


@builtin("'$start_afresh'")
def start_afresh(runtime: Runtime) -> Result:
    runtime.db.is_unsettled = runtime.db.is_reshaped = True
    return False


@builtin("'$failed'(+Rule, +Action)")
def action_failed(runtime: Runtime, number: Term, action: Term) -> Result:
    place = runtime.origins.cite(Chainer.of(runtime).rules[need_integer(number)].origin)
    words = f"warning: the action {shown(unqualified(action, '')[1])} failed"
    runtime.notify(f"{place}: {words}" if place else words)
    return True


@builtin("'$not_a_fact'(+Conclusion)", pure=True)
def not_a_fact(conclusion: Term) -> Result:
    raise rule_error(f"the conclusion {shown(conclusion)} still has a variable, so it is no fact")

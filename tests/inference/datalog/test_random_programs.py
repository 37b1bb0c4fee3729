"""Random programs mean the same to the bottom-up kernel, SLG, pyDatalog and clingo.

HORNBOOK_SEEDS=10 tries ten times as many.
"""

import os
import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

from inference import Engine, Limits
from inference.program.program import Program
from kb.sources import Source
from kb.terms import variables
from tests.inference.checker import Checker, key
from tests.inference.datalog_oracles import (
    Meaning,
    fact_of,
    parsed,
    text,
    ways,
)
from tests.inference.random_datalog import BASE, WEIGHTS, datalog, values_of, written

TIMES = int(os.environ.get("HORNBOOK_SEEDS", "1"))
STORED = [*BASE, WEIGHTS]
DYNAMIC = f":- dynamic {', '.join(f'{name}/{arity}' for name, arity in STORED)}."


def seeds(first, count):
    """Each test has programs of its own."""
    return range(first, first + count * TIMES)


class Trial:
    """A random program in an engine, with a share of its derived predicates declared tabled."""

    def __init__(self, seed, share=1, collect_every=0, **options):
        clauses, self.derived = datalog(seed, extended=True, **options)
        self.choose = choose = random.Random(seed)
        self.seed, needed = seed, " ".join(each for each in clauses if each.startswith(":-"))
        free = [each for each in self.derived if each[0] not in needed]
        # What may reach a recursion that makes new numbers has tables only if they are declared.
        lowest = min((x[:2] for x in clauses if x[0] == "p" and " is " in x), default="p9")
        tabled = [each for each in free if choose.random() < share or each[0] >= lowest]
        self.untabled = {name for name, arity in free if (name, arity) not in tabled}
        self.lines = [DYNAMIC, *(f":- table {name}/{arity}." for name, arity in tabled), *clauses]
        self.meaning, self.history = meaning_of(tuple(self.lines)), []
        self.engine = Engine(notify=len, limits=Limits(inferences=2_000_000))
        self.engine.runtime.pool.collect_every = collect_every
        self.engine.load(Source("test.pl", "\n".join(self.lines)))

    def __str__(self):
        return "\n".join([f"% seed {self.seed}", *self.lines, *(f"% {x}" for x in self.history)])

    def goals(self):
        """Return, shuffled, a goal for each pattern of given arguments, and one that repeats."""
        choose, goals = self.choose, []
        for name, arity in self.derived:
            rows = [fact[1:] for fact, _ in self.meaning.rows[name]]
            for pattern in product((True, False), repeat=arity):
                is_answer = rows and choose.random() < 0.8
                row = (
                    choose.choice(rows)
                    if is_answer
                    else choose.choices(values_of(self.seed), k=arity)
                )
                terms = [row[n] if pattern[n] else "ABC"[n] for n in range(arity)]
                goals.append(written(name, terms))
            goals += [written(name, choose.sample("AAB"[:arity], arity))] * (arity > 1)
        return choose.sample(goals, len(goals))

    def expected(self, goal):
        own = variables(parsed(goal))
        solutions = self.meaning.solve(parsed(goal), {})
        return sorted([text(values[each]) for each in own] for values, _ in solutions)

    def check_answers(self, goal, query=None):
        """Return how many there are. Only a predicate without a table may repeat one."""
        self.history.append(goal)
        found = [tuple(map(text, answer.values())) for answer in (query or self.engine.query)(goal)]
        found = set(found) if key(parsed(goal))[0] in self.untabled else found
        assert sorted(map(list, found)) == self.expected(goal), str(self)
        return len(found)

    def count(self, goal, explain=False):
        self.history.append(f"{'explained ' * explain}count {goal}")
        counting = f"aggregate_all(count, {goal}, Count)"
        return next(self.engine.query(counting, explain=explain))["Count"]

    def check_count(self, goal, explain=False):
        assert self.count(goal, explain) == len(self.expected(goal)), str(self)

    def check_why(self, goal):
        """Return the proof's JSON, if there is a proof."""
        self.history.append(f"why {goal}")
        explanation = self.engine.why(goal)
        assert explanation.holds == bool(self.expected(goal)), str(self)
        if not explanation.holds:
            return None
        proof = explanation.to_json()
        assert ModelChecker(self.lines, self.meaning).accepts(proof), f"{explanation}\n{self}"
        return proof

    def change(self):
        """Tell a fact, or retract one. The lines of the others keep their numbers."""
        name, arity = self.choose.choice(STORED)
        facts = [x for x in self.lines if x.startswith(f"{name}(")]
        if facts and self.choose.random() < 0.5:
            fact = self.choose.choice(facts)
            self.history.append(f"retract {fact}")
            self.engine.retract(name, *parsed(fact).args)
            self.lines = [":- true." if line == fact else line for line in self.lines]
        else:
            terms = self.choose.choices(values_of(self.seed), k=arity)
            fact = written(name, [*terms[:2], "1"] if (name, arity) == WEIGHTS else terms) + "."
            self.history.append(f"tell {fact}")
            self.engine.tell(name, *parsed(fact).args)
            self.lines = [*self.lines, fact]
        self.meaning = Meaning(self.lines)


@cache
def meaning_of(lines):
    return Meaning(lines)


class ModelChecker(Checker):
    """Holds each step to the model too, and takes the cases of an aggregate in any order."""

    def __init__(self, lines, meaning):
        super().__init__(lines, meaning.answers)
        self.facts = meaning.facts

    def accepts(self, node, above=()):
        if node["kind"] in ("rule", "fact", "told"):
            if fact_of(parsed(node["goal"])) not in self.facts:
                return False
            if node["kind"] == "told":
                return not node["because"]
        return super().accepts(node, above)

    def explains_library(self, goal, steps):
        if key(goal) == ("aggregate_all", 3):
            cases = [text(x) for case in self.answers(goal.args[1]) for x in ways(case)[0]]
            return Counter(cases) == Counter(text(parsed(step["goal"])) for step in steps)
        return key(goal) == ("forall", 2) or super().explains_library(goal, steps)


def uses(node, name):
    return any(key(parsed(x["goal"]))[0] == name or uses(x, name) for x in node["because"])


def size(node):
    is_step = node["kind"] in ("rule", "fact", "told")
    return 1 + sum(map(size, node["because"])) if is_step else 0


@pytest.fixture
def kernel(monkeypatch):
    """Record each kind of call that is offered to the kernel, and whether it is taken."""
    offers, question = [], Program.question

    def recorded(self, pred, bound, variety):
        found = question(self, pred, bound, variety)
        offers.append((self.store.key(pred)[0], found is not None))
        return found

    monkeypatch.setattr(Program, "question", recorded)
    return offers


def share_taken(offers):
    return sum(is_taken for _, is_taken in offers) / len(offers)


def check_sets_and_counts(trial):
    answers = 0
    for goal in trial.goals():
        if trial.choose.random() < 0.5:
            trial.check_count(goal)
        answers += trial.check_answers(goal)
        trial.check_count(goal, explain=trial.choose.random() < 0.2)
    return answers


def test_the_kernel_has_clingos_answers(kernel):
    trials = (Trial(seed, collect_every=seed % 5 == 0) for seed in seeds(0, 24))
    assert sum(map(check_sets_and_counts, trials)) > 1000
    assert share_taken(kernel) > 0.5


def test_slg_has_clingos_answers(monkeypatch):
    monkeypatch.setattr(Program, "question", lambda *_: None)
    assert sum(check_sets_and_counts(Trial(seed)) for seed in seeds(0, 16)) > 500


def test_pydatalog_has_clingos_answers_within_its_subset():
    answers = 0
    for seed in seeds(0, 12):
        trial = Trial(seed, calculates=False)
        answers += sum(
            trial.check_answers(x, trial.engine.query_datalog) for x in trial.goals()[:5]
        )
    assert answers > 50


def test_the_order_of_conditions_does_not_matter(kernel):
    for seed in seeds(1000, 6):
        trials = [Trial(seed, order=order) for order in range(3)]
        assert len({tuple(trial.lines) for trial in trials}) > 1
        for trial in trials:
            trial.meaning = trials[0].meaning
            for goal in trial.goals():
                trial.check_answers(goal)
    assert share_taken(kernel) > 0.5


@pytest.mark.parametrize("share", [1, 0])
def test_proofs_are_sound_and_the_kernels_are_the_smallest(kernel, share):
    sizes = []
    for seed in seeds(2000, 10):
        trial = Trial(seed, share)
        kernel.clear()
        least = trial.meaning.least_sizes()
        deepest = sorted(least, key=lambda fact: (-least[fact], fact))[:5]
        for goal in trial.goals()[:8] + [written(name, terms) for name, *terms in deepest]:
            proof, name = trial.check_why(goal), key(parsed(goal))[0]
            if not proof or (name, True) not in kernel or (name, False) in kernel:
                continue
            # Without a table, a proof that does not use the recursion is that of the first clause.
            if name not in trial.untabled or uses(proof, name):
                sizes.append(size(proof))
                assert sizes[-1] == least[fact_of(parsed(proof["goal"]))], str(trial)
    assert sum(each > 5 for each in sizes) > 5


@pytest.mark.parametrize("share", [1, 0.3])
def test_answers_follow_the_facts_whatever_was_asked_before(kernel, share):
    for seed in seeds(3000, 8):
        trial = Trial(seed, share)
        for _ in range(5):
            for goal in trial.goals()[:5]:
                checks = [trial.check_answers, trial.check_answers, trial.check_why]
                checks += [trial.check_count] * (key(parsed(goal))[0] not in trial.untabled)
                trial.choose.choice(checks)(goal)
            trial.change()
    assert share_taken(kernel) > 0.4


def test_without_tables_a_count_is_the_same_whoever_asks_and_when():
    for seed in seeds(4000, 8):
        first, second = (
            Trial(seed, share=0),
            Trial(seed, share=0),
        )
        goals = first.goals()[:12]
        counts = {goal: first.count(goal) for goal in goals}
        for goal in reversed(goals):
            distinct = second.check_answers(goal)
            assert counts[goal] == second.count(goal) == second.count(goal, True), str(second)
            assert counts[goal] >= distinct and bool(counts[goal]) == bool(distinct), str(first)

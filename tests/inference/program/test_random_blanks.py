"""On random policies, nothing that is firm changes when the blanks are filled in."""

from collections import Counter

from hornbook import Engine, Limits
from tests.inference.random_policies import IDS, NO_TABLES, Policy

LIMITS = Limits(inferences=5_000_000)


def outcome(engine, goal):
    """Return a goal's firm values, and those that are undecided, where None could be any."""
    list(engine.ask("retractall(note(_)), nb_delete(v)"))
    query = engine.ask(goal)
    firm = {answer.get("V", "yes") for answer in query}
    return firm, {each.bindings.get("V") for each in query.undecided}


def fill_in(engine, facts):
    for name, rows in facts.items():
        engine.retract(name, *[...] * {"person": 1, "paid": 3}.get(name, 2))
        engine.tell_all(name, rows)


def compare(seed, folder, most_fillings=12):
    """Check one policy. Count the cases that no filling changes, by whether they are firm."""
    policy = Policy(seed)
    engine = Engine(policy.write(folder), notify=lambda _: None, limits=LIMITS)
    (folder / "filled.pl").write_text(NO_TABLES + policy.rules)
    oracle = Engine(folder / "filled.pl", notify=lambda _: None, limits=LIMITS)
    forms = "{}({}, V)", "once({}({}, V))", "{}({}, _)"
    goals = [form.format(name, who) for name in policy.predicates for who in IDS for form in forms]
    found = {goal: outcome(engine, goal) for goal in goals}
    truths = {goal: set() for goal in goals}
    for facts in policy.fillings(most_fillings):
        with oracle.transaction():
            fill_in(oracle, facts)
        for goal, (firm, undecided) in found.items():
            true, _ = outcome(oracle, goal)
            case = f"seed {seed}: {goal} gives {firm}, perhaps {undecided}, but {true} for {facts}"
            assert firm <= true, case
            assert None in undecided or true <= firm | undecided, case
            truths[goal].add(frozenset(true))
    fill_in(engine, facts)
    for goal in goals:
        assert outcome(engine, goal) == outcome(oracle, goal), f"seed {seed}: {goal} once filled"
    return Counter(not found[goal][1] for goal in goals if len(truths[goal]) == 1)


def test_no_filling_changes_what_is_firm_and_most_that_could_be_firm_is(tmp_path):
    counts = sum((compare(seed, tmp_path) for seed in range(15)), Counter())
    assert counts[True] >= 0.8 * counts.total()

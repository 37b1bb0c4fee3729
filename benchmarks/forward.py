"""Forward rules beside CLIPS: facts told one at a time from Python, and the cost of one more."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import median

import click
import clips

from hornbook import Engine
from kb.sources import Source

Fact = tuple[str, tuple[int, ...]]
ROUNDS = 3
EXTRA = 2000  # facts that are told and retracted, to cost one more
DEEPEST = 8  # levels of a tree of links


@dataclass(frozen=True)
class Job:
    """The same rules for both, their facts for a size, and the arity of each predicate."""

    ours: str
    theirs: list[str]
    facts: Callable[[int, int], Iterator[Fact]]  # from one number up to another
    arities: dict[str, int]
    concluded: list[str]


def orders(start: int, end: int) -> Iterator[Fact]:
    """Ten facts at a time, each order joining customers and parts that came a little earlier."""
    for n in range(start // 10, end // 10):
        dice = random.Random(n)
        yield "customer", (n, n % 50)
        yield "part", (n, dice.randrange(100))
        yield "depot", (n, dice.randrange(50), dice.randrange(20))
        yield "depot", (n, n % 50, dice.randrange(20))
        yield "held", (5 * n + dice.randrange(5),)
        for order in range(5 * n, 5 * n + 5):
            near = n - dice.randrange(min(n + 1, 3))
            yield "order", (order, near, n - dice.randrange(min(n + 1, 2)), dice.randrange(20))


def links(start: int, end: int) -> Iterator[Fact]:
    """A forest of binary trees."""
    size = (1 << DEEPEST) - 2
    for n in range(start, end):
        root, child = n // size * (size + 2), n % size + 2
        yield "link", (root + child // 2, root + child)


JOBS = {
    "joins": Job(
        """order(O, C, P, Q), customer(C, R), depot(P, R, S), S >= Q, \\+ held(O) ==> ship(O, R).
        order(O, _, P, Q), part(P, Price), Q * Price > 600 ==> large(O).
        large(O), order(O, C, _, _), customer(C, _) ==> valued(C).
        valued(C), order(O, C, _, _), ship(O, R) ==> rush(O, R).""",
        [
            """(logical (order (a ?o) (b ?c) (c ?p) (d ?q)) (customer (a ?c) (b ?r))
            (depot (a ?p) (b ?r) (c ?s&:(>= ?s ?q))) (not (held (a ?o))))
            => (assert (ship (a ?o) (b ?r)))""",
            """(logical (order (a ?o) (c ?p) (d ?q)) (part (a ?p) (b ?x&:(> (* ?q ?x) 600))))
            => (assert (large (a ?o)))""",
            """(logical (large (a ?o)) (order (a ?o) (b ?c)) (customer (a ?c)))
            => (assert (valued (a ?c)))""",
            """(logical (valued (a ?c)) (order (a ?o) (b ?c)) (ship (a ?o) (b ?r)))
            => (assert (rush (a ?o) (b ?r)))""",
        ],
        orders,
        {"order": 4, "customer": 2, "depot": 3, "part": 2, "held": 1}
        | {"ship": 2, "large": 1, "valued": 1, "rush": 2},
        ["ship", "large", "valued", "rush"],
    ),
    "closure": Job(
        "link(X, Y) ==> path(X, Y).\npath(X, Y), link(Y, Z) ==> path(X, Z).",
        [
            "(logical (link (a ?x) (b ?y))) => (assert (path (a ?x) (b ?y)))",
            """(logical (path (a ?x) (b ?y)) (link (a ?y) (b ?z)))
            => (assert (path (a ?x) (b ?z)))""",
        ],
        links,
        {"link": 2, "path": 2},
        ["path"],
    ),
}


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def engine_for(job: Job) -> Engine:
    return Engine(Source("job.pl", f":- use_module(library(forward)).\n{job.ours}"))


def in_hornbook(job: Job, facts: list[Fact], *, at_once: bool) -> tuple[float, list[int]]:
    engine = engine_for(job)

    def tell() -> None:
        for name, values in facts:
            engine.tell(name, *values)

    seconds = timed(engine.transaction()(tell) if at_once else tell)
    goals = [f"{name}({', '.join('_' * job.arities[name])})" for name in job.concluded]
    return seconds, [next(engine.ask(f"aggregate_all(count, {goal}, N)"))["N"] for goal in goals]


def in_clips(job: Job, facts: list[Fact], *, at_once: bool) -> tuple[float, list[int]]:
    """`logical` has CLIPS keep the support of its conclusions, as Hornbook does."""
    environment = clips.Environment()
    for name, arity in job.arities.items():
        environment.build(f"(deftemplate {name} {' '.join(f'(slot {x})' for x in 'abcd'[:arity])})")
    for number, rule in enumerate(job.theirs):
        environment.build(f"(defrule rule{number} {rule})")
    templates = {name: environment.find_template(name) for name in job.arities}
    rows = [(templates[name], dict(zip("abcd", values, strict=False))) for name, values in facts]

    def tell() -> None:
        for template, slots in rows:
            template.assert_fact(**slots)
            if not at_once:
                environment.run()
        environment.run()

    return timed(tell), [sum(1 for _ in templates[name].facts()) for name in job.concluded]


def one_more(job: Job, size: int) -> tuple[float, float]:
    """Return the microseconds to tell a fact among so many, and to retract it."""
    engine, extra = engine_for(job), list(job.facts(size, size + EXTRA))
    with engine.transaction():
        for name, values in job.facts(0, size):
            engine.tell(name, *values)

    def each(change: Callable[..., object]) -> float:
        return timed(lambda: [change(name, *values) for name, values in extra]) / EXTRA * 1e6

    rounds = [(each(engine.tell), each(engine.retract)) for _ in range(1 + ROUNDS)][1:]
    return median(told for told, _ in rounds), median(retracted for _, retracted in rounds)


@click.command(help=__doc__)
@click.option("--count", default=100_000, show_default=True, help="Facts that are told.")
def main(count: int) -> None:
    for name, job in JOBS.items():
        facts = list(job.facts(0, count))
        for at_once in (True, False):
            runs = [
                (in_hornbook(job, facts, at_once=at_once), in_clips(job, facts, at_once=at_once))
                for _ in range(ROUNDS)
            ]
            (ours, concluded), (theirs, expected) = runs[0]
            if concluded != expected:
                raise click.ClickException(f"{name}: {concluded} conclusions, {expected} in CLIPS")
            ratios = sorted(mine[0] / peer[0] for mine, peer in runs)
            click.echo(
                f"{name}, {'all at once' if at_once else 'firing after each'}: {sum(concluded):,}"
                f" conclusions, {ours:.2f} s, CLIPS {theirs:.2f} s: {median(ratios):.2f} times"
                f" ({ratios[0]:.2f} to {ratios[-1]:.2f})"
            )
        for size in (count // 100, count):
            costs = "{:.1f} µs to tell, {:.1f} µs to retract".format(*one_more(job, size))
            click.echo(f"{name}, one more among {size:,}: {costs}")


if __name__ == "__main__":
    main()

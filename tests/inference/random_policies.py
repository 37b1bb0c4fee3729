"""Seeded random policies over two tables with blanks, and the ways to fill the blanks in.

`people.csv` has a key, and `payments.csv` has none. Each predicate `pN(Person, Value)` may use the
tables, the rules in `COMMON` and the predicates before it.
"""

import itertools
import random
from datetime import date

IDS = ["ann", "bob", "cat", "dan"]
NUMBERS = [0, 5, 17, 18, 40, 100]
DOMAINS = {
    "age": NUMBERS,
    "debt": NUMBERS,
    "town": ["york", "bath", "hull"],
    "partner": IDS,
    "born": [date(1950, 1, 1), date(2008, 6, 1), date(2020, 2, 29)],
    "payer": IDS,
    "amount": NUMBERS,
    "kind": ["rent", "food"],
}
OTHERS = {"age": [-1, 19, 999], "debt": [-1, 19, 999], "amount": [-1, 19, 999], "town": ["ely"]}
KEYED, KEYLESS = [*DOMAINS][:5], [*DOMAINS][5:]
TYPES = {"age": "number", "debt": "number", "town": "town", "partner": "id", "born": "date"}
TABLES = """
:- load_facts('people.csv', person, [
    key(id), last_row(5), columns([born:date, age:number, debt:number])
]).
:- load_facts('payments.csv', paid, [header(1), last_row(6)]).
"""
NO_TABLES = f":- dynamic person/1, paid/3, {', '.join(f'{name}/2' for name in KEYED)}.\n"
COMMON = """
:- dynamic note/1.
:- table linked/2, step/2, debts/1, cheapest(_, min), dearest(_, max).
linked(A, B) :- partner(A, B).
linked(A, C) :- linked(A, B), partner(B, C).
tied(A, B) :- partner(A, B).
tied(A, B) :- tied(B, A).
cheapest(P, N) :- paid(P, N, _).
cheapest(P, N) :- partner(P, Q), cheapest(Q, N).
dearest(P, N) :- ( debt(P, N) ; paid(P, N, rent) ).
step(N, M) :- ( \\+ rate(_, N), N > 5 -> M = N ; M = 1 ).
debts(N) :- debt(_, N).
big(N) :- N > 17.
band(N, 0) :- N < 5, !.
band(N, 1) :- N =< 18, !.
band(_, 2).
total([], 0).
total([N|Ns], Sum) :- total(Ns, Rest), Sum is Rest + N.
rate(york, 5).
rate(bath, 18).
"""
FORWARD = """
:- use_module(library(forward)).
debt(P, D), D > {number} ==> owes(P).
owes(P), partner(P, Q) ==> owes(Q).
paid(P, N, {kind}), M is N + 1 ==> spent(P, M).
person(P), \\+ owes(P) ==> clear(P).
clear(P), aggregate_all(count, spent(P, _), N) ==> score(P, N).
"""
COMPARISONS = ["<", "=<", ">", ">=", "=:=", "=\\="]


class Policy:
    """Rules, and two tables in which a blank is None."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        pick = self.random.choice
        self.people = [{name: pick(DOMAINS[name]) for name in KEYED} for _ in IDS]
        self.payments = [{name: pick(DOMAINS[name]) for name in KEYLESS} for _ in range(5)]
        cells = [(row, name) for row in self.people + self.payments for name in row]
        self.blanks = self.random.sample(cells, pick([1, 2, 3, 4]))
        if any(sum(row is each for each, _ in self.blanks) == 3 for row in self.payments):
            del self.blanks[2:]  # a row with nothing in it is no row
        for row, name in self.blanks:
            row[name] = None
        self.has_forward_rules = self.random.random() < 0.25
        self.predicates, self._variables = [], itertools.count()
        self.rules = COMMON
        if self.has_forward_rules:
            self.rules += FORWARD.format(number=pick(NUMBERS), kind=pick(DOMAINS["kind"]))
        for number in range(4):
            self.rules += "".join(self._clause(f"p{number}") for _ in range(pick([1, 2, 2, 3])))
            self.predicates.append(f"p{number}")

    def write(self, folder):
        """Write the rules and the tables, and return the rules' path."""
        people = [{"id": name, **row} for name, row in zip(IDS, self.people, strict=True)]
        for name, rows in (("people", people), ("payments", self.payments)):
            lines = [rows[0], *(row.values() for row in rows)]
            cells = (("" if cell is None else str(cell) for cell in line) for line in lines)
            (folder / f"{name}.csv").write_text("".join(",".join(x) + "\n" for x in cells))
        (folder / "policy.pl").write_text(TABLES + self.rules)
        return folder / "policy.pl"

    def fillings(self, most):
        """Yield the facts, by name, for some ways to fill the blanks. A keyed one may hold none."""
        choices = [
            DOMAINS[name] + OTHERS.get(name, []) + [None] * (name in KEYED)
            for _, name in self.blanks
        ]
        ways = list(itertools.product(*choices))
        for way in self.random.sample(ways, min(most, len(ways))):
            for (row, name), value in zip(self.blanks, way, strict=True):
                row[name] = value
            facts = {"person": [(name,) for name in IDS]}
            for name in KEYED:
                pairs = zip(IDS, (row[name] for row in self.people), strict=True)
                facts[name] = [pair for pair in pairs if pair[1] is not None]
            yield facts | {"paid": [tuple(row.values()) for row in self.payments]}

    def _clause(self, name):
        known = {"id": ["P"], "number": [], "town": [], "date": [], "list": []}
        goals = [self._goal(known, 2) for _ in range(self.random.choice([1, 2, 2, 3]))]
        if self.random.random() < 0.3:
            goals.insert(self.random.randint(1, len(goals)), "!")
        return f"{name}(P, V) :- {', '.join(goals)}, V = {self._value(known, 'number')}.\n"

    def _value(self, known, kind):
        if known[kind] and self.random.random() < 0.85:
            return self.random.choice(known[kind][-2:])
        constants = {"id": IDS, "number": NUMBERS, "town": DOMAINS["town"], "list": ["[5, 18]"]}
        return str(self.random.choice(constants.get(kind, ["date(2008, 6, 1)"])))

    def _new(self, known, kind):
        known[kind].append(f"X{next(self._variables)}")
        return known[kind][-1]

    def _lookup(self, known):
        """Return a goal that gives a number, which is then the last that is known."""
        who, other = self._value(known, "id"), f"Q{next(self._variables)}"
        goals = [
            *["age({who}, {n})", "debt({who}, {n})", "paid({who}, {n}, _)"] * 2,
            "paid({who}, {n}, rent)",
            "paid(_, {n}, food)",
            "partner({who}, {other}), debt({other}, {n})",
            "partner({other}, {who}), age({other}, {n})",
            "town({who}, {other}), rate({other}, {n})",
            "born({who}, {other}), years_between({other}, date(2026, 6, 1), {n})",
            "linked({who}, {other}), debt({other}, {n})",
            "cheapest({who}, {n})",
            "dearest({who}, {n})",
            *(name + "({who}, {n})" for name in self.predicates),
            *["once(score({who}, {n}))", "aggregate_all(max(N), spent({who}, N), {n})"]
            * self.has_forward_rules,
        ]
        return self.random.choice(goals).format(who=who, other=other, n=self._new(known, "number"))

    def _test(self, known):
        pick, value = self.random.choice, self._value
        number, who, town = value(known, "number"), value(known, "id"), value(known, "town")
        day, other = value(known, "date"), pick(IDS)
        return pick(
            [
                *[f"{number} {pick(COMPARISONS)} {pick(NUMBERS)}"] * 4,
                f"{number} * 2 {pick(COMPARISONS)} {value(known, 'number')} + 5",
                f"{number} {pick(['=', '==', '@<', '@>=', chr(92) + '=', chr(92) + '=='])} 18",
                f"{day} {pick(COMPARISONS)} date(2008, 6, 1)",
                f"{who} {pick(['=', '==', '@<', chr(92) + '=='])} {other}",
                f"dif({who}, {other})",
                f"memberchk({town}, [york, hull])",
                f"sub_atom({town}, _, _, _, h)",
                f"between(5, 18, {number})",
                f"integer({number})",
                f"town({other}, {town})",
                f"age({who}, {number})",
                f"paid({who}, _, {pick(DOMAINS['kind'])})",
                f"linked({who}, {other})",
                f"once(tied({who}, {other}))",
                *[f"owes({who})", f"clear({who})"] * 2 * self.has_forward_rules,
            ]
        )

    def _inner(self, known, depth):
        """Return a goal whose variables are its own, and the number that it gives."""
        own = {kind: [*names] for kind, names in known.items()}
        goals = [self._lookup(own)]
        number = own["number"][-1]
        if self.random.random() < 0.6:
            is_nested = self.random.random() < 0.3
            goals.append(self._goal(own, depth - 1) if is_nested else self._test(own))
        return f"({', '.join(goals)})", number

    def _goal(self, known, depth):
        pick, share = self.random.choice, self.random.random()
        if share < 0.15:
            column, who = pick(KEYED), self._value(known, "id")
            return f"{column}({who}, {self._new(known, TYPES[column])})"
        if share < 0.35 or depth <= 0:
            return f"{self._lookup(known)}, {self._test(known)}"
        if share < 0.45:
            return self._test(known)
        (goal, n), (second, m) = self._inner(known, depth), self._inner(known, depth)
        given, test, limit = self._value(known, "number"), self._test(known), pick(NUMBERS)
        if share < 0.57:
            return pick([f"\\+ {goal}", f"forall({goal}, {n} > {limit})", f"( {goal} ; {test} )"])
        r = self._new(known, "number")
        if share < 0.85:
            return pick(
                [
                    f"{r} is {pick(['max', 'min', '+', '-', '*'])}({given}, {limit})",
                    f"{pick(['band', 'step'])}({given}, {r})",
                    f"( {goal} -> {r} = {n} ; {r} = {limit} )",
                    f"( {goal} -> {r} = 1 ; {second} -> {r} = {m} ; {r} = 1 )",
                    f"( {goal} *-> {r} = {n} ; {r} = {limit} )",
                    f"( {goal}, {r} = {n} ; {second}, {r} = {m} )",
                    f"once(( {goal}, {r} = {n} ; {r} = 0 ))",
                    f"aggregate_all(count, {goal}, {r})",
                    f"aggregate_all({pick(['sum', 'max', 'min'])}({n}), {goal}, {r})",
                    f"aggregate_all(max({n}, P), {goal}, max({r}, _))",
                    f"aggregate_all(count, {n}, {goal}, {r})",
                    f"aggregate(count, {goal}, {r})",
                    f"aggregate_all(count, debts(_), {r})",
                    f"distinct({n}, {goal}), {r} = {n}",
                    f"{pick(['limit', 'offset'])}({pick([1, 2])}, {goal}), {r} = {n}",
                    f"call_nth({goal}, {r})",
                    f"limit(1, order_by([desc({n})], {goal})), {r} = {n}",
                    f"catch(( {goal}, throw(found({n})) ; {r} = 0 ), found({r}), true)",
                    f"catch(( {goal}, {r} is 100 // {n} ), error(_, _), {r} = 0)",
                    f"forall({goal}, assertz(note({n}))), aggregate_all(count, note(_), {r})",
                    f"assertz(note(5)), assertz(note(18)), ignore(( {goal}, retract(note({n})) )), "
                    f"once(note({r}))",
                    f"assertz(note(1)), assertz(note(2)), ( {goal} -> retract(note(_)) ; true ), "
                    f"note({r})",
                    f"nb_setval(v, 0), forall({goal}, nb_setval(v, {n})), nb_getval(v, {r})",
                ]
            )
        items, kept = f"L{r}", f"K{r}"
        collect = pick(
            [
                *[f"findall({n}, {goal}, {items})"] * 3,
                f"{pick(['setof', 'bagof'])}({n}, {goal}, {items})",
                f"aggregate_all({pick(['bag', 'set'])}({n}), {goal}, {items})",
                f"maplist({pick(['age', 'debt'])}, [P, {pick(IDS)}], {items})",
            ]
        )
        change = pick(
            [
                f"{kept} = {items}",
                f"{pick(['sort', 'msort', 'reverse', 'list_to_set'])}({items}, {kept})",
                f"{pick(['include', 'exclude'])}(big, {items}, {kept})",
                f"exclude([E{r}]>>(E{r} =< {limit}), {items}, {kept})",
                f"maplist(band, {items}, {kept})",
                f"subtract({items}, [5, 18], {kept})",
            ]
        )
        uses = ["length", "sum_list", "max_list", "total", "last", "nth1(1)", "foldl(plus)"]
        use = pick(uses)
        last = f"foldl(plus, {kept}, 0, {r})" if "plus" in use else f"call({use}, {kept}, {r})"
        return f"{collect}, {change}, {pick([last] * 5 + [f'member({r}, {kept})'])}"

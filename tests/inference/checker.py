"""A checker of proofs that shares nothing with the recording but the reader.

It takes a proof's JSON and the program's text, with a clause to a line. An oracle, which gives the
answers to a goal, settles what is absent, what builtins give and what an aggregate must have met.
"""

from kb.reader import Syntax, read_term
from kb.terms import Compound, Var

# The goals that the library's predicates run, by their names and arities
GATHERED = {("findall", 3): 1, ("findall", 4): 1, ("bagof", 3): 1, ("setof", 3): 1}
GATHERED |= {("aggregate_all", 3): 1}
ONLY_RUN = {("once", 1): 0, ("limit", 2): 1, ("call", 1): 0}


def read(text):
    return read_term(text, Syntax()).term


def key(goal):
    return (goal.functor, len(goal.args)) if isinstance(goal, Compound) else (goal, 0)


def filled(term, values):
    while isinstance(term, Var) and term in values:
        term = values[term]
    if isinstance(term, list):
        return [filled(each, values) for each in term]
    if isinstance(term, Compound):
        args = tuple(filled(each, values) for each in term.args)
        is_cell = term.functor == "[|]" and isinstance(args[1], list)
        return [args[0], *args[1]] if is_cell else Compound(term.functor, args)
    return term


def unify(left, right, values):
    """Return `values` with what it takes to make two terms one, or None."""
    if values is None or (left := filled(left, values)) is (right := filled(right, values)):
        return values
    if isinstance(left, Var) or isinstance(right, Var):
        return values | ({left: right} if isinstance(left, Var) else {right: left})
    left, right = (
        Compound("[|]", (each[0], each[1:])) if isinstance(each, list) and each else each
        for each in (left, right)
    )
    if not (isinstance(left, Compound) and key(left) == key(right)):
        return values if left == right else None
    for pair in zip(left.args, right.args, strict=True):
        values = unify(*pair, values)
    return values


def called(closure, *more):
    name, args = (closure, ()) if isinstance(closure, str) else (closure.functor, closure.args)
    return Compound(name, (*args, *more))


def both(*goals):
    return goals[0] if len(goals) == 1 else Compound(",", (goals[0], both(*goals[1:])))


class Checker:
    """`answers(goal)` gives the instances of a goal that hold, or None if updates decide that."""

    def __init__(self, lines, answers):
        self.lines, self.answers = lines, answers

    def accepts(self, node, above=()):
        goal, because = read(node["goal"]), node["because"]
        if node["holds"] is not True or node["goal"] in above:
            return False
        if node["kind"] == "absent":
            return not because and not self.answers(goal.args[0])
        if node["kind"] == "told":
            return not because and self.answers(goal) is None
        if node["kind"] == "builtin":
            holds = key(goal) == ("distinct", 2) or self.answers(goal) != []
            is_explained = holds and self.explains_library(goal, because)
            return is_explained and all(self.accepts(each, above) for each in because)
        clause = read(self.lines[int(node["source"].partition(":")[2]) - 1])
        head, body = clause.args if key(clause) == (":-", 2) else (clause, "true")
        return (
            node["kind"] == ("fact" if body == "true" else "rule")
            and self.explains(body, because, unify(head, goal, {}))
            and all(self.accepts(each, (*above, node["goal"])) for each in because)
        )

    def explains(self, body, steps, values):
        return values is not None and any(not left for left, _ in self.walk(body, steps, values))

    def explains_library(self, goal, steps):
        """Tell whether the steps are just those of the goals that a builtin has run."""
        name, args = key(goal)[0], getattr(goal, "args", ())
        if key(goal) in GATHERED or name == "forall":
            each = both(args[0], Compound("once", args[1:])) if name == "forall" else None
            cases = self.answers(each or args[GATHERED[key(goal)]])
            return cases is None or self.explains(both("true", *cases), steps, {})
        if name in ("maplist", "include", "exclude"):
            calls = [called(args[0], each) for each in args[1]]
            tests = [read("(G -> true ; true)") for _ in calls]
            tests = [filled(t, {t.args[0].args[0]: g}) for t, g in zip(tests, calls, strict=True)]
            return self.explains(both("true", *(calls if name == "maplist" else tests)), steps, {})
        if name in ("distinct", ","):
            return self.explains(args[-1] if name == "distinct" else goal, steps, {})
        return not steps

    def walk(self, body, steps, values):
        """Yield the steps that are left, and the values, for each way that a body can use some."""
        match body := filled(body, values):
            case "true" | "!":
                yield steps, values
            case Compound("," | "->" | "*->", (first, second)):
                for left, more in self.walk(first, steps, values):
                    yield from self.walk(second, left, more)
            case Compound(";", (Compound("->" | "*->", (test, _)) as then, otherwise)):
                yield from self.walk(then, steps, values)
                yield from self.walk(both(Compound("\\+", (test,)), otherwise), steps, values)
            case Compound(";", branches):
                for branch in branches:
                    yield from self.walk(branch, steps, values)
            case Compound("not", (negated,)):
                yield from self.walk(Compound("\\+", (negated,)), steps, values)
            case Compound("\\+", (Compound("call", args),)):
                inner = called(*args) if args[1:] else args[0]
                yield from self.walk(Compound("\\+", (inner,)), steps, values)
            case Compound("ignore", (goal,)):
                choice = Compound(";", (Compound("->", (goal, "true")), "true"))
                yield from self.walk(choice, steps, values)
            case Compound("catch", (goal, _, recovery)):
                yield from self.walk(Compound(";", (both("true", goal), recovery)), steps, values)
            case Compound(_, args) if key(body) in ONLY_RUN:
                yield from self.walk(args[ONLY_RUN[key(body)]], steps, values)
            case Compound("call", args):
                yield from self.walk(called(*args), steps, values)
            case _ if steps and (more := unify(body, read(steps[0]["goal"]), values)) is not None:
                yield steps[1:], more

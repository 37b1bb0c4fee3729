"""A checker of proofs that shares nothing with the engine but the reader.

It takes a proof's JSON, the program's text with a clause to a line, and the program's model, which
settles what is absent.
"""

from kb.reader import Syntax, read_term
from kb.terms import Compound, Var


def read(text):
    return read_term(text, Syntax()).term


def match(pattern, term, values):
    """Extend `values` so that the pattern becomes the ground term, if it can."""
    if isinstance(pattern, Var):
        return values.setdefault(pattern, term) == term
    if isinstance(pattern, Compound) and isinstance(term, Compound):
        same = (pattern.functor, len(pattern.args)) == (term.functor, len(term.args))
        return same and all(
            match(*pair, values) for pair in zip(pattern.args, term.args, strict=True)
        )
    return pattern == term


def conditions(body):
    if isinstance(body, Compound) and body.functor == ",":
        return conditions(body.args[0]) + conditions(body.args[1])
    return [] if body == "!" else [body]


def is_sound(node, lines, model, above=()):
    goal, because = read(node["goal"]), node["because"]
    if not node["holds"] or goal in above:
        return False
    if node["kind"] == "absent":
        return not because and (goal.args[0].functor, *goal.args[0].args) not in model
    if node["kind"] == "builtin":
        return not because and goal.functor == "\\==" and goal.args[0] != goal.args[1]
    clause = read(lines[int(node["source"].partition(":")[2]) - 1])
    head, *body = clause.args if clause.functor == ":-" else [clause]
    wanted, values = conditions(*body) if body else [], {}
    return (
        node["kind"] == ("rule" if body else "fact")
        and len(wanted) == len(because)
        and match(head, goal, values)
        and all(
            match(part, read(child["goal"]), values)
            for part, child in zip(wanted, because, strict=True)
        )
        and all(is_sound(child, lines, model, (*above, goal)) for child in because)
    )

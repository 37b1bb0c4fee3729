"""Tell whether one term is an instance of another, without running the machine."""

from kb.terms import Compound, Term, Var
from kb.writer import write_canonical


def subsumes(general: Term, special: Term) -> bool:
    """Say whether `special` is an instance of `general`."""
    values: dict[Var, Term] = {}
    pending = [(general, special)]
    while pending:
        match pending.pop():
            case Var() as variable, value:
                first = values.setdefault(variable, value)
                # Python takes 1 and 1.0 for equal, so the texts are compared too.
                if first is not value and (
                    first != value or write_canonical(first) != write_canonical(value)
                ):
                    return False
            case Compound(name, left), Compound(other, right) if name == other:
                if len(left) != len(right):
                    return False
                pending += zip(left, right, strict=True)
            case Compound("[|]", (first, rest)), list(items) if items:
                pending += (first, items[0]), (rest, items[1:])
            case list(items), list(others) if len(items) == len(others):
                pending += zip(items, others, strict=True)
            case one, another if type(one) is not type(another) or one != another:
                return False
    return True

"""Values for variables, on terms as Python values."""

from kb.clauses import parts
from kb.terms import LIST_CELL, Compound, Term, Var, list_with_tail, split_list, variables


class Substitution(dict[Var, Term]):
    """A map from variables to their values.

    A value may hold variables that have values of their own.
    """

    def apply(self, term: Term) -> Term:
        return (
            self._applied(term) if self and any(map(self.__contains__, variables(term))) else term
        )

    def _applied(self, term: Term) -> Term:
        if isinstance(term, Var):
            return self._applied(self[term]) if term in self else term
        if isinstance(term, list) or (isinstance(term, Compound) and term.functor == LIST_CELL):
            items, tail = split_list(term)
            if items:
                return list_with_tail([*map(self._applied, items)], self._applied(tail))
        if isinstance(term, Compound):
            return Compound(term.functor, tuple(map(self._applied, term.args)))
        return term

    def match(self, general: Term, instance: Term) -> None:
        """Give the variables of a term their values in an instance that shares none of them."""
        pending = [(general, instance)]
        while pending:
            general, instance = pending.pop()
            if isinstance(general, Var):
                if general is not instance:
                    self.setdefault(general, instance)
            elif isinstance(general, list) and isinstance(instance, list):
                pending += zip(general, instance, strict=False)
            elif (outer := parts(general)) and (inner := parts(instance)):
                pending += zip(outer[1], inner[1], strict=False)

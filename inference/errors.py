"""Prolog exceptions as Python exceptions, with a constructor for each standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from inference.error_messages import describe
from kb.diagnostics import Diagnostic
from kb.errors import HornbookError
from kb.terms import Compound, Term, Var, compound


class PrologError(HornbookError):
    """A thrown term. Raised inside a predicate, it can be caught by `catch/3`.

    Once it has left a query, `diagnostic` says where it arose, if a source is known.
    """

    def __init__(self, term: Term) -> None:
        super().__init__(term)
        self.term = term
        self.diagnostic: Diagnostic | None = None
        self.remedy = ""

    @property
    def message(self) -> str:
        """What went wrong, without the place."""
        return describe(self.term)

    def __str__(self) -> str:
        if self.diagnostic:
            return str(self.diagnostic)
        return f"{self.message}; {self.remedy}" if self.remedy else self.message


class LimitError(PrologError):
    """A query went over its time, its inferences or its memory."""


class Halt(BaseException):
    """A program called `halt`."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status


def refused_halt() -> HornbookError:
    return HornbookError("the goal stopped at a call of halt, which only `hornbook run` obeys")


@contextmanager
def refusing_halt() -> Iterator[None]:
    """Turn a program's call of `halt` into an error, for a caller that only asks a question."""
    try:
        yield
    except Halt:
        raise refused_halt() from None


class PassThrough(BaseException):
    """Wraps a Python predicate's exception, so that the engine's own handlers let it pass."""

    def __init__(self, error: Exception) -> None:
        super().__init__(error)
        self.error = error


class EffectRefused(BaseException):
    """A sealed engine was about to have an effect. No handler of the program's can catch this."""


def indicator(name: str, arity: int) -> Compound:
    return compound("/", name, arity)


def standard_error(formal: Term, remark: str | None = None) -> PrologError:
    """Return `error(Formal, Context)`. Without a remark, the running predicate is the context."""
    context = Var() if remark is None else compound("context", Var(), remark)
    return PrologError(compound("error", formal, context))


def limit_error(resource: str, remark: str) -> LimitError:
    """Return the error for a limit that was met outside any search."""
    return LimitError(standard_error(compound("resource_error", resource), remark).term)


def memory_error(remark: str) -> LimitError:
    """Return the error for answers that are over the memory limit, though their search was not."""
    return limit_error("memory", remark)


def instantiation_error() -> PrologError:
    return standard_error("instantiation_error")


def uninstantiation_error(culprit: Term) -> PrologError:
    return standard_error(compound("uninstantiation_error", culprit))


def type_error(kind: str, culprit: Term) -> PrologError:
    return standard_error(compound("type_error", kind, culprit))


def domain_error(domain: Term, culprit: Term) -> PrologError:
    return standard_error(compound("domain_error", domain, culprit))


def existence_error(kind: str, *culprits: Term) -> PrologError:
    return standard_error(compound("existence_error", kind, *culprits))


def permission_error(action: str, kind: str, culprit: Term) -> PrologError:
    return standard_error(compound("permission_error", action, kind, culprit))


def representation_error(limit: str) -> PrologError:
    return standard_error(compound("representation_error", limit))


def evaluation_error(kind: str) -> PrologError:
    return standard_error(compound("evaluation_error", kind))


def resource_error(resource: str) -> PrologError:
    return standard_error(compound("resource_error", resource))


def syntax_error(what: Term) -> PrologError:
    return standard_error(compound("syntax_error", what))

"""One sitting at the REPL: an engine that outlives every error."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

from inference import Engine, PrologError
from kb.errors import HornbookError
from kb.terms import Compound, Term, subterms, variables
from repl.answers import Answers
from repl.console import Console
from repl.formats import write_text
from repl.halting import refusing_halt
from repl.options import goal_text

HABITS = {  # what people type at other prompts
    "help": "For help, type :help",
    "exit": "To leave, type :quit",
    "quit": "To leave, type :quit",
}


@dataclass
class Session:
    """What questions and commands act on. With `repeats`, no answer is hidden."""

    engine: Engine
    console: Console
    repeats: bool = False

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """Report an error or Ctrl-C and carry on. Only a closed output ends the sitting."""
        try:
            yield
        except BrokenPipeError:
            raise
        except (Exception, KeyboardInterrupt) as error:
            self.console.error(error)

    def load(self, sources: Iterable[str]) -> None:
        """Load each source that can be loaded, and report the others."""
        for source in sources:
            with self.surviving():
                self.engine.load(source)

    def ask(self, text: str) -> None:
        """Print the answers to a question as they come."""
        text = goal_text(text)
        goal = self.engine.read(text).term
        if _named(goal, ":-", 2):
            raise HornbookError("that is a rule, not a question; to add it, put :tell before it")
        # A halt that is typed leaves the REPL. One in a file is for `hornbook run` to obey.
        leaving = any(part == "halt" or _named(part, "halt", 1) for part in subterms(goal))
        with self.engine.query(text) as search, nullcontext() if leaving else refusing_halt():
            answers = Answers(search, repeats=self.repeats)
            try:
                write_text(answers, self.engine, self.console)
            except PrologError as error:
                if _is_unknown(goal, error.term) and (hint := self._hint(goal)):
                    error.add_note(hint)
                raise
        for note in answers.notes():
            self.console.note(note)
        if not answers.given:
            question = text.removesuffix(".") if "\n" not in text else "GOAL"
            self.console.result(f"false: not provable from these facts. Try :why {question}")

    def _hint(self, goal: Term) -> str | None:
        """Return what may have been meant by a goal that has no predicate."""
        if isinstance(goal, str):
            return HABITS.get(goal)
        if variables(goal):
            return None
        return f"That asked a question. To add it as a fact, type :tell {self.engine.show(goal)}"


def _named(term: Term, name: str, arity: int) -> bool:
    return isinstance(term, Compound) and term.functor == name and len(term.args) == arity


def _is_unknown(goal: Term, error: Term) -> bool:
    """Say whether `error` is that `goal` itself has no predicate."""
    key = (goal.functor, len(goal.args)) if isinstance(goal, Compound) else (goal, 0)
    unknown = Compound("existence_error", ("procedure", Compound("/", key)))
    return isinstance(error, Compound) and error.args[:1] == (unknown,)

"""Loading someone else's rules so that they can be marked."""

from collections.abc import Sequence

from inference.builtins.streams.input_streams import InputEnded
from inference.errors import LimitError
from inference.runtime.loading.consult import is_translated
from inference.runtime.runtime import Runtime
from inference.tools.test.finding import is_test_file
from kb.sources import Source
from kb.terms import Compound, Term, Var
from kb.writer import write_canonical


class MarkingRuntime(Runtime):
    """Its rules cannot rewrite a test file, and a directive that never ends costs only itself."""

    _stopped: set[str] | None = None

    def load_rules(self, sources: Sequence[Source], stopped: set[str]) -> None:
        """Load sources, skipping the `stopped` directives. One that runs away joins them."""
        self._stopped = stopped
        try:
            self.loader.load_all(sources, "user")
        finally:
            self._stopped = None

    def once(
        self, goal: Term, module: str = "user", wanted: Sequence[Var] = ()
    ) -> list[Term] | None:
        match goal:
            case Compound("$expand", (Compound(":", (_, term)), _)) if self.loader.open:
                if is_test_file(self.loader.open[-1].source) and not is_translated(term):
                    return None
        if self._stopped is None or self.running or wanted:
            return super().once(goal, module, wanted)
        directive = write_canonical(goal)
        try:
            return [] if directive in self._stopped else super().once(goal, module)
        except (LimitError, InputEnded) as error:
            self._stopped.add(directive)
            self.notify(f"warning: a directive was stopped while loading: {error}")
            return []

"""Registering the builtins and the features with the core, which does not know them.

Each is named through its package's lazy exports, so nothing is imported until a program uses it.
"""

from collections.abc import Sequence

from inference import builtins, datalog, expert, explain, forward, tools
from inference.program.builtin_registry import register_modules
from inference.runtime.runtime import Runtime
from kb.terms import Compound, Term

register_modules(
    "inference.builtins.kernel_declarations",
    "inference.builtins.declarations",
    "inference.builtins.loading",
    "inference.builtins.query_control",
    "inference.builtins.term_output",
    "inference.builtins.text_conversion",
    "inference.explain.family_labels",
    "inference.builtins.text_join_split",
    "inference.builtins.flags",
    "inference.builtins.reflection",
    "inference.builtins.numbers",
    "inference.builtins.char_type",
    "inference.builtins.term_parsing",
    "inference.builtins.time_and_statistics",
    "inference.builtins.dates",
    "inference.builtins.term_input",
    "inference.builtins.character_io",
    "inference.builtins.stream_control",
    "inference.builtins.listing",
    "inference.builtins.messages",
    "inference.explain.why_not.builtins",
    "inference.builtins.files",
    "inference.tools.test.builtins",
    "inference.tools.test.coverage",
    "inference.forward.chainer",
    "inference.expert.builtins",
)


def _asks_for_number(directive: Term) -> bool:
    """Tell whether a directive declares a question for a number, which makes decimals exact.

    A number that a person gives is exact, as a table's is. Bundled advisers only compare one.
    """
    match directive:
        case Compound("askable", (_, _, "number" | Compound("number", _))):
            return True
    return False


def install(runtime: Runtime) -> None:
    """Give a new runtime the hooks by which each feature starts."""

    def start_forward_rules(library: str, module: str) -> None:
        if library == "forward":
            forward.Chainer.of(runtime).enable(module)

    def add_interview_goal(module: str, goal: Term) -> None:
        expert.ExpertSystem.of(runtime).add_goal(module, goal)

    def watch_table(pred: int, columns: Sequence[str]) -> None:
        tools.NearMissChecker.of(runtime).add_frame(pred, columns)

    hooks = runtime.hooks
    hooks.library_imported.append(start_forward_rules)
    hooks.directives["goal", 1] = add_interview_goal
    hooks.exact_directives["askable"] = _asks_for_number
    hooks.start_bottom_up = lambda: datalog.BottomUp(runtime)
    hooks.table_added.append(watch_table)
    hooks.sources_read.append(
        lambda written, complete: tools.warn_of_bugs(runtime, written, complete)
    )
    hooks.unknown_predicate.append(lambda key: explain.suggest_family(runtime, key))


Runtime.install = install
Runtime.arithmetic_of = lambda runtime: builtins.Arithmetic(runtime)
Runtime.output_of = lambda runtime: builtins.Streams.of(runtime)

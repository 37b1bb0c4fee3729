"""Finding people by their names."""

from typing import TYPE_CHECKING

from inference.errors import existence_error, indicator
from inference.explain.people import people_of
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import need_text
from kb.terms import Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


@builtin("named(+Words, ?Person)", pure=True)
def named(runtime: "Runtime", words: Term, _: Term) -> Result:
    """Person has a name with all of Words in it, whatever their order, case and accents.
    It searches the facts of `name/2` and `other_name/2`, and those of `title/2` too if that
    finds nobody."""
    if ("name", 2) not in runtime.store.defined("user"):
        error = existence_error("procedure", indicator("named", 2))
        error.remedy = "the built-in named/2 searches a GEDCOM file, and none is loaded"
        raise error
    return [(None, person) for person in people_of(runtime).named(need_text(words))]

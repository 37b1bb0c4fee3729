"""The option lists of the stream predicates."""

from collections.abc import Container
from typing import TYPE_CHECKING

from inference.builtins.arguments import need_atom, need_bound, need_integer, need_list
from inference.errors import domain_error, type_error
from inference.streams.spelling import operators, portrayed
from kb import characters
from kb.numerals import show_number, write_number
from kb.operators import MAX_PRIORITY
from kb.terms import Compound, Term, Var
from kb.writer import with_full_stop, write_term

if TYPE_CHECKING:
    from inference.runtime import Runtime

SWITCHES = ("quoted", "ignore_ops", "numbervars", "portray", "dotlists", "no_lists", "cycles")
ENDINGS = ("fullstop", "nl")


def read_options(options: Term, switches: Container[str] = ()) -> dict[str, Term]:
    """Return the value of each `name(Value)` or `name = Value`. A bare switch is `true`."""
    found: dict[str, Term] = {}
    for option in need_list(options):
        match need_bound(option):
            case Compound("=", (name, value)):
                found[need_atom(name)] = value
            case Compound(name, (value,)):
                found[name] = value
            case str(name) if name in switches:
                found[name] = "true"
            case _:
                raise type_error("option", option)
    return found


def need_boolean(term: Term) -> bool:
    if need_bound(term) not in ("true", "false", "on", "off"):
        raise type_error("bool", term)
    return term in ("true", "on")


def need_choice(term: Term, domain: str, choices: Container[str]) -> str:
    if (name := need_atom(term)) not in choices:
        raise domain_error(domain, term)
    return name


def variable_names(bindings: Term) -> dict[Var, str]:
    """Return the names in a list of `Name = Variable`. Of two for one variable, the first holds."""
    names: dict[Var, str] = {}
    for binding in need_list(bindings):
        match need_bound(binding):
            case Compound("=", (given, variable)):
                name = need_atom(given)
                if not (characters.is_word(name) and characters.starts_variable(name[0])):
                    raise domain_error("variable_name", name)
                if isinstance(variable, Var):
                    names.setdefault(variable, name)
            case _:
                raise type_error("variable_assignment", binding)
    return names


def written(runtime: "Runtime", term: Term, options: Term) -> str:
    """Return what `write_term/2` writes."""
    given = read_options(options, SWITCHES + ENDINGS)
    on = {name for name in SWITCHES + ENDINGS if need_boolean(given.get(name, "false"))}
    priority = need_integer(given.get("priority", MAX_PRIORITY))
    if not 0 <= priority <= MAX_PRIORITY:
        raise domain_error("operator_priority", priority)
    spacing = need_choice(
        given.get("spacing", "standard"), "spacing", ("standard", "next_argument")
    )
    module = runtime.modules.get(need_atom(given.get("module", "user")))
    text = write_term(
        portrayed(runtime, term) if "portray" in on else term,
        module.syntax.operators if module else operators(runtime),
        quoted="quoted" in on,
        ignore_ops="ignore_ops" in on,
        numbervars="numbervars" in on or ("portray" in on and "numbervars" not in given),
        spacing=spacing == "next_argument",
        priority=priority,
        max_depth=max(0, need_integer(given.get("max_depth", 0))),
        names=variable_names(given.get("variable_names", [])),
        unicode_escapes=True,
        dotlists="dotlists" in on,
        no_lists="no_lists" in on,
        numeral=write_number if "quoted" in on else show_number,
    )
    if "fullstop" in on:
        return with_full_stop(text) + ("\n" if "nl" in on else " ")
    return f"{text}\n" if "nl" in on else text

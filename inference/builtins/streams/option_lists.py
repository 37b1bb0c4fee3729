"""Read the option lists of `open/4`, `write_term/2` and the like. No option is ignored."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from inference.builtins.streams.stream import CODECS
from inference.errors import PrologError, domain_error, standard_error, type_error
from inference.runtime.argument_checks import need_atom, need_bound, need_list
from inference.runtime.runtime import Runtime
from kb import syntax_characters
from kb.terms import Compound, Term, Var
from kb.writer import show

SWITCHES = (
    *("quoted", "ignore_ops", "numbervars", "portray", "portrayed", "dotlists", "no_lists"),
    *("cycles", "brace_terms", "fullstop", "nl"),
)
ON, OFF = ("true", "on"), ("false", "off")
# In the order in which they apply, since a type brings an encoding with it.
SETTINGS = {
    "type": ("text", "binary"),
    "encoding": (*CODECS, "default"),
    "eof_action": ("eof_code", "error", "reset"),
    "newline": ("posix", "dos", "detect"),
    "buffer": ("full", "line", "false"),
}
OTHER_NAMES = {"UTF-8": "utf8", "utf-8": "utf8", "ISO-8859-1": "iso_latin_1"}


class OptionSet(NamedTuple):
    """The options that a predicate accepts.

    Those in `taken` may have any value: they are honoured, or concern what does not exist here,
    such as blobs. Those in `limited` are refused unless they have one of the listed values.
    """

    purpose: str
    taken: str
    limited: Mapping[str, Sequence[Term]] = {}

    def __contains__(self, name: object) -> bool:
        return name in self.limited or name in self.taken.split()


WRITING = OptionSet(
    "writing a term",
    f"{' '.join(SWITCHES)} priority spacing module max_depth variable_names blobs "
    "character_escapes_unicode",
    {"attributes": ["ignore"], "back_quotes": ["codes", "chars"], "character_escapes": ON}
    | {"partial": OFF, "portray_goal": [], "quote_non_ascii": OFF, "float_format": []},
)
LISTING = OptionSet(
    "writing a clause",
    "variable_names module",
    dict.fromkeys(WRITING.taken.split(), ())
    | dict(WRITING.limited)
    | {"indent": [0], "quoted": ON, "numbervars": ON, "spacing": ["next_argument"]}
    | {"portray": OFF, "portrayed": OFF, "ignore_ops": OFF},
)
READING = OptionSet(
    "reading a term",
    "variable_names variables singletons term_position syntax_errors double_quotes back_quotes "
    "backquoted_string module quasi_quotations process_comment",
    {"character_escapes": ON, "cycles": OFF, "dotlists": OFF, "var_prefix": OFF}
    | {"comments": [], "subterm_positions": []},
)
OPENING = OptionSet(
    "opening a file",
    "type alias eof_action reposition encoding bom newline buffer close_on_abort wait",
    {"create": [["default"]], "locale": ["default"], "lock": ["none"]},
)
CLOSING = OptionSet("closing a stream", "force")
FINDING = OptionSet(
    "finding a file",
    "extensions relative_to access file_errors solutions expand",
    {"file_type": ["txt", "regular", "prolog", "source", "directory"]},
)
LOADING = OptionSet(
    "loading a file",
    "if imports reexport must_be_module silent autoload check_script qcompile register",
    {"encoding": ["utf8"], "dialect": ["swi"], "format": ["source"], "scope_settings": ON}
    | {"expand": OFF, "optimise": OFF, "sandboxed": OFF}
    | dict.fromkeys(("derived_from", "modified", "module", "redefine_module", "stream"), ()),
)
FLAG = OptionSet("making a flag", "keep access type")
TESTING = OptionSet(
    "running tests", "silent", {"load": ["always", "normal"], "run": ["manual"], "sto": OFF}
)
CSV = OptionSet(
    "CSV", "separator ignore_quotes strip skip_header convert case functor arity match_arity"
)
# By the names that the library gives to '$options'/4.
OF_LIBRARY = {"csv": CSV, "read": READING, "find": FINDING, "test": TESTING}


def named_option(option: Term) -> tuple[str, Term]:
    """Return the parts of `name(Value)` or `name = Value`. A bare switch is `true`."""
    match need_bound(option):
        case Compound("=", (name, value)):
            return need_atom(name), value
        case Compound(name, (value,)):
            return name, value
        case str(name) if name in SWITCHES:
            return name, "true"
    raise type_error("option", option)


def read_options(runtime: Runtime, options: Term, offered: OptionSet) -> dict[str, Term]:
    """Return the value of each option.

    An unknown one is no error, as in SWI-Prolog: it only warns.
    """
    found: dict[str, Term] = {}
    for name, value in map(named_option, need_list(options)):
        if name not in offered:
            runtime.warn_once(f"{show(name)} is not an option for {offered.purpose}")
        elif name not in offered.taken.split() and value not in offered.limited[name]:
            raise unsupported(Compound(name, (value,)))
        found[name] = value
    return found


def unsupported(option: Term) -> PrologError:
    formal = Compound("domain_error", ("supported_option", option))
    return standard_error(formal, "Hornbook lacks it, so leave it out")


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
                if not (
                    syntax_characters.is_word(name) and syntax_characters.starts_variable(name[0])
                ):
                    raise domain_error("variable_name", name)
                if isinstance(variable, Var):
                    names.setdefault(variable, name)
            case _:
                raise type_error("variable_assignment", binding)
    return names

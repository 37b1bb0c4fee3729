"""Prolog flags: their defaults, `set_prolog_flag/2` and `current_prolog_flag/2`."""

import sys

from inference.builtins.streams.option_lists import FLAG, need_boolean, need_choice, read_options
from inference.errors import domain_error, permission_error, standard_error, type_error
from inference.kernel.constants.instructions import Register
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import need_atom, need_bound
from inference.runtime.runtime import Runtime
from kb.clauses import qualified_like, unqualified
from kb.terms import Term, Var, compound, variables
from kb.value_formats import is_currency, is_locale

READ_ONLY: dict[str, Term] = {
    "bounded": "false",
    "max_integer": (1 << 63) - 1,
    "min_integer": -(1 << 63),
    "max_tagged_integer": (1 << 56) - 1,
    "min_tagged_integer": -(1 << 56),
    "integer_rounding_function": "toward_zero",
    "max_arity": "unbounded",
    "max_procedure_arity": int(Register.MAX_ARITY),
    "max_char_code": sys.maxunicode,
    "float_max": sys.float_info.max,
    "float_min": sys.float_info.min,
    "float_max_integer": float(1 << 53),
    "address_bits": 64,
    # Files test these to choose their code, and that for SWI-Prolog is the code that runs here.
    "dialect": "swi",
    "version": 90004,
    "version_data": compound("swi", 9, 0, 4, []),
    "hornbook": "true",
    "threads": "false",
}
QUOTES = ("codes", "chars", "atom", "string")
# The values that a flag can take, its default first.
CHOICES: dict[str, tuple[str, ...]] = {
    "double_quotes": QUOTES,
    "back_quotes": ("codes", "chars", "string", "symbol_char"),
    "decimals": ("float", "exact"),
    "unknown": ("error", "fail", "warning"),
    "occurs_check": ("false", "true", "error"),
    "float_overflow": ("error", "infinity"),
    "float_zero_div": ("error", "infinity"),
    "float_undefined": ("error", "nan"),
    "float_underflow": ("ignore", "error"),
    "float_rounding": ("to_nearest", "to_positive", "to_negative", "to_zero"),
    "rational_syntax": ("compatibility", "natural"),
}
ON = "autoload character_escapes debug_on_error gc generate_debug_info last_call_optimisation"
OFF = """allow_variable_name_as_functor char_conversion color_term debug iso optimise
    prefer_rationals protect_static_code tty_control var_prefix verbose_autoload"""
# Accepting another value for one of these, and then ignoring it, would give wrong answers.
FIXED = frozenset(
    {"occurs_check", "float_rounding", "float_underflow", "rational_syntax", "var_prefix"}
    | {"character_escapes", "allow_variable_name_as_functor", "allow_dot_in_atom", "encoding"}
    | {"float_format", "print_write_options", "write_attributes", "character_escapes_unicode"}
    | {"max_rational_size", "max_answers_for_subgoal", "max_table_answer_size"}
    | {"max_table_subgoal_size"}
)
TYPES: dict[str, type | tuple[type, ...]] = {
    "boolean": str,
    "atom": str,
    "integer": int,
    "float": (int, float),
    "term": object,
}
FOR_FORMATS = {"currency": is_currency, "locale": is_locale}  # unless a program has made its own
BOOLEANS = {"true": "true", "on": "true", "false": "false", "off": "false"}


def _options(*names: str, **values: Term) -> list[Term]:
    return [
        compound(name, value) for name, value in (dict.fromkeys(names, "true") | values).items()
    ]


DEFAULTS: dict[str, Term] = {
    **{name: values[0] for name, values in CHOICES.items()},
    **dict.fromkeys(ON.split(), "true"),
    **dict.fromkeys(OFF.split(), "false"),
    "argv": [],
    "encoding": "utf8",
    "float_format": "~15|",
    "write_attributes": "ignore",
    "character_escapes_unicode": "true",
    "allow_dot_in_atom": "false",
    "verbose": "silent",
    "verbose_load": "silent",
    "on_error": "print",
    "on_warning": "print",
    "table_space": 1 << 30,
    "answer_write_options": _options("quoted", "portray", max_depth=10, spacing="next_argument"),
    "print_write_options": _options("portray", "quoted", "numbervars"),
}


def _flags(runtime: Runtime, module: str) -> dict[str, Term]:
    syntax = runtime.modules[module].syntax
    quotes = {"double_quotes": syntax.double_quotes, "back_quotes": syntax.back_quotes}
    return {
        **READ_ONLY,
        **DEFAULTS,
        "stack_limit": runtime.limits.memory,
        "prefer_rationals": "true" if runtime.db.is_exact else "false",
        **runtime.flags,
        **quotes,
        "unknown": runtime.modules.unknown(module),
        "decimals": "exact" if runtime.db.is_exact else "float",
    }


def _checked(name: str, value: Term, old: Term | None) -> Term:
    """Return a flag's new value, which must be of the same type as the old."""
    if name in CHOICES:
        if need_atom(value) not in CHOICES[name]:
            raise domain_error(name, value)
    elif old in ("true", "false") and name not in ("verbose_load", "autoload"):
        if not isinstance(value, str) or value not in BOOLEANS:
            raise type_error("bool", value)
        return BOOLEANS[value]
    elif isinstance(old, int) and not isinstance(value, int):
        raise type_error("integer", value)
    return value


@builtin("set_prolog_flag(+Flag, +Value)")
def set_prolog_flag(runtime: Runtime, flag: Term, value: Term) -> Result:
    """Flag is set to Value. `unknown` and those about quotes hold for one module."""
    module, plain = unqualified(flag, runtime.source_module.name)
    name = need_atom(plain)
    for variable in variables(value):
        need_bound(variable)
    made_with = runtime.flag_options.get(name, {})
    _check_type(str(made_with.get("type", "term")), value)
    if name in READ_ONLY or made_with.get("access") == "read_only":
        raise permission_error("modify", "flag", name)
    old = _flags(runtime, module).get(name)
    if old is None and name not in runtime.flag_options and runtime.flags.get("iso") == "true":
        raise domain_error("prolog_flag", name)
    value = value if made_with.get("type") == "term" else _checked(name, value, old)
    if name in FOR_FORMATS and name not in runtime.flag_options and not FOR_FORMATS[name](value):
        raise domain_error(name, value)
    if (name in FIXED and value != old) or (name, value) == ("back_quotes", "symbol_char"):
        advice = "; use unify_with_occurs_check/2" if name == "occurs_check" else ""
        remark = f"Hornbook does not support {value}{advice}"
        raise standard_error(compound("permission_error", "modify", "flag", name), remark)
    if name == "iso":
        runtime.db.is_iso = value == "true"
    if value != old:
        runtime.drop_tables()  # any table may rest on a flag
    if name in ("double_quotes", "back_quotes"):
        setattr(runtime.modules[module].syntax, name, value)
    elif name == "unknown":
        runtime.modules[module].unknown = need_atom(value)
    elif name == "decimals":
        _set_decimals(runtime, need_atom(value))
    else:
        runtime.flags[name] = value
    return True


@builtin("create_prolog_flag(+Flag, +Value, +Options)")
def create_prolog_flag(runtime: Runtime, flag: Term, value: Term, options: Term) -> Result:
    """Flag is made, with Value. The Options are keep, access and type."""
    given = read_options(runtime, options, FLAG)
    name = need_atom(unqualified(flag, "user")[1])
    if need_boolean(given.get("keep", "false")) and name in _flags(runtime, "user"):
        return True
    need_choice(
        given.get("access", "read_write"), "prolog_flag_access", ("read_write", "read_only")
    )
    _check_type(need_choice(given.get("type", "term"), "prolog_flag_type", TYPES), value)
    runtime.flag_options[name] = {}
    set_prolog_flag(runtime, flag, value)
    runtime.flag_options[name] = given
    return True


def _check_type(kind: str, value: Term) -> None:
    if kind == "boolean":
        need_boolean(value)
    elif not isinstance(value, TYPES[kind]):
        raise type_error(kind, value)


@builtin("current_prolog_flag(?Flag, ?Value)", pure=True)
def current_prolog_flag(runtime: Runtime, flag: Term, _: Term) -> Result:
    """Flag has Value."""
    module, name = unqualified(flag, runtime.source_module.name)
    flags = _flags(runtime, module)
    if isinstance(name, Var):
        return [(qualified_like(flag, each), value) for each, value in flags.items()]
    if need_atom(name) not in flags and runtime.flags.get("iso") == "true":
        raise domain_error("prolog_flag", name)
    return name in flags and (None, flags[need_atom(name)])


def _set_decimals(runtime: Runtime, value: str) -> None:
    reading = runtime.loader.open[-1] if runtime.loader.open else None
    # A saved file of format 1 may follow `exact` with `float`, and then `exact` is meant.
    if not (reading and reading.sets_exact):
        runtime.decimals.set_flag(value, reading.source.label if reading else None)
    if reading and value == "exact":
        reading.sets_exact = True

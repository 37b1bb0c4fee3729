"""A game's settings: its setting/2 facts, which a later source or the command line replaces."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from inference.engine import Engine
from inference.games.rules import GameError, defines, ground_key
from kb.diagnostics import SourceError
from kb.terms import Compound, Term

WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
TYPES = {
    "boolean": "true or false",
    "integer": "a whole number",
    "nonneg": "a whole number from 0 up",
    "positive_integer": "a whole number from 1 up",
}


def settle(engine: Engine, changes: Iterable[str]) -> dict[str, Term]:
    """Leave one fact for each setting, apply `changes` such as `limit=3`, and return them all."""
    given: dict[str, list[Term]] = {}
    if defines(engine, "setting", 2):
        for clause in engine.clauses("setting", 2):
            match clause.term:
                case Compound("setting", (str(name), value)) if ground_key(value):
                    given.setdefault(name, []).append(value)
    settings = {name: values[-1] for name, values in given.items()}
    for change in changes:
        word, has_value, text = change.partition("=")
        name = _named(word.strip(), list(settings))
        settings[name] = _value(engine, name, text if has_value else "true", given[name][0])
    for name, value in settings.items():
        _check(engine, name, value)
        if len(given[name]) > 1 or ground_key(value) != ground_key(given[name][0]):
            engine.retract("setting", name, ...)
            engine.add(Compound("setting", (name, value)))
    return settings


def _named(word: str, names: list[str]) -> str:
    plain = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode().lower()
    for name in (word, plain.replace("-", "_")):
        if name in names:
            return name
    if not names:
        raise GameError(f"cannot set {word}: the game has no setting/2 facts")
    near = "".join(f"; did you mean {name}?" for name in get_close_matches(plain, names, 1))
    raise GameError(f"cannot set {word}: the game's settings are {', '.join(names)}{near}")


def _value(engine: Engine, name: str, text: str, default: Term) -> Term:
    if isinstance(default, list) and not text.lstrip().startswith("["):
        text = f"[{text if ',' in text else ','.join(text.split())}]"
    if default in ("true", "false"):
        text = WORDS.get(text.lower(), text.lower())
    try:
        value = engine.read(text).term
    except SourceError as error:
        cause = error.diagnostics[0].message if text.strip() else "no value follows the ="
        raise GameError(f"cannot set {name} to {text!r}: {cause}") from None
    if ground_key(value) is None:
        raise GameError(f"cannot set {name} to {text}: a capital starts a variable, so quote it")
    return value


def _check(engine: Engine, name: str, value: Term) -> None:
    if not defines(engine, "setting_type", 2):
        return
    types = [each["Type"] for each in engine.query("setting_type(Name, Type)", {"Name": name})]
    given = {"Types": types, "Value": value}
    if types and not list(engine.query("member(_T, Types), is_of_type(_T, Value)", given)):
        wanted = ", or ".join(_wanted(engine, each) for each in types)
        raise GameError(f"the setting {name} cannot be {engine.show(value)}: it is {wanted}")


def _wanted(engine: Engine, kind: Term) -> str:
    match kind:
        case Compound("list", (inner,)):
            return f"a list, each item {_wanted(engine, inner)}"
        case Compound("oneof", (list(choices),)):
            return " or ".join(map(engine.show, choices))
        case Compound("between", (low, high)):
            return f"from {engine.show(low)} to {engine.show(high)}"
    return TYPES.get(engine.show(kind), f"of the type {engine.show(kind)}")

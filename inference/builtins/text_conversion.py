"""Builtins that convert between atoms, strings, numbers and lists, such as `atom_codes/2`."""

from collections.abc import Callable

from inference.errors import syntax_error, type_error
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import (
    MAX_CODE,
    any_text,
    atomic_text,
    is_character,
    need_atomic_text,
    need_bound,
    need_integer,
    need_natural,
    need_text,
    text_error,
)
from inference.runtime.runtime import Runtime
from kb.char_type_classes import lower, upper
from kb.numerals import write_number
from kb.reader import read_number
from kb.support.time_checks import paced
from kb.terms import Compound, Number, String, Term, Var, split_list


def _codes(text: str) -> Term:
    return [*map(ord, paced(text))]


def _characters(text: str) -> Term:
    return [*text]


def _list_or_string(term: Term) -> str:
    """Return the text of a list, or of a string, since double quotes traditionally made a list."""
    text = any_text(term) if isinstance(term, (list, String)) else None
    if text is None:
        raise text_error(term, "list")
    return text


def _spelled(text: str, given: Term, spell: Callable[[str], Term]) -> Result:
    """Unify the second argument with `spell(text)`, or compare the texts if it has one already."""
    if isinstance(given, (list, String)) and (other := any_text(given)) is not None:
        return text == other
    if not isinstance(given, (list, Var)) and not split_list(given)[0]:
        raise type_error("list", given)
    return None, spell(text)


@builtin("atom_length(+Atom, ?Length)", pure=True)
@builtin("string_length(+Atom, ?Length)", pure=True)
def atom_length(atom: Term, length: Term) -> Result:
    """Atom has Length characters."""
    size = len(atom if type(atom) is str else need_text(atom))
    return (None, size) if type(length) is Var else size == need_integer(length)


def _atom_and_list(atom: Term, items: Term, spell: Callable[[str], Term]) -> Result:
    if type(atom) is Var:
        return _list_or_string(items), None
    return _spelled(need_atomic_text(atom, "atom"), items, spell)


@builtin("atom_chars(?Atom, ?Characters)", pure=True)
def atom_chars(atom: Term, characters: Term) -> Result:
    """Atom is spelled by the list Characters."""
    if type(atom) is str and type(characters) is Var:
        return None, [*atom]
    return _atom_and_list(atom, characters, _characters)


@builtin("atom_codes(?Atom, ?Codes)", pure=True)
def atom_codes(atom: Term, codes: Term) -> Result:
    """Atom is spelled by the list Codes."""
    if type(atom) is str and type(codes) is Var:
        return None, [*map(ord, paced(atom))]
    return _atom_and_list(atom, codes, _codes)


@builtin("char_code(?Character, ?Code)", pure=True)
def char_code(character: Term, code: Term) -> Result:
    """Character has the Unicode number Code."""
    if not isinstance(character, Var) and not is_character(character):
        raise type_error("character", character)
    if isinstance(character, str) and isinstance(code, Var):
        return None, ord(character)
    number = need_integer(code)
    if not 0 <= number <= MAX_CODE:
        raise type_error("character_code", code)
    return chr(number), None


def _read(runtime: Runtime, text: str) -> Number | None:
    return read_number(text, runtime.db.is_exact)


@builtin("atom_number(?Atom, ?Number)", pure=True)
def atom_number(runtime: Runtime, atom: Term, number: Term) -> Result:
    """Atom spells Number. Text that is no number fails."""
    if isinstance(atom, (str, String)):
        value = _read(runtime, atom if isinstance(atom, str) else atom.text)
        return value is not None and (None, value)
    if not isinstance(atom, Var):
        raise type_error("atom", atom)
    return _numeral(need_bound(number)), None


def _numeral(number: Term) -> str:
    if isinstance(number, (str, String, Var, Compound, list)):
        raise type_error("number", number)
    return write_number(number)


def _need_number(runtime: Runtime, text: str) -> Number:
    value = _read(runtime, text.lstrip())
    if value is None:
        raise syntax_error("illegal_number")
    return value


def _number_and_list(
    runtime: Runtime, number: Term, items: Term, spell: Callable[[str], Term]
) -> Result:
    if isinstance(number, Var):
        return _need_number(runtime, _list_or_string(items)), None
    numeral = _numeral(number)
    if isinstance(items, (list, String)) and (text := any_text(items)) is not None:
        return _need_number(runtime, text), None
    if isinstance(items, list) and not any(isinstance(item, Var) for item in items):
        _list_or_string(items)  # raises the error for the element that is no character
    return None, spell(numeral)


@builtin("number_codes(?Number, ?Codes)", pure=True)
def number_codes(runtime: Runtime, number: Term, codes: Term) -> Result:
    """Number is spelled by the list Codes."""
    return _number_and_list(runtime, number, codes, _codes)


@builtin("number_chars(?Number, ?Characters)", pure=True)
def number_chars(runtime: Runtime, number: Term, characters: Term) -> Result:
    """Number is spelled by the list Characters."""
    return _number_and_list(runtime, number, characters, _characters)


@builtin("number_string(?Number, ?String)", pure=True)
def number_string(runtime: Runtime, number: Term, string: Term) -> Result:
    """Number is spelled by String, with or without space around it. Other text fails."""
    if isinstance(string, Var):
        return None, String(_numeral(need_bound(number)))
    text = string if isinstance(string, str) else _list_or_string(string)
    value = _read(runtime, text.strip())
    return value is not None and (value, None)


@builtin("name(?Atomic, ?Codes)", pure=True)
def name(runtime: Runtime, atomic: Term, codes: Term) -> Result:
    """Atomic is spelled by Codes, and is a number if they spell one."""
    if not isinstance(atomic, Var):
        return _spelled(need_atomic_text(atomic), codes, _codes)
    text = _list_or_string(codes)
    value = _read(runtime, text)
    return text if value is None else value, None


@builtin("atom_string(?Atom, ?String)", pure=True)
def atom_string(atom: Term, string: Term) -> Result:
    """Atom has the same text as String."""
    if (text := any_text(atom)) is not None:
        return (None, String(text)) if isinstance(string, Var) else text == any_text(string)
    if (text := any_text(string)) is not None:
        return text, None
    if not isinstance(atom, Var):
        raise type_error("atom", atom)
    raise type_error("string", need_bound(string))


@builtin("string_to_atom(?String, ?Atom)", pure=True)
def string_to_atom(string: Term, atom: Term) -> Result:
    """String has the same text as Atom."""
    if (text := any_text(string)) is not None:
        return (None, text) if isinstance(atom, Var) else text == any_text(atom)
    if (text := any_text(atom)) is not None:
        return String(text), None
    if not isinstance(string, Var):
        raise type_error("string", string)
    raise type_error("atom", need_bound(atom))


def _string_and_list(string: Term, items: Term, spell: Callable[[str], Term]) -> Result:
    if isinstance(string, Var):
        return String(_list_or_string(items)), None
    return _spelled(need_text(string), items, spell)


@builtin("string_chars(?String, ?Characters)", pure=True)
def string_chars(string: Term, characters: Term) -> Result:
    """String is spelled by the list Characters."""
    return _string_and_list(string, characters, _characters)


@builtin("string_codes(?String, ?Codes)", pure=True)
def string_codes(string: Term, codes: Term) -> Result:
    """String is spelled by the list Codes."""
    return _string_and_list(string, codes, _codes)


def strict_text(term: Term) -> str:
    """Return the text of an atom, a string or a list, but not of a number."""
    if isinstance(term, (str, String, list, Var, Compound)):
        return need_text(term)
    raise type_error("text", term)


@builtin("text_to_string(+Text, -String)", pure=True)
def text_to_string(text: Term, _: Term) -> Result:
    """Text, which is an atom, a string or a list, has the characters of String."""
    return None, String(strict_text(text))


@builtin("string_code(?Index, +String, -Code)", pure=True)
def string_code(index: Term, string: Term, _: Term) -> Result:
    """The character at Index, counting from 1, of String has Code."""
    text = strict_text(string)
    if isinstance(index, Var):
        return ((place, None, ord(char)) for place, char in enumerate(text, 1))
    place = need_natural(index)
    return 0 < place <= len(text) and (None, None, ord(text[place - 1]))


def _in_case(source: Term, given: Term, change: Callable[[str], str], string: bool) -> Result:
    text = change(need_atomic_text(source))
    if isinstance(given, Var):
        return None, String(text) if string else text
    return text == atomic_text(given)


@builtin("upcase_atom(+Text, -Upper)", pure=True)
def upcase_atom(text: Term, changed: Term) -> Result:
    """Text in capitals is the atom Upper."""
    return _in_case(text, changed, upper, False)


@builtin("downcase_atom(+Text, -Lower)", pure=True)
def downcase_atom(text: Term, changed: Term) -> Result:
    """Text in small letters is the atom Lower."""
    return _in_case(text, changed, lower, False)


@builtin("string_upper(+Text, -Upper)", pure=True)
def string_upper(text: Term, changed: Term) -> Result:
    """Text in capitals is the string Upper."""
    return _in_case(text, changed, upper, True)


@builtin("string_lower(+Text, -Lower)", pure=True)
def string_lower(text: Term, changed: Term) -> Result:
    """Text in small letters is the string Lower."""
    return _in_case(text, changed, lower, True)

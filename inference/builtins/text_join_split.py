"""Builtins that join and split text: `atom_concat/3`, `sub_atom/5`, `split_string/4` and others."""

import re
from collections.abc import Callable, Iterable, Iterator

from inference.builtins.text_conversion import strict_text
from inference.errors import domain_error, instantiation_error, resource_error
from inference.program.builtin_registry import Result, Row, builtin
from inference.runtime.argument_checks import need_atomic_text, need_list, need_natural, need_text
from inference.runtime.runtime import Runtime
from kb.char_type_classes import lower
from kb.support.time_checks import paced, safepoint
from kb.terms import String, Term, Var, split_list

Maker = Callable[[str], Term]
SHORT = 1 << 16  # characters, which any memory limit allows
BYTES_PER_CHARACTER = 4  # at most


def _check_size(runtime: Runtime, characters: int) -> None:
    if characters * BYTES_PER_CHARACTER > runtime.running[-1].watchdog.limits.memory:
        raise resource_error("memory")


def _known(term: Term) -> str | None:
    return None if type(term) is Var else need_atomic_text(term)


def _concatenate(
    runtime: Runtime, start: str | None, end: str | None, whole: str | None, make: Maker
) -> Result:
    if whole is None:
        if start is None or end is None:
            raise instantiation_error()
        if len(start) + len(end) > SHORT:
            _check_size(runtime, len(start) + len(end))
        return None, None, make(start + end)
    if start is not None:
        if end is not None:
            return start + end == whole
        return whole.startswith(start) and (None, make(whole[len(start) :]), None)
    if end is not None:
        return whole.endswith(end) and (make(whole[: len(whole) - len(end)]), None, None)
    return ((make(whole[:cut]), make(whole[cut:]), None) for cut in range(len(whole) + 1))


@builtin("atom_concat(?Start, ?End, ?Whole)", pure=True)
def atom_concat(runtime: Runtime, start: Term, end: Term, whole: Term) -> Result:
    """Start followed by End is the atom Whole."""
    if type(start) is str and type(end) is str and type(whole) is Var:
        return _concatenate(runtime, start, end, None, str)
    return _concatenate(runtime, _known(start), _known(end), _known(whole), str)


@builtin("string_concat(?Start, ?End, ?Whole)", pure=True)
def string_concat(runtime: Runtime, start: Term, end: Term, whole: Term) -> Result:
    """Start followed by End is the string Whole."""
    return _concatenate(runtime, _known(start), _known(end), _known(whole), String)


@builtin("text_concat(?Start, ?End, ?Whole)", pure=True)
def text_concat(runtime: Runtime, start: Term, end: Term, whole: Term) -> Result:
    """Start followed by End is Whole, which is a string or a list if one of them is."""
    terms = start, end, whole
    first, second, both = (None if isinstance(term, Var) else need_text(term) for term in terms)
    lists = [term for term in terms if isinstance(term, list)]

    def make(text: str) -> Term:
        if String in map(type, terms):
            return String(text)
        if any(isinstance(item, str) for items in lists for item in items[:1]):
            return [*text]
        return [*map(ord, paced(text))] if lists else text

    return _concatenate(runtime, first, second, both, make)


def _count(term: Term) -> int | None:
    return None if type(term) is Var else need_natural(term)


def _occurrences(text: str, part: str, start: int) -> Iterator[Row]:
    while start >= 0:
        yield None, start, len(part), len(text) - start - len(part), None
        start = text.find(part, start + 1)


def _part_of(terms: tuple[Term, Term, Term, Term, Term], kind: str, make: Maker) -> Result:
    text = need_atomic_text(terms[0], kind)
    before, length, after = _count(terms[1]), _count(terms[2]), _count(terms[3])
    size = len(text)
    if type(terms[4]) is not Var:
        return _find(text, before, after, need_atomic_text(terms[4], kind))
    if length is not None and before is None and after is not None:
        before = size - length - after
    elif length is None and before is not None and after is not None:
        length = size - before - after
    if before is not None and length is not None:
        end = before + length
        return 0 <= before <= end <= size and (
            None,
            before,
            length,
            size - end,
            make(text[before:end]),
        )
    if (before or length or after or 0) > size:
        return False
    spans: Iterable[tuple[int, int]]
    if length is not None:
        spans = zip(range(size + 1), range(length, size + 1), strict=False)
    elif after is not None:
        last = size - after
        spans = ((start, last) for start in range(last + 1))
    else:
        starts = range(size + 1) if before is None else (before,)
        spans = ((start, end) for start in starts for end in range(start, size + 1))
    return ((None, start, end - start, size - end, make(text[start:end])) for start, end in spans)


def _find(text: str, before: int | None, after: int | None, part: str) -> Result:
    if before is None and after is not None:
        before = len(text) - after - len(part)
    if before is None:
        before = text.find(part)
        if before >= 0 and text.find(part, before + 1) >= 0:
            return _occurrences(text, part, before)
    found = before >= 0 and text.startswith(part, before)
    return found and (None, before, len(part), len(text) - before - len(part), None)


@builtin("sub_atom(+Atom, ?Before, ?Length, ?After, ?Part)", pure=True)
def sub_atom(atom: Term, before: Term, length: Term, after: Term, part: Term) -> Result:
    """Atom has Before characters, then the Length characters of Part, then After more."""
    if type(atom) is str and type(before) is int and type(length) is int and type(part) is Var:
        rest = len(atom) - before - length
        if rest >= 0 and before >= 0 and length >= 0 and type(after) is Var:
            return None, None, None, rest, atom[before : before + length]
    return _part_of((atom, before, length, after, part), "atom", str)


@builtin("sub_string(+String, ?Before, ?Length, ?After, ?Part)", pure=True)
def sub_string(string: Term, before: Term, length: Term, after: Term, part: Term) -> Result:
    """String has Before characters, then the Length characters of Part, then After more."""
    return _part_of((string, before, length, after, part), "string", String)


@builtin("sub_atom_icasechk(+Text, ?Start, +Part)", pure=True)
def sub_atom_icasechk(text: Term, start: Term, part: Term) -> Result:
    """Text has Part after Start characters, in capitals or not. Only the first place is found."""
    whole, wanted, place = lower(need_text(text)), lower(need_text(part)), _count(start)
    if place is not None:
        return whole.startswith(wanted, place)
    return wanted in whole and (None, whole.find(wanted), None)


@builtin("atom_prefix(+Atom, +Prefix)", pure=True)
def atom_prefix(atom: Term, prefix: Term) -> Result:
    """Atom starts with Prefix."""
    return need_atomic_text(atom).startswith(need_atomic_text(prefix))


def _joined(runtime: Runtime, items: list[Term], separator: str) -> str:
    texts = [item if type(item) is str else need_atomic_text(item, "text") for item in items]
    size = sum(map(len, texts)) + len(separator) * len(texts)
    if size > SHORT:
        _check_size(runtime, size)
    return separator.join(texts)


@builtin("atomic_list_concat(+Parts, -Atom)", pure=True)
@builtin("concat_atom(+Parts, -Atom)", pure=True)
def atomic_list_concat(runtime: Runtime, parts: Term, _: Term) -> Result:
    """Parts, one after another, spell Atom."""
    return None, _joined(runtime, need_list(parts), "")


@builtin("atomics_to_string(+Parts, -String)", pure=True)
def atomics_to_string(runtime: Runtime, parts: Term, _: Term) -> Result:
    """Parts, one after another, spell String."""
    return None, String(_joined(runtime, need_list(parts), ""))


@builtin("atomic_list_concat(?Parts, +Separator, ?Atom)", pure=True)
@builtin("concat_atom(?Parts, +Separator, ?Atom)", pure=True)
def join_or_split(runtime: Runtime, parts: Term, separator: Term, atom: Term) -> Result:
    """Parts, with Separator between them, spell Atom. If some are unknown, Atom is split."""
    between = need_atomic_text(separator, "text")
    items, tail = split_list(parts)
    if type(atom) is Var or (type(tail) is not Var and Var not in map(type, items)):
        return None, None, _joined(runtime, need_list(parts), between)
    if not between:
        raise domain_error("non_empty_atom", separator)
    return [*need_atomic_text(atom).split(between)], None, None


@builtin("split_string(+String, +Separators, +Padding, -Parts)", pure=True)
def split_string(string: Term, separators: Term, padding: Term, _: Term) -> Result:
    """String, cut at each of the characters Separators and stripped of Padding, gives Parts."""
    cuts, pad = strict_text(separators), strict_text(padding)
    text = strict_text(string).strip(pad)
    if not cuts:
        parts = [text]
    elif pad and not set(cuts).isdisjoint(pad):
        parts = [*_padded_fields(text, cuts, pad)]
    else:
        parts = text.split(cuts) if len(cuts) == 1 else re.split(f"[{re.escape(cuts)}]", text)
    return None, None, None, [String(part.strip(pad)) for part in paced(parts)]


def _padded_fields(text: str, cuts: str, pad: str) -> Iterator[str]:
    """Yield the fields of a text for `split_string/4`, without their leading padding.

    The padding may contain separators, so a run of them splits only once. As in SWI-Prolog, the run
    cannot start right after a separator that is not padding itself.
    """
    separators, padding = re.escape(cuts), re.escape(pad)
    field = re.compile(f"(?:(?<![^{padding}])|(?![{separators}]))[{padding}]*([^{separators}]*)|()")
    start = 0
    while start <= len(text) and (found := field.match(text, start)):
        safepoint()
        yield found[1] or ""
        start = found.end() + 1


@builtin("'$normalized'(+Text, -String)", pure=True)
def normalized(text: Term, _: Term) -> Result:
    return None, String(" ".join(need_text(text).split()))

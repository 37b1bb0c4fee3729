"""Parse doc comments, which describe predicates and clauses in English.

%! uncle(?Uncle, ?Child)
%  Uncle is an uncle of Child.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

MODE_LINE = (
    r"%[!%]\s*(?P<mode>(?:\w+:)?(?P<name>\w+|'[^']+'|[-+*/\\^<>=~:.?@#$&]+|[!;])"
    r"(?:\((?P<parameters>.*)\))?(?P<grammar>//)?(?:\s+is\s+\w+)?)\.?\s*"
)


class Doc(NamedTuple):
    """What a doc comment says of one predicate.

    `sentence` is the first sentence less its full stop, and `text` is the whole description.
    """

    name: str
    parameters: tuple[str, ...]
    mode_line: str
    sentence: str
    text: str = ""

    @property
    def arity(self) -> int:
        """The predicate's arity, with the two hidden arguments of a grammar rule."""
        return len(self.parameters) + (2 if re.search(r"//( is \w+)?$", self.mode_line) else 0)


def read_docs(comments: Iterable[str]) -> list[Doc]:
    """Return a Doc for each mode line. Mode lines in a row share the description below them."""
    blocks: list[tuple[list[re.Match[str]], list[str]]] = []
    for line in _lines(comments):
        mode = re.fullmatch(MODE_LINE, line)
        # `%%` also starts banners and plain remarks, so there it takes brackets to make a mode.
        if mode and (line.startswith("%!") or mode["parameters"]):
            if not blocks or blocks[-1][1]:
                blocks.append(([], []))
            blocks[-1][0].append(mode)
        elif blocks:
            blocks[-1][1].append(_words(line))
    return [_doc(mode, lines) for modes, lines in blocks for mode in modes]


def read_reason(comments: Sequence[str]) -> str | None:
    """Return the words of a `% @reason` comment, which may run on over indented lines."""
    if not any("@reason" in comment for comment in comments):
        return None
    words: list[str] = []
    indent = 0
    for line in _lines(comments):
        if tag := re.match(r"(%+\s*)@reason\b:?(.*)", line):
            indent, words = len(tag[1]), tag[2].split()
        elif indent and re.match(rf"%\s{{{indent},}}[^\s@]", line):
            words += _words(line).split()
        else:
            indent = 0
    return " ".join(words).removesuffix(".") or None


def fill_sentence(sentence: str, values: Mapping[str, str]) -> str:
    """Replace each whole word of `sentence` that `values` has."""
    return re.sub(r"\w+", lambda word: values.get(word[0], word[0]), sentence)


def _lines(comments: Iterable[str]) -> Iterator[str]:
    for comment in comments:
        if comment.startswith("%"):
            yield from map(str.strip, comment.splitlines())


def _words(line: str) -> str:
    return line.lstrip("%!").strip().replace("\xa0", " ")


def _doc(mode: re.Match[str], lines: list[str]) -> Doc:
    text = re.split(r"(?m)^@", "\n".join(lines))[0].strip()
    paragraph = " ".join(text.split("\n\n")[0].split())
    sentence = re.split(r"(?<!\be\.g)(?<!\bi\.e)(?<!\.)\.(?: |$)", paragraph)[0]
    names = _parameters(mode["parameters"] or "")
    return Doc(mode["name"].strip("'"), names, mode["mode"], sentence, text)


def _parameters(text: str) -> tuple[str, ...]:
    """Return the names in `+List:list(int), -Sum`, which are `List` and `Sum`."""
    nested = 1
    while nested:
        text, nested = re.subn(r"[(\[{][^()\[\]{}]*[)\]}]", "", text)
    words = (re.search(r"\w+", part) for part in text.split(",") if text.strip())
    return tuple(word[0] if word else "_" for word in words)

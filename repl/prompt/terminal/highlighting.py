"""Syntax highlighting for text as it is typed, which is mostly not yet a complete term."""

import re
from collections.abc import Callable

from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.styles import Style

TOKEN = re.compile(
    r"""(?P<command>^:[^\W\d]\w*)
    | (?P<comment>%.*|/\*(?s:.*?)(?:\*/|\Z))
    | (?P<number>0'(?:\\.|''|.)|\d\w*(?:\.\d\w*)?)
    | (?P<quoted>'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?|`(?:[^`\\\n]|\\.)*`?)
    | (?P<word>\w+)
    | (?P<operator>[-+*/\\^<>=~:?@#$&!;|]+)
    | (?P<plain>(?s:.))""",
    re.VERBOSE | re.MULTILINE,
)
# The terminal's own colours, which suit its background whatever that is.
STYLE = Style.from_dict(
    {
        "command": "ansimagenta bold",
        "comment": "ansibrightblack",
        "number": "ansimagenta",
        "quoted": "ansigreen",
        "variable": "ansicyan",
        "functor": "bold",
        "operator": "ansiyellow",
        "matching-bracket.cursor": "bg:default fg:default bold underline",
        "matching-bracket.other": "bg:default fg:default bold reverse",
    }
)


class PrologLexer(Lexer):
    """Colours Prolog text as it is typed at the prompt."""

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        lines: list[StyleAndTextTuples] = [[]]
        for token in TOKEN.finditer(document.text):
            kind = token.lastgroup
            if kind == "word" and (token[0][0].isupper() or token[0][0] == "_"):
                kind = "variable"
            elif kind == "word" and document.text.startswith("(", token.end()):
                kind = "functor"
            for number, piece in enumerate(token[0].split("\n")):
                if number:
                    lines.append([])
                lines[-1].append((f"class:{kind}", piece))
        return lambda number: lines[number] if number < len(lines) else []

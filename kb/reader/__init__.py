"""Read Prolog text into terms.

`sentences` drives the reading: `tokens` scans a sentence and `parser` builds its term. Whatever
they cannot read goes to `fallback`, which parses it with lark and reports its syntax errors.
"""

from kb.reader.places import diagnose, locate
from kb.reader.sentences import read_next, read_sentences, read_term, sentence_end
from kb.reader.tokens import Sentence, Syntax, read_number

__all__ = [
    "Sentence",
    "Syntax",
    "diagnose",
    "locate",
    "read_next",
    "read_number",
    "read_sentences",
    "read_term",
    "sentence_end",
]

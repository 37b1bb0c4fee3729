"""Reading Prolog text into terms.

Text goes through `tokens`, `brackets` and `priorities`, unless `facts` can take it whole. Whatever
they cannot read goes to `grammar` (lark), and `recovery` and `mistakes` word what it refuses.
"""

from kb.reader.places import diagnose, locate
from kb.reader.sentences import read_next, read_sentences, read_term, sentence_end
from kb.reader.syntax import Sentence, Syntax
from kb.reader.tokens import read_number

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

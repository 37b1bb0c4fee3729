"""Reading Prolog text into terms.

Text goes through `tokens`, `brackets` (lark) and `priorities`, unless `facts` can take it whole.
`mistakes` words whatever fails.
"""

from kb.reader.places import diagnose, locate
from kb.reader.sentences import read_sentences, read_term, sentence_end
from kb.reader.syntax import Sentence, Syntax
from kb.reader.tokens import read_number

__all__ = [
    "Sentence",
    "Syntax",
    "diagnose",
    "locate",
    "read_number",
    "read_sentences",
    "read_term",
    "sentence_end",
]

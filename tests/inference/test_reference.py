"""Every built-in predicate is documented and compared with SWI-Prolog."""

import re
from pathlib import Path

from docs.reference import PAGE, PUBLIC, page

HERE = Path(__file__).parent


def test_every_predicate_has_a_description():
    assert [
        f"{each.name}/{each.arity}" for each in PUBLIC if not (each.doc and each.doc.text)
    ] == []


def test_the_reference_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "run `make reference`"


def test_every_predicate_is_in_a_table_of_goals_or_in_another_test():
    texts = [
        path.read_text(encoding="utf-8")
        for path in HERE.rglob("*.p[ly]")
        if path.name != "test_reference.py"
    ]
    words = set(re.findall(r"\w+", "".join(texts)))
    unused = {each.name for each in PUBLIC if each.name.isidentifier()} - words
    assert sorted(unused) == []

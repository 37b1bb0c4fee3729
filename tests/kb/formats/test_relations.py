"""What is exported loads back as it was, unless the export says that it may not."""

from itertools import count

import pytest

from inference.runtime.distinct_answers import AnswerRows
from kb import formats
from kb.diagnostics import SourceError
from kb.formats.batches import Facts
from kb.formats.relations import Relation
from kb.formats.sqlite import write_database
from kb.formats.tables.facts import read_facts
from kb.sources import open_data


def relation_of(values):
    rows = AnswerRows(2)
    for value in values:
        rows.append(["x", value])
    return Relation("t", 2, None, rows)


def loaded(path):
    batches = read_facts(open_data(path, path.name), count(1), lambda *_: False, lambda _: None)
    try:
        return [row[1] for each in batches if isinstance(each, Facts) for row in each.rows]
    except SourceError:
        return None


@pytest.mark.parametrize("file", ["t.csv", "t.jsonl"])
@pytest.mark.parametrize(
    "cells",
    [
        *("ann|bob", "42", "007", "42|ann|bob", "1e5", "35%", "12 EUR", "2026-01-02", "3 Apr 2026"),
        *("true|false", "TRUE", "#N/A|ann", " ann", "ann\xa0lee", "2026-01-02 09:30"),
    ],
)
def test_text_is_called_inexact_just_when_it_would_not_load_back(tmp_path, file, cells):
    values, is_typed = cells.split("|"), file == "t.jsonl"
    relation = relation_of(values)
    objects = (f"{each}\n" for each in formats.json_objects(relation))
    lines = objects if is_typed else formats.csv_lines(relation, ",")
    (tmp_path / file).write_text("".join(lines), encoding="utf-8")
    inexact = [] if loaded(tmp_path / file) == values else ["arg2"]
    assert formats.inexact_columns(relation, is_typed=is_typed) == inexact


@pytest.mark.parametrize(
    "number", [10**199, 10**400, 9.9e307, 1e308, 1e-307, 5e-324], ids=lambda each: str(each)[:9]
)
def test_a_number_of_any_size_loads_back_from_a_database(tmp_path, number):
    write_database(str(tmp_path / "t.db"), [relation_of([number])])
    assert [*map(type(number), loaded(tmp_path / "t.db"))] == [number]

"""Rows that are written in one pattern, checked against Python's own writers."""

import csv
import io
import json
import random

import pytest

from kb.data_values import csv_template, json_template
from kb.row_templates import RowTemplate

VALUES = ["", "a", "1", "a,b", 'say "hi"', "x\ny", "\r", "\t", "zoë", 1, 1.0, -1, 1 << 70]


def rows_of(width):
    chance = random.Random(width)
    return [chance.choices(VALUES, k=width) for _ in range(200)]


@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize("width", [1, 2, 3])
def test_lines_of_csv_read_back(width, delimiter):
    rows, template = rows_of(width), csv_template(width, delimiter, lambda row: str)
    text = io.StringIO("".join(map(template.fill, rows)), newline="")
    assert list(csv.reader(text, delimiter=delimiter)) == [[*map(str, row)] for row in rows]


@pytest.mark.parametrize("keys", [[], ["X"], ['a "b"', "é", "{}"]])
def test_objects_are_written_as_json_writes_them(keys):
    template = json_template(keys)
    for row in rows_of(len(keys)):
        expected = json.dumps(dict(zip(keys, row, strict=True)), ensure_ascii=False)
        assert template.fill(row) == expected


def test_an_atom_is_spelled_once_until_it_is_forgotten():
    asked = []
    template = RowTemplate(["<", "|", ">"], lambda row: asked.append(row) or repr)
    rows = [["a", "b"], ["b", "a"], ["a", 1], ["a", 1.0]]
    assert [*map(template.fill, rows)] == ["<'a'|'b'>", "<'b'|'a'>", "<'a'|1>", "<'a'|1.0>"]
    template.forget()
    assert template.cells(["b", 2]) == ["'b'", "2"]
    assert asked == [["a", "b"], ["a", 1.0], ["b", 2]]


def test_a_row_of_another_width_is_refused():
    with pytest.raises(ValueError, match="3 values"):
        RowTemplate(["", ""], lambda row: str).fill([1, 2, 3])

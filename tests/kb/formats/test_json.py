"""Which part of a JSON file is the table, and which of its rows are data."""

import json

import pytest

from kb.diagnostics import SourceError

SITE = {"users": [{"id": "ann"}], "banned": ["bob"], "late": [], "limits": {"most": 3}, "page": 1}


@pytest.fixture
def saved(tmp_path):
    def write(value):
        (tmp_path / "t.json").write_text(json.dumps(value, indent=1))
        return tmp_path / "t.json"

    return write


@pytest.mark.parametrize(
    ("name", "rows"),
    [("banned", ["bob"]), ("late", []), ("users", ["ann"]), ("person", ["ann"])],
)
def test_the_member_with_the_name_of_the_facts_comes_before_the_only_table(load, saved, name, rows):
    assert load(saved(SITE), name=name) == [(name, each) for each in rows]


def test_members_that_are_left_out_are_named(load, saved):
    assert load(saved(SITE)) == [("t", "ann")]
    assert "left out the members banned, late, limits" in load.notes


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"data": rows}])
def test_a_null_among_objects_is_no_row(load, saved, wrap):
    assert load(saved(wrap([{"a": 1}, None, {"a": 2}]))) == [("t", 1), ("t", 2)]


@pytest.mark.parametrize("age", [3, "3"])
def test_a_header_among_arrays_is_not_taken_for_data(load, saved, age):
    path = saved([["name", "age"], ["ann", age]])
    with pytest.raises(SourceError, match=r"t.json:2:1: this first row could be the header"):
        load(path)
    assert load(path, "header(1), key(name)") == [("t", "ann"), ("age", "ann", age)]
    assert load(path, "header(none)") == [("t", "name", "age"), ("t", "ann", age)]

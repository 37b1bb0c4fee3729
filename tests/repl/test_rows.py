"""The row writer that all commands share."""

import json
import subprocess
import sys

import pytest

from kb.json_text import json_line
from kb.terms import Compound
from repl.rows import RowWriter, csv_row


class PairWriter(RowWriter):
    def text(self, item):
        return " is ".join(item)

    def cells(self, item):
        return item

    def values(self, item):
        return item

    def json(self, item):
        return json_line(dict(zip(self.names, item, strict=True)))


@pytest.mark.parametrize(
    ("form", "written"),
    [
        ("text", "zoë is =1+1\n"),
        ("table", "Who   What\n────  ────\nzoë   =1+1\n"),
        ("csv", "Who,What\nzoë,'=1+1\n"),
        ("json", '{"Who": "zoë", "What": "=1+1"}\n'),
    ],
)
def test_a_row_in_each_form(form, written):
    writer = PairWriter(form, ["Who", "What"])
    writer.widths = [4, 4]
    assert writer.heading() + writer.row(("zoë", "=1+1")) == written


def test_a_table_lines_up_wide_characters_and_the_lines_of_its_last_cell():
    table = PairWriter("table", ["A", "B"]).fitted_table([("東京", "x\ny"), ("e\u0301", "")])
    assert table.splitlines()[2:] == ["東京  x", "      y", "e\u0301"]


def test_only_text_is_kept_from_running_as_a_formula():
    values = [-1, "-1", "a,b", Compound("-", ("x",))]
    assert csv_row(values, lambda term: "-x") == "-1,'-1,\"a,b\",'-x\n"


def test_json_may_be_deeper_than_pythons_stack():
    deep = []
    for _ in range(5000):
        deep = [deep]
    assert json_line({"a": deep}) == '{"a": ' + "[" * 5001 + "]" * 5001 + "}"
    assert json.loads(json_line({"a": [1, None]})) == {"a": [1, None]}


def test_piped_rows_need_neither_rich_nor_workers():
    command = ["why", "N > 1", "--each", "between(1, 3, N)", "--format", "table"]
    script = f"import sys, repl.cli; repl.cli.main({command}); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "reasons" in printed
    assert not {"rich", "multiprocessing"} & set(printed)

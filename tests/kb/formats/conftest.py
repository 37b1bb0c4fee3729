"""Reading a table as the loader does, without an engine."""

from dataclasses import replace
from itertools import count

import pytest

from kb.data_values import Blank
from kb.formats.batches import Facts, Remark
from kb.formats.tables.facts import read_facts
from kb.formats.tables.options import read_options
from kb.reader import Syntax, read_term
from kb.sources import open_data


@pytest.fixture
def load():
    """Return a function that gives a file's facts, each as its name and its arguments.

    With a `name`, the file is read as by `load_facts`. Its notes are left in `load.notes`. An
    unknown value is None.
    """

    def run(path, options="", name=None):
        chosen = read_options(read_term(f"[{options}]", Syntax()).term)
        source = replace(open_data(path, path.name), options=chosen, name=name)
        batches = list(read_facts(source, count(1), lambda *_: False, lambda _: None))
        run.notes = "\n".join(each.text for each in batches if isinstance(each, Remark))
        run.lines = [line for each in batches if isinstance(each, Facts) for line in each.lines]
        return [
            (each.name, *(None if isinstance(value, Blank) else value for value in row))
            for each in batches
            if isinstance(each, Facts)
            for row in each.rows
        ]

    return run

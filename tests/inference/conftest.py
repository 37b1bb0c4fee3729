"""Engines made from text, and their answers as text."""

import io

import pytest

from inference import Engine
from kb.sources import Source


class Program:
    """An engine whose output and notes are kept."""

    def __init__(self, text="", collect_every=0, stdin="", **options):
        self.output = io.StringIO()
        self.notes = []
        self.engine = Engine(
            stdin=io.StringIO(stdin), stdout=self.output, notify=self.notes.append, **options
        )
        self.engine.runtime.pool.collect_every = collect_every
        self.engine.load(Source("test.pl", text))

    def answers(self, goal):
        """Return each answer as `value, value`, in order."""
        return [", ".join(map(self.engine.show, row.values())) for row in self.engine.query(goal)]

    def holds(self, goal):
        with self.engine.query(goal) as query:
            return next(query, None) is not None


@pytest.fixture
def program():
    return Program

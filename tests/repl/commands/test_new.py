"""`hornbook new`."""

import shlex

import pytest


@pytest.mark.parametrize("name", ["zoo", "Zoo.pl", "it's my {zoo}", "-x", "зоо", "a.b", "dynamic"])
def test_every_suggested_command_works(hornbook, name):
    done = hornbook("new", "--", name)
    assert done.status == 0
    commands = [shlex.split(line)[1:] for line in done.out.splitlines() if line.startswith("  ")]
    query, why, check, test = (hornbook(*command) for command in commands)
    assert [each.status for each in (query, why, check, test)] == [0, 1, 0, 0]
    assert query.err + why.err + test.err == ""
    assert "9 years old, and must be at least 14" in why.out
    assert test.out == "4 tests: 4 passed.\n"


@pytest.mark.parametrize("file", ["zoo.pl", "zoo.plt"])
def test_nothing_is_written_if_a_file_exists(hornbook, folder, file):
    (folder / file).write_text("mine")
    done = hornbook("new", "zoo")
    assert done.status == 2
    assert f"{file} exists" in done.err
    assert {path.name: path.read_text() for path in folder.iterdir()} == {file: "mine"}


@pytest.mark.parametrize("name", ["", "..", ".pl", "zoo/", "a\nb", "no/folder", "z" * 252])
def test_a_name_that_cannot_be_a_file_is_refused(hornbook, folder, name):
    done = hornbook("new", name)
    assert (done.status, done.out, list(folder.iterdir())) == (2, "", [])
    assert "cannot" in done.err


def test_hiding_a_bundled_rule_set_is_mentioned(hornbook):
    assert "not the bundled rule set" in hornbook("new", "family").err

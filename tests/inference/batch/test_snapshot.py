"""Rebuilding a program where its files are not to be seen."""

import pickle
import shutil
from datetime import date

import pytest

from inference import Engine, Limits
from inference.batch import ProgramSources


@pytest.fixture
def main(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "signs.csv").write_text("sign\nrash\n")
    (folder / "more.pl").write_text(":- load_facts('signs.csv', sign).")
    (folder / "main.pl").write_text(":- consult(more).\nseen(S, Y) :- sign(S), today(date(Y,_,_)).")
    return folder / "main.pl"


def test_a_program_travels_with_its_files_and_options(main):
    engine = Engine(limits=Limits(inferences=12345), today=date(2001, 2, 3))
    sources = ProgramSources.load(engine.runtime, [str(main)], with_data=True)
    shutil.rmtree(main.parent)
    rebuilt = pickle.loads(pickle.dumps(sources)).rebuild()
    assert list(rebuilt.query("seen(S, Y)")) == [{"S": "rash", "Y": 2001}]
    assert rebuilt.limits == engine.runtime.limits


def test_data_files_are_copied_only_when_asked_for(main):
    sources = ProgramSources.load(Engine().runtime, [str(main)])
    assert not sources.data
    assert list(sources.rebuild().query("sign(S)")) == [{"S": "rash"}]


def test_a_later_load_reads_the_files_again(main):
    engine = Engine()
    ProgramSources.load(engine.runtime, [str(main)])
    main.with_name("more.pl").write_text("sign(itch).")
    engine.load(main)
    assert engine.holds("sign(itch)")

"""What the prompt after an interview does, called from Python."""

import pytest

from hornbook import AnswerFile, Engine, HornbookError
from kb.sources import Source

RULES = """
:- goal(wear(_)).
:- askable(sky(_), "How is the sky?", one_of([clear, grey, black])).
:- askable(is(windy), "Is it windy?").
:- askable(degrees(_), "How warm is it?", number(-40, 50)).
wear(hat) :- sky(clear), degrees(Degrees), Degrees > 20.
wear(coat) :- sky(grey), is(windy).
"""
SUNNY = {"sky": "clear", "degrees": 25}


@pytest.fixture(scope="module")
def engine():
    return Engine(Source("wear.pl", RULES))


def test_questions_and_goals_are_found_by_what_a_person_calls_them(engine):
    visit = engine.interview()
    assert [each.name for each in visit.known_questions()] == ["sky", "is(windy)", "degrees"]
    assert visit.question_named("Windy") == visit.question_named("is it windy")
    assert visit.possible_conclusions() == ["wear(hat)", "wear(coat)"]
    assert engine.show(visit.goal_named("Hat")) == "wear(hat)"
    with pytest.raises(HornbookError, match="did you mean degrees"):
        visit.question_named("degres")
    with pytest.raises(HornbookError, match="known_questions lists them"):
        visit.question_named("humidity")
    with pytest.raises(HornbookError, match="did you mean coat"):
        visit.goal_named("coats")


def test_each_example_has_an_entry_that_reads_back(engine):
    for question in engine.interview().known_questions():
        for value in (*question.examples, None):
            assert engine.interview(answers=question.entry(value)).answers == [(question, value)]


def test_upcoming_questions_come_nearest_first(engine):
    visit = engine.interview()
    assert [each.name for each in visit.upcoming_questions()] == ["sky", "degrees", "is(windy)"]
    assert visit.upcoming_questions(1) == [visit.question]
    assert visit.question.why_text.startswith("To find out whether wear(hat)")
    assert engine.interview(answers=SUNNY).upcoming_questions() == []


def test_changes_say_what_comes_and_goes(engine):
    visit = engine.interview(answers=SUNNY)
    cold, unknown = (visit.what_if("degrees", value) for value in (5, None))
    assert visit.summary() == ["wear(hat)"]
    assert cold.summary() == ["No conclusion follows from these answers."]
    assert [*map(str, cold.changes_from(visit))] == ["No longer: wear(hat)"]
    assert [*map(str, visit.changes_from(unknown))] == ["Then: wear(hat)"]
    assert [each.kind for each in unknown.changes_from(visit)] == ["undecided"]
    assert unknown.undecided[0].to_json() == {"conclusion": "wear(hat)", "needs": ["degrees"]}
    assert visit.changes_from(visit) == []


def test_alternatives_are_the_other_answers_that_matter(engine):
    grey, black = engine.interview(answers=SUNNY).alternatives()
    assert (grey.value, grey.asks.name, grey.changes) == ("grey", "is(windy)", ())
    assert str(black) == "If sky = black\n  No longer: wear(hat)"


def test_an_answer_file_follows_its_interview_and_spares_other_answers(engine, tmp_path):
    path, visit = tmp_path / "mine.answers", engine.interview(answers=SUNNY)
    file = AnswerFile(visit, path)
    file.save(visit)
    assert path.read_text() == visit.to_text()
    other = visit.what_if("sky", "black")
    with pytest.raises(HornbookError, match="it has other answers"):
        AnswerFile(other, path)
    AnswerFile(other, path, resumed=path).save(other)
    assert dict(engine.interview(answers=path).answers) == dict(other.answers)

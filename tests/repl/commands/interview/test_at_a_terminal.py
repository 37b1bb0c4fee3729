"""Interviews through a real terminal."""

import pytest

pytestmark = pytest.mark.usefixtures("warm_folder")


def test_a_whole_interview(terminal):
    person = terminal("interview", "animals")
    person.enter("why\r", "whether it is a mammal")
    person.enter("perhaps\r", "must be yes or no")
    person.enter("n\r")
    person.enter("back\r", "Took back")
    person.enter("y\r", "4. plants")
    person.enter("4\r")
    for reply in ("y", "y", "n", "unknown"):
        person.enter(f"{reply}\r")
    person.expect_exact("It is the zebra")
    person.enter("why not d\t", "eer")
    person.send("\r")
    person.expect_exact("does not fit the deer")
    person.enter("what if stripes\r", "Suppose: Does it have stripes? no")
    person.enter("y\r", "Then: It is the deer")
    assert person.finish("\r") == 0


@pytest.mark.parametrize(("ending", "status"), [("\x03", 130), ("\x04", 2), (None, None)])
def test_the_answers_outlast_any_ending(terminal, folder, ending, status):
    person = terminal("interview", "animals", "--save", "a")
    person.enter("y\r", "plants")
    if ending:
        assert person.finish(ending) == status
        assert "--answers a --save a" in person.before
    else:
        person.close()
    assert (folder / "a").read_text().splitlines()[1:] == ["yes(has(hair))."]


def test_a_plain_question_at_the_prompt_asks_once(terminal):
    repl = terminal("animals")
    repl.enter("large\r")
    repl.enter("70\r", "It is large")
    repl.enter(":why\r", "70 is at least 50")
    repl.enter("weight(X)\r", "It weighs 70 kg")
    repl.enter(":interview large\r")
    repl.enter("\x03", ":interview --resume")
    assert repl.finish() == 0

"""`Engine.draw`."""

import io
from pathlib import Path

import pytest

from inference import Engine
from inference.tools.draw.relation_diagram import NothingToDraw
from kb.errors import UsageError

RULES = "road(a, b).\nroad(b, c).\nroad(c, d).\nnear(X, Y) :- road(X, Y).\n"


@pytest.fixture
def engine(write):
    return Engine(write("roads.pl", RULES))


def texts(drawing):
    return sorted(box.text for box in drawing.graph.boxes.values())


def test_a_relation_a_part_of_it_and_the_calls(engine):
    assert texts(engine.draw("road")) == ["a", "b", "c", "d"]
    assert texts(engine.draw("near(From, To)", around="a", depth=1)) == ["a", "b"]
    assert texts(engine.draw()) == ["near/2", "road/2"]
    with pytest.raises(NothingToDraw):
        engine.draw("road(From, To), From = z")


def test_dot_needs_no_graphviz(engine, monkeypatch):
    monkeypatch.setenv("PATH", "")
    drawing = engine.draw("road")
    drawing.write(Path("roads.gv"))
    assert Path("roads.gv").read_text(encoding="utf-8") == drawing.to_dot() == str(drawing)


def test_pictures_and_pages(engine, dot):
    drawing = engine.draw("road")
    assert "<svg" in drawing.to_svg()
    assert "<h1>road</h1>" in drawing.to_html()
    drawing.write("roads.png")
    assert Path("roads.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda engine: engine.draw(2), "given as text"),
        (lambda engine: engine.draw("road", depth=1), "give around too"),
        (lambda engine: engine.draw("road", around="a", depth=0), "1 or more"),
        (lambda engine: engine.draw("road").write("roads.bmp"), "the formats are"),
        (lambda engine: engine.draw("road").write("roads.pl", "dot"), "one of the sources"),
    ],
)
def test_wrong_arguments_are_refused(engine, call, words):
    with pytest.raises(UsageError, match=words):
        call(engine)


def test_it_writes_to_a_stream(engine):
    drawing, text, binary = engine.draw("road"), io.StringIO(), io.BytesIO()
    drawing.write(text)
    drawing.write(binary, "dot")
    assert text.getvalue() == binary.getvalue().decode() == drawing.to_dot()
    with pytest.raises(UsageError, match="PNG is not text"):
        drawing.write(text, "png")


@pytest.mark.parametrize(
    ("where", "cause"),
    [("no/f.dot", "there is no folder no"), (".", "name of a file"), (3, "a path or a stream")],
)
def test_a_place_that_cannot_be_written_is_refused(engine, where, cause):
    with pytest.raises(UsageError, match=cause):
        engine.draw("road").write(where)

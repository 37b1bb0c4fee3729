"""Whatever a name holds, it is shown as text by Graphviz and by a browser."""

import pytest

from hornbook import Engine
from inference.explain.explanation import Proof
from inference.explain.views.graphviz import render
from inference.explain.views.html import picture_page
from inference.explain.wording import Wording
from inference.tools.draw.relation_diagram import RelationGraph
from kb.terms import Compound

AS_THEY_ARE = [
    *['say "hi"', "it's", "back\\", '\\"', "\\N \\G \\E \\l \\n", "\\\\N", "]", "]]>", "a  b"],
    *["<b>bold</b>", "<<b>x</b>>", "</script><script>hit=1</script>", "<img src=x onerror=hit=1>"],
    *["&amp;", "&lt;&#65;&", "<!--", "{{ 7*7 }}", "{a|b}", '"]; x -> y; //', "node", "Zoë Ж"],
]
SHOWN = {name: name for name in AS_THEY_ARE} | {
    "two\nlines\r\t": "two\\nlines\\r\\t",
    "\0\x1b[31m\x7f": "\\x00\\x1b[31m\\x7f",
    "\ud800\uffff": "\\ud800\\uffff",
    "\u202eabc": "\\u202eabc",
}
LONG = "a" + "x" * 40_000 + "z"


@pytest.fixture
def engine():
    engine = Engine()
    for name in [*SHOWN, LONG]:
        engine.tell("link", "hub", name, name)
    return engine


@pytest.fixture
def proof(engine):
    """A proof with each name as a sentence, a note and a source."""
    wording = Wording(engine.runtime.modules["user"].syntax.operators)
    steps = tuple(
        Proof("fact", "a", wording, name, template="It", values={"It": name}, note=name)
        for name in [*SHOWN, LONG]
    )
    return Proof(
        "rule", Compound("all", ("</title></h1><script>hit=1</script>",)), wording, None, steps
    )


def test_names_in_a_drawn_relation(engine, drawn):
    boxes, arrows = drawn(RelationGraph(engine.runtime, "link").whole().to_dot())
    texts = ["".join(lines) for lines in boxes]
    assert texts[:-1] == ["hub", *SHOWN.values()]
    assert texts[-1] == f"a{'x' * 223}…{'x' * 74}z"
    assert sorted(label for *_, label in arrows) == sorted(texts[1:])


def test_names_in_a_drawn_proof(proof, drawn):
    boxes, _ = drawn(proof.to_dot())
    assert boxes[1:-1] == [[f"✓ {text}", text, f"fact · {text}"] for text in SHOWN.values()]


def test_names_on_the_page_of_a_proof(proof, browse):
    seen = browse(
        proof.to_html(),
        """return {
            texts: ["text", "note", "source"].map(n => all("li ." + n).map(e => e.textContent)),
            title: document.title,
            markup: [window.hit ?? 0, all("b, img").length, document.scripts.length],
            overflows: document.documentElement.scrollWidth > innerWidth,
        }""",
    )
    assert seen == {
        "texts": [[*SHOWN.values(), LONG]] * 3,
        "title": "Why: all('</title></h1><script>hit=1</script>')",
        "markup": [0, 0, 2],
        "overflows": False,
    }


def test_names_on_the_page_of_a_relation(engine, dot, browse):
    graph = RelationGraph(engine.runtime, "link(A, B, _), A \\== '<b>'").whole()
    title, texts, markup = browse(
        picture_page(graph, render(graph, "svg", None, "")),
        """return [
            all("h1")[0].textContent,
            all(".node text").map(e => e.textContent.replaceAll("\\xa0", " ")),
            [window.hit ?? 0, all("b, img").length, document.scripts.length],
        ]""",
    )
    assert (title, markup) == (graph.title, [0, 0, 1])
    assert texts[1 : len(SHOWN) + 1] == list(SHOWN.values())

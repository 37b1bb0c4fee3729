"""The threat, the judgement of a player's move, proofs, and the ways to show them."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

import chess
import pytest

from chess_expert import Reason, advise
from chess_expert.advice import rulebook
from chess_expert.advice.results import significant_reasons
from chess_expert.advice.views.paragraphs import critique
from chess_expert.notation.diagram import diagram

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
SCHOLAR = "1. e4 e5 2. Qh5 Nc6 3. Bc4"


@pytest.mark.parametrize(
    ("position", "threat"),
    [
        (SCHOLAR, "Qxf7#"),
        ("1. e4 e5 2. Nf3", "Nxe5"),
        ("1. e4 e5", None),
        ("1. e4 f6 2. Qh5+", None),  # a check is not a threat
        ("r5k1/p4ppp/8/8/3n4/8/5PPP/3R2K1 b - - 0 1", "Rxd4"),
    ],
)
def test_the_threat_is_named(expert, position, threat):
    advice = expert.advise(position, depth=3)
    assert (advice.to_json()["threat"] or {}).get("san") == threat
    assert (f" threatens {threat}.\n" in str(advice)) == bool(threat)


def test_a_threat_that_the_search_refutes_is_dropped(expert):
    back_rank = "4r1k1/5ppp/8/8/3n4/8/5PPP/3R2K1 b - - 0 1"  # Rxd4 allows Re1#
    assert expert.advise(back_rank, search=False).threat.san == "Rxd4"
    assert expert.advise(back_rank, depth=3).threat is None


def test_a_mistake_is_explained_with_its_reply_and_a_better_move(expert):
    found = critique(expert.advise(SCHOLAR, move="Nf6", depth=4))
    assert found.reply == chess.Move.from_uci("h5f7")
    assert "mate" in found.move.refutation.idea
    assert re.search(r"threat.*allows Qxf7#.*Refuted by Qxf7#.*Play \S+ instead", str(found))


def test_the_best_move_has_no_fault(expert):
    found = critique(expert.advise(FORK, move="Nd6+", depth=6))
    assert (found.reply, found.instead) == (None, None)


@pytest.mark.parametrize(
    ("gains", "shown"), [((500, 30, 20), 1), ((500, 300, 20), 2), ((40, 30, 30, 20, 20), 3)]
)
def test_without_a_search_small_reasons_are_left_out(gains, shown):
    reasons = tuple(Reason("idea", None, f"{n}.", gain=gain) for n, gain in enumerate(gains))
    assert significant_reasons(reasons) == reasons[:shown]


def test_proofs_are_in_a_players_words_and_outlast_their_position(expert):
    advice = expert.advise(FORK, search=False, why=True)
    assert expert.advise(FORK, search=False).suggestions[0].reasons[0].proof is None
    reasons = [reason for each in advice.suggestions for reason in each.reasons]
    assert all(reason.proof for reason in reasons)
    texts = "\n".join(node.text for reason in reasons for node in reason.proof.nodes())
    assert "after Nd6+: " in texts
    assert "the black rook on b7" in texts
    assert not re.search(r"position\(|piece\(|e4d6", texts)
    node = advice.to_json()["suggestions"][0]["reasons"][0]["proof"]
    assert set(node) == {"holds", "kind", "goal", "text", "source", "because"}
    assert not re.search(r"position\(\d", json.dumps(node))


@pytest.mark.parametrize(
    ("fen", "facts"),
    [
        (FORK, ["the white knight on d6 attacks the black rook on b7", "gives 1. Nd6+ K"]),
        ("4k3/8/2r5/8/8/8/4B2P/4K3 w", ["pins the black rook on c6 to the black king on e8"]),
        ("4k3/8/8/3n4/8/8/3R3P/4K3 w", ["nothing guards the black knight on d5"]),
    ],
)
@pytest.mark.parametrize("depth", [None, 5])
def test_a_proof_is_the_few_facts_that_a_player_would_point_at(expert, fen, facts, depth):
    advice = expert.advise(fen, search=bool(depth), depth=depth, why=True)
    proofs = [reason.proof for reason in advice.suggestions[0].told]
    texts = "\n".join(step.text for proof in proofs for step in proof.because)
    assert all(fact in texts for fact in facts)
    assert not re.search(r"nothing shows|\w\(|_", texts)
    assert all(len(list(proof.nodes())) <= 7 for proof in proofs)


def test_a_users_rule_is_proved_in_full(taught):
    expert = taught(
        "suggest(P, M, leap, positional, 5000) :- far(P, M), nets(P, M, Net), Net > 300.\n"
        "far(P, M) :- moves(P, M, knight, _, To), rank(To, 6), \\+ captures(P, M, _).\n"
    )
    proof = expert.advise(FORK, search=False, why=True).suggestions[0].reasons[0].proof
    texts = [node.text for node in proof.nodes()]
    assert "Nd6+ moves a knight from e4 to d6" in texts
    assert "500 is more than 300" in texts
    assert any(text.startswith("nothing shows that Nd6+ captures") for text in texts)


@pytest.mark.parametrize("side", chess.COLORS)
def test_the_plain_board_is_python_chess_s(side):
    board = chess.Board(FORK)
    rows = diagram(board, side=side, move=chess.Move.from_uci("e4d6")).splitlines()[:8]
    letters = "".join(re.findall(r"[A-Za-z.]", "".join(rows)))
    assert letters[:: 1 if side else -1] == "".join(str(board).split())
    assert re.findall(r"\[(.)\]", "".join(rows)) == [".", "N"][:: 1 if side else -1]


def test_the_page_has_arrows_and_keeps_a_users_words_as_text(taught):
    expert = taught("% @reason <script>x</script>\nsuggest(_, g7g6, '<b>', positional, 5000).")
    page = expert.advise(SCHOLAR, depth=3, why=True, move="g6").to_html()
    assert "&lt;script&gt;x" in page
    assert not re.search(r"<script>x|<b>|src=|href=\"[^#]", page)
    assert '["asked", "g7g6"]' in page or '["better", "g7g6"]' in page


def test_many_looping_rules_keep_the_deadline(taught):
    expert = taught(
        "".join(f"suggest(_, _, l{n}, positional, 1) :- repeat, fail.\n" for n in range(40))
    )
    start = time.process_time()
    advice = expert.advise(FORK, time=1)
    assert (
        time.process_time() - start < 1.2
    )  # processor time, which a busy machine does not stretch
    assert sum("loops" in note for note in advice.notes) == 40
    assert advice.best.san == "Nd6+"


def test_each_thread_loads_the_bundled_rules_once(monkeypatch):
    load, engines = rulebook.load_chess, []
    monkeypatch.setattr(rulebook, "load_chess", lambda each: engines.append(each) or load(each))
    for threads in (1, 2):
        with ThreadPoolExecutor(1) as thread:
            list(thread.map(lambda fen: advise(fen, search=False), [FORK, FORK]))
        assert len(engines) == threads


def test_a_users_threat_must_be_a_legal_move(taught):
    names = ["zz", "pass", "a1a8"]
    expert = taught("".join(f"chess:threat(_, threat({x}, mine, 50), a, b).\n" for x in names))
    advice = expert.advise(SCHOLAR, depth=1)
    assert advice.threat.san == "Qxf7#"
    assert [note.split()[3] for note in advice.notes] == names


def test_a_proof_has_a_players_words_in_json_too(expert):
    def texts(node):
        return [node["text"], *(text for each in node["because"] for text in texts(each))]

    proof = expert.advise(FORK, search=False, why=True).suggestions[0].reasons[0].proof
    assert set(texts(proof.to_json())) == {node.text for node in proof.nodes()}
    assert "Nd6+" in proof.to_json()["text"]

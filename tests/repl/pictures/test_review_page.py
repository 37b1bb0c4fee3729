"""The page of a review, in a browser."""

import chess
import pytest

SCHOLAR = """[White "Al"]
[Black "Bo"]
[Result "1-0"]

1. e4 { [%clk 0:04:58] usual } e5 ( 1... c5 2. Nf3 ) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0

"""
FORK = '[White "Bo"]\n[FEN "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"]\n\n1. Kd2 -- 2. Kd3 *\n\n'
BROKEN = '[White "Cy"]\n\n1. e4 e5 2. Ke5 *\n\n'
HOSTILE = "</script><!-- games --><img src=x onerror=hit=1><script>hit=1</script>&amp;'"
TOOLS = """
    const one = selector => document.querySelector(selector);
    const press = (key, more) => dispatchEvent(new KeyboardEvent("keydown", { key, ...more }));
    const fen = () => one("#board").getAttribute("aria-label").split(" ")[1];
    const said = () => one("#explanation").textContent;
    const arrows = () => all(".arrow").map(each => `${each.classList[1]} ${each.dataset.move}`);
    const pick = index => { one("#games").selectedIndex = index;
                            one("#games").dispatchEvent(new Event("change")); };
    const corner = () => one("#board use[href='#white-king']").getAttribute("y");
"""


def after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board.board_fen()


@pytest.fixture
def visit(hornbook, folder, browse):
    def run(text, script, *options, name="games.pgn", **rules):
        (folder / name).write_text(text, encoding="utf-8")
        hornbook("chess", "review", name, "--nodes", "20000", "-o", "out.html", *options, **rules)
        return browse((folder / "out.html").read_text(encoding="utf-8"), TOOLS + script)

    return run


def test_keys_and_clicks_step_through_the_game(visit):
    line = ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]
    plies = {
        'press("ArrowLeft")': 0,
        'press("ArrowRight")': 1,
        'press("ArrowRight", { altKey: true })': 1,
        'press("End"); press("ArrowRight")': 7,
        'one("#back").click()': 6,
        'press("Home")': 0,
        'all(".turn .move").at(-1).click()': 6,
        'all("#moves .move")[3].click()': 4,
        'press("n")': 6,
        """const box = one("#graph").getBoundingClientRect(), clientX = box.x + box.width * 2 / 7;
           one("#graph").dispatchEvent(new MouseEvent("click", { clientX }))""": 2,
        'location.hash = "#1.5"; onhashchange()': 5,
    }
    script = "".join(f"{action}; seen.push(fen());" for action in plies)
    seen = visit(SCHOLAR, f"const seen = []; {script} return seen;")
    assert seen == [after(" ".join(line[:ply])) for ply in plies.values()]


def test_a_blunder_has_arrows_words_and_lines_to_step_through(visit):
    script = """
        const seen = { dots: all("#graph circle").length, marked: all("#moves .blunder").length };
        seen.story = one(".story").textContent;
        press("ArrowRight"); seen.first = said();
        press("ArrowRight"); one("blockquote .move").click(); press("ArrowRight");
        seen.variation = fen();
        press("Escape"); seen.back = fen();
        press("End"); press("ArrowLeft"); seen.arrows = arrows(); seen.words = said();
        one(".finding .move").click(); seen.reply = fen();
        seen.king = [corner(), (press("f"), corner())];
        seen.fits = document.documentElement.scrollWidth <= innerWidth;
        return seen;"""
    seen = visit(SCHOLAR, script)
    assert seen["story"].endswith("White gave mate with 4.Qxf7#.")
    assert "clock 0:04:58" in seen["first"]
    assert seen["first"].endswith("usual")
    assert (seen["variation"], seen["back"]) == (after("e4 c5 Nf3"), after("e4 e5"))
    assert seen["arrows"][0] in ("better g7g6", "better d8e7", "better d8f6")
    assert seen["arrows"][1] == "threat h5f7"
    assert "Blunder." in seen["words"]
    assert seen["reply"] == after("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#")
    assert seen["dots"] >= seen["marked"] == 1
    assert (seen["king"], seen["fits"]) == (["315", "0"], True)


def test_the_bar_follows_the_line_and_an_arrow_starts_on_a_piece(visit):
    script = """
        const bar = () => parseFloat(one("#bar div").style.height);
        press("End"); press("ArrowLeft"); const before = bar();
        press("ArrowRight"); const seen = { before, after: bar(), faded: all(".moved").length };
        all(".finding").at(-1).querySelector(".move").click(); seen.better = bar();
        one("#leave").click(); seen.left = bar();
        return seen;"""
    seen = visit('[FEN "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"]\n\n1. Nc3 *', script)
    assert seen["better"] == seen["before"] > seen["after"] == seen["left"]
    assert seen["faded"] == 1


def test_the_players_own_variations_are_whole(visit):
    text = "1. e4 e5 ({ or } 1... c5 { sharp } 2. Nf3 (2. c3! { solid } d5 (2... Nf6)) d6) *"
    script = """press("End");
        const lines = all("blockquote").map(each => each.textContent);
        all("blockquote .move").at(-1).click();
        return [lines, fen(), one("#bar").classList.contains("unknown")];"""
    lines = ["or1…c5sharp2.Nf3d6", "2.c3!solid2…d5", "2…Nf6"]
    assert visit(text, script) == [lines, after("e4 c5 c3 Nf6"), True]


def test_the_lines_of_advice_can_be_played(hornbook, browse):
    asked = "1. f3 e5", "--move", "g4", "--nodes", "3000", "--format", "html"
    script = """
        one(".card.asked .move").click(); press("ArrowRight"); const mate = fen();
        one("#leave").click();
        return [mate, fen(), arrows(), one("#left").textContent];"""
    mate, start, arrows, words = browse(hornbook("chess", "advise", *asked).out, TOOLS + script)
    assert (mate, start) == (after("f3 e5 g4 Qh4#"), after("f3 e5"))
    assert "asked g2g4" in arrows
    assert "for White" in words


def test_several_games_are_shown_from_the_players_side(visit):
    script = """
        const seen = { names: all("option").map(each => each.text), black: corner() };
        pick(1); seen.broken = said();
        pick(2); seen.white = corner(); press("n"); seen.fork = [said(), arrows()];
        press("End"); seen.end = fen();
        return { ...seen, summary: one("#summary").textContent };"""
    seen = visit(SCHOLAR + BROKEN + FORK, script, "--player", "bo")
    assert [name.split()[1] for name in seen["names"]] == ["Al", "Unreadable", "Bo"]
    assert (seen["black"], seen["white"]) == ("0", "315")
    assert "Ke5" in seen["broken"]
    assert "Betterfork 1.Nd6+" in seen["fork"][0]
    assert seen["fork"][1] == ["better e4d6"]
    assert seen["end"] == "4k3/1r6/8/8/4N3/3K4/4P3/8"
    assert "Bo, in 2 games" in seen["summary"]


def test_what_comes_from_files_stays_text(visit):
    text = f'[White "{HOSTILE}"]\n[Event "{HOSTILE}"]\n\n1. e4 {{ {HOSTILE} }} *\n\n{BROKEN}'
    rules = f"% @reason No {HOSTILE}.\ncaution(_, _, '<img src=x>', 10).\n"
    name = "<!-- games --><img src=x>.pgn"
    script = """press("End");
        const texts = ["#title", "#about", "#bottom", "option", "blockquote", "#summary h2"]
            .map(each => one(each).textContent);
        texts.push(all("#explanation p").at(-1).textContent);
        pick(1);
        return [texts, said(), all("img").length, typeof hit];"""
    options = "--rules", "coach.pl", "--player", HOSTILE
    texts, error, images, hit = visit(text, script, *options, name=name, coach=rules)
    assert [HOSTILE in each for each in texts] == [True] * 7
    assert name in error
    assert (images, hit) == (0, "undefined")

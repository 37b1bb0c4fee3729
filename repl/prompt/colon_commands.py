"""The `:` commands of the REPL, in the order in which `:help` lists them.

A command's docstring is its help text. Each only takes its argument apart and passes it on.
"""

from inference import Halt
from repl import prompt
from repl.prompt import clauses, files, questions
from repl.prompt.help import help_on, list_clauses, list_predicates
from repl.prompt.registry import command, file_names, take_options
from repl.prompt.session import Session


@command("tell", "CLAUSE")
def _tell(session: Session, clause: str) -> None:
    """Add a fact or a rule, as in :tell father(dmitry, ivan).

    A rule needs no :tell. To type many clauses, enter [user]. first. They last until you leave,
    unless you :save them.
    """
    clauses.tell(session, clause)


@command("forget", "CLAUSE")
def _forget(session: Session, clause: str) -> None:
    """Take out a fact or a rule.

    :forget likes(al, _) takes out every clause that fits, and :forget likes/2 all of them.
    No file is changed, except a saved one at the next :save.
    """
    clauses.forget(session, clause)


@command("list", "[NAME]")
def _list(session: Session, name: str) -> None:
    """List the predicates, or the clauses of one."""
    if name:
        list_clauses(session, name.removesuffix("."))
    else:
        list_predicates(session)


@command("load", "SOURCE...")
def _load(session: Session, names: str) -> None:
    """Load rule files or bundled rule sets, as in :load family.

    A file replaces the clauses that it gave before. If it has an error, the old ones stay.
    """
    session.load(file_names(names))


@command("reload")
def _reload(session: Session, nothing: str) -> None:
    """Load again the files that have changed, as make does."""
    files.reload(session)


@command("edit", "[FILE|NAME]")
def _edit(session: Session, name: str) -> None:
    """Open a file or a predicate in your editor, then load it.

    The editor is $VISUAL or $EDITOR. Alone, :edit opens the file that had an error, or else the
    one that was loaded last.
    """
    files.edit(session, " ".join(file_names(name)))


@command("save", "[FILE] [--force]")
def _save(session: Session, argument: str) -> None:
    """Save what was told or asserted.

    A file that was saved before keeps its clauses and comments, and needs no naming again.
    --force overwrites a file without questions.
    """
    name, force = take_options(argument)
    files.save(session, " ".join(file_names(name)), force=bool(force))


@command("why", "[GOAL|N] [--all] [--steps]")
def _why(session: Session, argument: str) -> None:
    """Show a proof, or why there is none. Alone: of the last question.

    :why 3 shows the proof of the last question's third answer. With --all, every condition that
    fails is named, and not only the first. With --steps, the working is shown too.
    """
    goal, options = take_options(argument)
    explanation = prompt.explain(session, goal, every="--all" in options)
    prompt.show(session, explanation, steps="--steps" in options)


@command("whynot", "[GOAL] [--all]")
def _why_not(session: Session, argument: str) -> None:
    """Show why a goal fails, and which facts are missing."""
    goal, every = take_options(argument)
    explanation = prompt.explain(session, goal, every=bool(every))
    if explanation.holds:
        session.console.note("But that does hold:")
    prompt.show(session, explanation)


@command("open", "[N...] [--all]")
def _open(session: Session, argument: str) -> None:
    """Show the parts of an explanation that are folded as …N.

    With --all, nothing inside them is folded.
    """
    marks, whole = take_options(argument)
    prompt.unfold(session, marks, whole=bool(whole))


@command("trace", "[GOAL]")
def _trace(session: Session, goal: str) -> None:
    """Show each call, exit, redo and fail. Alone: turn that on or off."""
    if goal:
        questions.ask(session, goal, trace=True)
    else:
        questions.set_tracing(session, not session.tracing)


@command("table", "[GOAL]")
def _table(session: Session, goal: str) -> None:
    """Show the answers in columns. Alone: turn that on or off."""
    if goal:
        questions.ask(session, goal, table=True)
    else:
        session.tabular = not session.tabular
        session.confirm(f"Answers are now shown as {'a table' if session.tabular else 'lines'}.")


@command("time", "GOAL")
def _time(session: Session, goal: str) -> None:
    """Answer a question, and say what the search took."""
    questions.ask(session, goal, timed=True)


@command("check", "[SOURCE...]")
def _check(session: Session, names: str) -> None:
    """Look for mistakes in what is loaded and told, or in these sources."""
    prompt.check(session, file_names(names))


@command("test", "[SOURCE...]")
def _test(session: Session, names: str) -> None:
    """Run the tests of what is loaded, and those in these sources.

    They run on a copy of the program, which has what was told too.
    """
    prompt.test(session, file_names(names))


@command("interview", "[GOAL] [--resume]")
def _interview(session: Session, argument: str) -> None:
    """Be asked what a goal needs to know. Alone: the sources' own goal.

    --resume keeps the answers that were given before.
    """
    goal, resume = take_options(argument)
    prompt.run_interview(session, goal or None, resume=bool(resume))


@command("position", "[FEN|MOVES|FILE]")
def _position(session: Session, position: str) -> None:
    """Set up a chess position to ask about. Alone: the initial one.

    Each idea is then a question, as in fork(Move), and each chess predicate can be called without
    its position, as in attacks(A, B). A move is written g1f3.
    """
    prompt.set_position(session, position)


@command("move", "MOVE...")
def _move(session: Session, moves: str) -> None:
    """Play chess moves, as in :move e4 e5. :move back takes one back."""
    if moves.removesuffix(".") == "back":
        prompt.open_chessboard(session).take_back()
    else:
        prompt.open_chessboard(session).play(moves)


@command("board")
def _board(session: Session, nothing: str) -> None:
    """Show the chess position."""
    prompt.open_chessboard(session).show()


@command("advise", "[MOVE] [--why] [--threads N] [--verifier PROGRAM]")
def _advise(session: Session, argument: str) -> None:
    """Say what to play in the chess position, and judge a move."""
    prompt.open_chessboard(session).advise(argument)


@command("help", "[NAME]")
def _help(session: Session, name: str) -> None:
    """Show this list, or describe a command or a predicate."""
    help_on(session, name.removesuffix("."))


@command("quit")
def _quit(session: Session, nothing: str) -> None:
    """Leave, as halt and Ctrl-D do."""
    raise Halt(0)

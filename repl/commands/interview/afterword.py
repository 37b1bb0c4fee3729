"""After the conclusions: how, why not, and what if."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from inference import Engine
from inference.expert.hosting import goals_of, make_real
from inference.expert.interview import Interview
from inference.expert.question import Question, Value
from kb.errors import HornbookError
from kb.sources import Source
from repl.commands.interview.changes import differences, sensitivities
from repl.commands.interview.dialogue import (
    Unfinished,
    answers_for,
    converse,
    reply_to,
    said,
    take_back,
    typed_answer,
)
from repl.commands.interview.findings import candidates, goal_meant, summary, tree
from repl.commands.interview.keeping import Keeper, is_same
from repl.commands.interview.lines import Lines
from repl.commands.interview.naming import closeness, named_questions, nearest, short_name
from repl.console import Console

INVITATION = "Now try: how, why not X, what if, help. Enter leaves."
HELP = """\
  how [N|X]              show how the first conclusion was reached, or another
  why not X              show what stands in the way of X
  answers                list the answers, with their numbers
  what if                show which other answers would change the conclusions
  what if Q [= ANSWER]   try another answer to Q, which is a question's number or name
  keep                   make the last what if the real answers
  back                   take the last answer back, and go on from there
  save FILE              keep the answers in a file
  quit                   leave, as Enter and Ctrl-D do"""
SPOKEN = re.compile(r"(.+?)(?: (?:is )?(\S+)|\(([^()]+)\))")  # colour is black, colour(black)
REQUEST = re.compile(
    r"(how|why ?not|why|what ?if|save)(?:\s+(.*?))??\??|(answers|keep|back|help|\?|quit|done|)\.?",
    re.IGNORECASE,
)


class Afterword:
    """`interview` is replaced when a change is kept, and `keep` is then called with it."""

    def __init__(
        self,
        engine: Engine,
        interview: Interview,
        lines: Lines,
        console: Console,
        keep: Callable[[Interview], None],
    ) -> None:
        self.resumed: Source | None = None  # the answers file that the interview began with
        self.keepers: list[Keeper] = []  # of the files that it has been saved in
        self._engine, self._lines, self._console, self._keep = engine, lines, console, keep
        self.interview = interview
        self._supposed: Interview | None = None

    def hold(self) -> str | None:
        """Obey requests until the last. On a pipe, return the first line that is none."""
        if self._lines.watched:
            self._lines.say(INVITATION)
        while (typed := self._lines.read([], self._offers)) is not None:
            request = REQUEST.fullmatch(typed)
            if request is None and not self._lines.watched:
                return typed
            if request is None:
                self._lines.say(f"That is not one of these:\n{HELP}")
                continue
            word = (request[1] or request[3]).lower().replace(" ", "")
            if word in ("quit", "done", ""):
                break
            try:
                self._obey(word, request[2] or "")
            except HornbookError as error:
                if not self._lines.watched or (word == "back" and isinstance(error, Unfinished)):
                    raise
                self._console.error(error)
        return None

    def _obey(self, word: str, argument: str) -> None:
        match word:
            case "how" | "why" | "whynot":
                self._explain(argument, is_doubted=word == "whynot")
            case "answers":
                for number, answer in enumerate(self.interview.answers, 1):
                    name = short_name(self._engine, answer[0])
                    self._console.result(f"{number:>2}. {said(*answer):<50}  {name}")
            case "whatif" if argument:
                self._what_if(argument)
            case "whatif":
                self._show(sensitivities(self._engine, self.interview))
            case "keep" | "back":
                self._revise(word)
            case "save":
                if not argument:
                    raise HornbookError("name the file, as in: save mine.answers")
                self._save(argument.strip("'\""))
            case _:
                self._lines.say(HELP)

    def _save(self, path: str) -> None:
        keeper = next((each for each in self.keepers if is_same(each.path, path)), None)
        if keeper is None:
            keeper = Keeper(self._engine, path, self.resumed)
            keeper.begin(self.interview)
            self.keepers.append(keeper)
        keeper.keep(self.interview, is_last=True)
        self._lines.say(f"The answers are in {keeper.path}.")

    def _show(self, lines: list[str]) -> None:
        self._console.result("\n".join(lines))

    def _explain(self, argument: str, *, is_doubted: bool) -> None:
        interview, conclusions = self.interview, self.interview.conclusions
        if is_doubted and not argument and conclusions:
            raise HornbookError("say which, as in: why not X. Tab lists the conclusions")
        if not is_doubted and conclusions and (not argument or argument.isdecimal()):
            if not 1 <= int(argument[:9] or 1) <= len(conclusions):
                raise HornbookError(f"the last conclusion is number {len(conclusions)}")
            self._console.result(tree(conclusions[int(argument[:9] or 1) - 1].proof))
            return
        goals = [goal_meant(self._engine, interview, argument)] if argument else goals_of(interview)
        for explanation in map(interview.why_not, goals):
            if explanation.holds and is_doubted:
                self._lines.say("But that does hold:")
            self._console.result(tree(explanation))

    def _what_if(self, argument: str) -> None:
        question, value = self._change(argument)
        before = dict(self.interview.answers)
        other = self.interview.what_if(question, value)
        self._lines.say(f"Suppose: {said(question, value)}")
        converse(other, self._lines, lambda: None, floor=len(before | {question: value}))
        self._supposed = other
        self._show(differences(self.interview, other) or ["The conclusions stay the same."])
        if self._lines.watched:
            self._lines.say("Your answers stand as they were, unless you type keep.")

    def _change(self, argument: str) -> tuple[Question, Value]:
        name, _, typed = (part.strip() for part in argument.partition("="))
        try:
            question = self._question(name)
        except HornbookError:
            if typed or not (spoken := SPOKEN.fullmatch(name)):
                raise
            question, typed = self._question(spoken[1]), spoken[2] or spoken[3]
        if typed:
            return question, None if typed.lower() == "unknown" else typed_answer(question, typed)
        before = dict(self.interview.answers).get(question)
        if question.kind == "yes_no" and isinstance(before, bool):
            return question, not before
        word, value = reply_to(question, self._lines)
        if word == "back":
            raise HornbookError("nothing was changed")
        return question, value

    def _question(self, name: str) -> Question:
        answered = [question for question, _ in self.interview.answers]
        if name.isdecimal():
            if not 1 <= int(name[:9]) <= len(answered):
                raise HornbookError(f"there is no answer {name}; type answers to list them")
            return answered[int(name[:9]) - 1]
        known = [*dict.fromkeys([*answered, *named_questions(self._engine, self.interview)])]
        fits = {each: closeness(self._engine, each, name, has_unit=False) for each in known}
        best = min((fit for fit in fits.values() if fit is not None), default=None)
        found = [each for each in known if best is not None and fits[each] == best]
        if len(found) == 1:
            return found[0]
        near = " or ".join(short_name(self._engine, each) for each in found)
        near = near or nearest(self._engine, known, name) or ""
        remedy = f"did you mean {near}?" if near else "write what if Q = ANSWER; answers lists them"
        raise HornbookError(f"no one question is called {name!r}; {remedy}")

    def _revise(self, word: str) -> None:
        if word == "keep":
            if self._supposed is None:
                raise HornbookError("there is nothing to keep; try what if Q = ANSWER first")
            self.interview = self._supposed
            make_real(self.interview)
        elif self.interview.answers:
            take_back(self.interview, self._lines)
        else:
            raise HornbookError("there is no answer to take back")
        self._supposed = None
        self._keep(self.interview)
        converse(self.interview, self._lines, lambda: self._keep(self.interview))
        self._show(summary(self.interview))

    @cached_property
    def _candidates(self) -> list[str]:
        return candidates(self._engine, self.interview)

    def _offers(self, typed: str) -> Iterator[str]:
        """Offer the words first, and what may follow one once it has been typed."""
        typed = typed.lower()
        if typed.startswith("how "):
            yield from (f"how {each.written}" for each in self.interview.conclusions)
        elif typed.startswith("why not "):
            for written in self._candidates:
                is_short = typed != "why not " and not f"why not {written}".startswith(typed)
                yield f"why not {written.partition('(')[2][:-1] if is_short else written}"
        elif typed.startswith("what if "):
            for question, _ in self.interview.answers:
                start = f"what if {short_name(self._engine, question)} = "
                if typed.startswith(start.lower()):
                    yield from (start + each for each in (*answers_for(question), "unknown"))
                else:
                    yield start
        else:
            yield from ("how", "why not ", "what if", "answers", "keep", "back", "save ", "quit")

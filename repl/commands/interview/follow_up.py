"""The requests that follow an interview's conclusions: how, why not, what if, back and save."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from inference import AnswerFile, AnswerValue, Interview, Question
from kb.errors import HornbookError
from kb.sources import Source
from kb.support.english import printable
from repl.commands.interview.dialogue import (
    Unfinished,
    answers_for,
    ask_questions,
    reply_to,
    show_answer,
    take_back,
    typed_answer,
)
from repl.commands.interview.piped_input import Replies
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


class FollowUp:
    """Answers requests about a finished `interview`.

    That is replaced when a change is kept, and `keep` is then called with it.
    """

    def __init__(
        self,
        interview: Interview,
        replies: Replies,
        console: Console,
        keep: Callable[[Interview], None],
    ) -> None:
        self.resumed: Source | None = None  # the answers file that the interview began with
        self.files: list[AnswerFile] = []  # that it has been saved in
        self._replies, self._console, self._keep = replies, console, keep
        self.interview = interview
        self._supposed: Interview | None = None

    def run(self) -> str | None:
        """Obey requests until they end. On a pipe, return the first line that is not a request."""
        if self._replies.is_terminal:
            self._replies.say(INVITATION)
        while (typed := self._replies.read([], self._offers)) is not None:
            request = REQUEST.fullmatch(typed)
            if request is None and not self._replies.is_terminal:
                return typed
            if request is None:
                self._replies.say(f"That is not one of these:\n{HELP}")
                continue
            word = (request[1] or request[3]).lower().replace(" ", "")
            if word in ("quit", "done", ""):
                break
            try:
                self._obey(word, request[2] or "")
            except HornbookError as error:
                if not self._replies.is_terminal or (
                    word == "back" and isinstance(error, Unfinished)
                ):
                    raise
                self._console.error(error)
        return None

    def _obey(self, word: str, argument: str) -> None:
        match word:
            case "how" | "why" | "whynot":
                self._explain(argument, is_why_not=word == "whynot")
            case "answers":
                for number, answer in enumerate(self.interview.answers, 1):
                    name = answer[0].name
                    self._console.result(f"{number:>2}. {show_answer(*answer):<50}  {name}")
            case "whatif" if argument:
                self._what_if(argument)
            case "whatif":
                self._show(self._alternatives())
            case "keep" | "back":
                self._revise(word)
            case "save":
                if not argument:
                    raise HornbookError("name the file, as in: save mine.answers")
                self._save(argument.strip("'\""))
            case _:
                self._replies.say(HELP)

    def _save(self, path: str) -> None:
        file = next((each for each in self.files if each.is_at(path)), None)
        if file is None:
            file = AnswerFile(self.interview, path, self.resumed)
            self.files.append(file)
        file.save(self.interview, is_last=True)
        self._replies.say(f"The answers are in {file.path}.")

    def _show(self, lines: list[str]) -> None:
        self._console.result("\n".join(lines))

    def _explain(self, argument: str, *, is_why_not: bool) -> None:
        interview, conclusions = self.interview, self.interview.conclusions
        if is_why_not and not argument and conclusions:
            raise HornbookError("say which, as in: why not X. Tab lists the conclusions")
        if not is_why_not and conclusions and (not argument or argument.isdecimal()):
            if not 1 <= int(argument[:9] or 1) <= len(conclusions):
                raise HornbookError(f"the last conclusion is number {len(conclusions)}")
            self._console.result(conclusions[int(argument[:9] or 1) - 1].proof.to_text())
            return
        goals = [interview.goal_named(argument)] if argument else interview.goals
        for explanation in map(interview.why_not, goals):
            if explanation.holds and is_why_not:
                self._replies.say("But that does hold:")
            self._console.result(explanation.to_text())

    def _alternatives(self) -> list[str]:
        lines = [*map(str, self.interview.alternatives())]
        if not lines:
            lines.append("No other answer to a yes/no question or a menu changes the conclusions.")
        if untried := [each.name for each, _ in self.interview.answers if not each.is_listable]:
            lines.append(printable(f"To try {' or '.join(untried)}: what if {untried[0]} = ANSWER"))
        return lines

    def _what_if(self, argument: str) -> None:
        question, value = self._change(argument)
        before = dict(self.interview.answers)
        other = self.interview.what_if(question, value)
        self._replies.say(f"Suppose: {show_answer(question, value)}")
        ask_questions(other, self._replies, lambda: None, floor=len(before | {question: value}))
        self._supposed = other
        self._show(
            [*map(str, other.changes_from(self.interview))] or ["The conclusions stay the same."]
        )
        if self._replies.is_terminal:
            self._replies.say("Your answers stand as they were, unless you type keep.")

    def _change(self, argument: str) -> tuple[Question, AnswerValue]:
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
        word, value = reply_to(question, self._replies)
        if word == "back":
            raise HornbookError("nothing was changed")
        return question, value

    def _question(self, name: str) -> Question:
        answered = [question for question, _ in self.interview.answers]
        if name.isdecimal():
            if not 1 <= int(name[:9]) <= len(answered):
                raise HornbookError(f"there is no answer {name}; type answers to list them")
            return answered[int(name[:9]) - 1]
        return self.interview.question_named(name, "write what if Q = ANSWER; answers lists them")

    def _revise(self, word: str) -> None:
        if word == "keep":
            if self._supposed is None:
                raise HornbookError("there is nothing to keep; try what if Q = ANSWER first")
            self.interview = self._supposed
            self.interview.make_real()
        elif self.interview.answers:
            take_back(self.interview, self._replies)
        else:
            raise HornbookError("there is no answer to take back")
        self._supposed = None
        self._keep(self.interview)
        ask_questions(self.interview, self._replies, lambda: self._keep(self.interview))
        self._show(self.interview.summary())

    @cached_property
    def _candidates(self) -> list[str]:
        return self.interview.possible_conclusions()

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
                start = f"what if {question.name} = "
                if typed.startswith(start.lower()):
                    yield from (start + each for each in (*answers_for(question), "unknown"))
                else:
                    yield start
        else:
            yield from ("how", "why not ", "what if", "answers", "keep", "back", "save ", "quit")

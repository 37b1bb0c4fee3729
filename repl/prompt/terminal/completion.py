"""Tab completion of commands, paths, predicates, variables and the program's atoms."""

import os
import re
from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from kb.sources import rule_sets
from repl.prompt.help import doc_line
from repl.prompt.registry import COMMAND, REGISTRY, Command
from repl.prompt.session import Session

# A goal that loads files, up to the name that is being typed.
LOADING = re.compile(
    r"(?:\?-\s*)?(?:\[(?:[^\]]*,\s*)?|(?:consult|ensure_loaded|use_module|edit)\()('[^']*|\w*)"
)
MAX_COMPLETIONS = 500


class Completions(Completer):
    """Offers Tab completions for the line being typed at the prompt."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._atoms: tuple[int, list[str]] = (-1, [])  # with the generation that they are of

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        text = document.text_before_cursor.lstrip()
        if re.fullmatch(r":\w*", text):
            return _commands(text, ":")
        if (typed := COMMAND.match(text)) and (command := REGISTRY.get(typed["name"])):
            return self._arguments(command, text[typed.end() :])
        if loading := LOADING.fullmatch(text):
            return _files(loading[1], in_term=True)
        return self._words(text)

    def _arguments(self, command: Command, text: str) -> Iterator[Completion]:
        word = re.split(r"\s", text)[-1]
        if word.startswith("--"):
            yield from (Completion(o, -len(word)) for o in command.options if o.startswith(word))
        elif command.takes_term:
            yield from self._words(text)
        elif command.name == "help":
            yield from _commands(word, ":" * word.startswith(":"))
            yield from self._predicates(word, builtin=True, call=False)
        else:
            if command.takes_file:
                word = text[text.rindex("'") :] if text.count("'") % 2 else word
                yield from _files(word, bundled="SOURCE" in command.argument)
            if "NAME" in command.argument:
                yield from self._predicates(word, builtin=False, call=False)

    def _words(self, text: str) -> Iterator[Completion]:
        """Offer variables, or else atoms and predicates, the likelier of the two first."""
        quoted = text.count("'") % 2 == 1
        word = text[text.rindex("'") :] if quoted else re.split(r"\W", text)[-1]
        if word[:1].isupper() or word.startswith("_"):
            names = sorted(set(re.findall(rf"\b{word}\w+", text)))
            yield from (Completion(name, -len(word), display_meta="variable") for name in names)
            return
        predicates = list(self._predicates(word, builtin=bool(word), call=True))
        taken = {each.text for each in predicates}
        found = [atom for atom in self._known_atoms() if atom.startswith(word)][:MAX_COMPLETIONS]
        atoms = [Completion(atom, -len(word)) for atom in found if atom not in taken]
        # Inside the arguments of a goal, the program's atoms keep the built-in names out.
        calls = re.findall(r"\w*\(|\)", text)
        inside = sum(1 if len(call) > 1 else -(call == ")") for call in calls) > 0
        yield from (atoms or predicates) if inside else (predicates or atoms)

    def _predicates(self, word: str, *, builtin: bool, call: bool) -> Iterator[Completion]:
        engine = self._session.engine
        for each in engine.predicates():
            name = engine.show(each.name)
            if name.startswith(word) and (builtin or not each.builtin):
                yield Completion(
                    f"{name}(" if call and each.arity else name,
                    -len(word),
                    display=each.doc.mode_line if each.doc else f"{name}/{each.arity}",
                    display_meta=doc_line(each),
                )

    def _known_atoms(self) -> list[str]:
        workspace = self._session.workspace
        if self._atoms[0] != workspace.runtime.own_generation:
            shown = map(self._session.engine.show, workspace.atoms())
            words = sorted(atom for atom in shown if atom[0].isalpha() or atom[0] == "'")
            self._atoms = workspace.runtime.own_generation, words
        return self._atoms[1]


def _commands(word: str, colon: str) -> Iterator[Completion]:
    for command in REGISTRY.values():
        if (name := f"{colon}{command.name}").startswith(word):
            yield Completion(name, -len(word), display=command.usage, display_meta=command.summary)


def _files(word: str, *, bundled: bool = True, in_term: bool = False) -> Iterator[Completion]:
    """Offer the files that start as `word` does, with quotes where they are needed."""
    typed = word.removeprefix("'")
    folder, start = os.path.split(typed)
    try:
        entries = sorted(os.scandir(os.path.expanduser(folder) or "."), key=lambda each: each.name)
    except (OSError, ValueError):
        entries = []
    for entry in entries:
        if entry.name.startswith(start) and (start or not entry.name.startswith(".")):
            slash = "/" * os.path.isdir(entry.path)
            path = os.path.join(folder, entry.name) + slash
            if in_term and typed == word and re.fullmatch(r"[a-z]\w*\.pl", path):
                path = path.removesuffix(".pl")
            elif in_term or " " in path or typed != word:
                path = f"'{path}" if slash else f"'{path}'"
            yield Completion(path, -len(word), display=entry.name + slash)
    for name in rule_sets() if bundled else ():
        if name.startswith(word):
            yield Completion(name, -len(word), display_meta="bundled")

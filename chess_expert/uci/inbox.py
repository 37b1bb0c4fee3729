"""The commands that have arrived and wait to be obeyed."""

from collections import deque
from dataclasses import dataclass
from queue import SimpleQueue
from time import monotonic

END = "end of input"  # no line can hold this name, since it is more than one word
UNKNOWN = "unknown command"
NAMES = {
    *("uci", "debug", "isready", "setoption", "register", "ucinewgame"),
    *("position", "go", "stop", "ponderhit", "quit"),
}


@dataclass(frozen=True)
class Command:
    name: str
    words: list[str]
    arrived: float


class Inbox:
    """One thread puts lines in while another takes commands out."""

    def __init__(self) -> None:
        self._new: SimpleQueue[Command] = SimpleQueue()
        self._postponed: deque[Command] = deque()

    def put(self, line: str) -> None:
        """Words before the first command are passed over, as the protocol asks."""
        words = line.split()
        for index, word in enumerate(words):
            if word in NAMES:
                self._new.put(Command(word, words[index + 1 :], monotonic()))
                return
        if words:
            self._new.put(Command(UNKNOWN, words, monotonic()))

    def close(self) -> None:
        self._new.put(Command(END, [], monotonic()))

    def take(self) -> Command:
        """Return the oldest command, waiting for one if need be."""
        return self._postponed.popleft() if self._postponed else self._new.get()

    def has_new(self) -> bool:
        return not self._new.empty()

    def take_new(self) -> Command:
        """Return the oldest command that has not been postponed, waiting for one if need be."""
        return self._new.get()

    def postpone(self, command: Command) -> None:
        self._postponed.append(command)

    def has_postponed(self, *names: str) -> bool:
        return any(command.name in names for command in self._postponed)

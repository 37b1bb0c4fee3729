"""Holding output at each screenful."""

from repl.prompt.session import Session


class Stopped(Exception):
    """The reader wants no more."""


class Pager:
    """Counts the lines of one command's output."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._room = session.screen.room()
        self._lines = 0

    @property
    def counts(self) -> bool:
        return self._room is not None

    @property
    def is_full(self) -> bool:
        return self._room is not None and self._lines >= self._room[0]

    def count(self, characters: int) -> None:
        """Note that a line of this length has been shown."""
        if self._room:
            self._lines += 1 + characters // self._room[1]

    def wait(self) -> None:
        """If the screen is full, wait for the reader. Raises Stopped."""
        if self.is_full:
            self._session.console.end_line()
            wish, self._lines = self._session.screen.more(), 0
            if wish == "stop":
                raise Stopped
            self._room = None if wish == "all" else self._session.screen.room()

    def write(self, line: str) -> None:
        self.wait()
        self._session.console.result(line)
        self.count(len(line))


def page(session: Session, text: str) -> None:
    """Show a text, for as long as the reader wants it."""
    pager = Pager(session)
    try:
        for line in text.split("\n"):
            pager.write(line)
    except Stopped:
        return

"""`Game`: a game that rule files define, loaded into an engine of its own."""

from typing import Any

from inference import Engine, RuleGame
from inference.games.definition import GameSettings
from kb.sources import SourceName
from kb.terms import Term


class Game(RuleGame):
    """A game to solve, play or learn. The sources and the `options` are those of an `Engine`.

    `settings` replace the rules' setting/2 facts, and `state` their initial state. `engine` is
    the `Engine` that holds the rules.
    """

    def __init__(
        self,
        *sources: SourceName,
        settings: GameSettings = (),
        state: Term | None = None,
        **options: Any,
    ) -> None:
        self.engine = Engine(*sources, **options)
        super().__init__(self.engine.runtime, settings=settings, state=state)

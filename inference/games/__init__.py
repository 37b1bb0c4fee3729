"""Solve, play and learn any game that a rule file defines. `game.RuleGame` is the way in."""

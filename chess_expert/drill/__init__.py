"""A player's own mistakes, brought back by spaced repetition.

`adding` reviews games into a `deck` of `cards`, and a `session` asks those that are due.
"""

"""Interviews: running a goal, and asking a person for what its proof needs.

Nothing is suspended between questions. The goal runs again with the answers so far, in a `sitting`
whose changes are undone, until it meets a question that has none. `rules/library/weighing.pl` runs
the rules.
"""

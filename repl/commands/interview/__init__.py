"""Interviews with a person, or with the rows of a table."""

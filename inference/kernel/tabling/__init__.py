"""Tabling, and the loop check that switches a looping predicate to it."""

"""Searching, explaining and learning any game that a rule file defines."""

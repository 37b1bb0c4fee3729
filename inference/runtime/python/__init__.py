"""A Python program's values, rows and functions as terms, facts and predicates."""

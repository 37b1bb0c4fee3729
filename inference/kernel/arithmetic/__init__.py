"""Arithmetic on cells: the common cases of is/2 and of comparison."""

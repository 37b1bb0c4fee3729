"""The changes that a person makes to a program, and their saving."""

"""Finding sources, and loading them into a program."""

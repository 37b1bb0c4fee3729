"""Running a program: queries, their limits and errors, and loading."""

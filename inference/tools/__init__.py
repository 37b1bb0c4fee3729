"""Tools that work on a whole program: check, test, draw, export and edit."""

"""The program that is loaded: its predicates and modules, where they came from, what calls what."""

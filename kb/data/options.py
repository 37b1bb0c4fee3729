"""The options of `load_facts`."""


class Options:
    """How to read a table."""

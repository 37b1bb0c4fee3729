"""The root of the hierarchy of errors that Hornbook raises."""


class HornbookError(Exception):
    """A problem with a user's input or program. Its text is ready to show."""


class UsageError(HornbookError, ValueError):
    """A call from Python that cannot mean anything."""


class NotATerm(HornbookError, TypeError):
    """A Python value that no term stands for."""

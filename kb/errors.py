"""The root of every error that Hornbook raises on purpose."""


class HornbookError(Exception):
    """A problem with a user's input or program. Its text is ready to show."""

class AuthoringError(Exception):
    """A test could not be made or used. The message is for the person who asked."""


class InvalidInputError(AuthoringError):
    """The problem's own programs refuse an input."""

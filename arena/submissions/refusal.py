"""Why a source is not taken."""


class Refused(Exception):
    """Its text is for the submitter. `field` is the input at fault, if one is."""

    def __init__(self, message: str, field: str | None = None, retry_after: int | None = None):
        super().__init__(message)
        self.field = field
        self.retry_after = retry_after

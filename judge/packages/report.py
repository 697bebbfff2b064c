"""What reading a package has to say."""

from judge.problem import Record


class PackageError(Exception):
    """The package cannot be used. `file` is a path inside it, or its own name."""

    def __init__(self, file: str, cause: str) -> None:
        super().__init__(file, cause)
        self.file = file
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"


class Report(Record, frozen=True):
    """Every file of the package is either `read` or `ignored`."""

    format: str
    read: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

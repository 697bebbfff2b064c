from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    scales: tuple[float, ...]
    # Text that a row's name must contain.
    only: str
    # Whether to leave DMOJ out.
    alone: bool
    core: int

"""The kinds of value that requests may carry."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

SLUG = r"^[-a-zA-Z0-9_]+$"
# PostgreSQL cannot store or compare a NUL.
TEXT = r"^[^\x00]*$"

Slug = Annotated[str, Field(pattern=SLUG, max_length=200)]
Name = Annotated[str, Field(pattern=TEXT, max_length=100)]


class Body(BaseModel):
    """A misspelt key is refused: ignoring it could send a submission to the wrong contest."""

    model_config = ConfigDict(extra="forbid", strict=True)

"""The kinds of value that several endpoints share."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from judge.grading.showing import Excerpt

SLUG = r"^[-a-zA-Z0-9_]+$"
# PostgreSQL cannot store or compare a NUL.
TEXT = r"^[^\x00]*$"

Slug = Annotated[str, Field(pattern=SLUG, max_length=200)]
Name = Annotated[str, Field(pattern=TEXT, max_length=100)]


class Text(BaseModel):
    text: str
    is_cut: bool = Field(description="Whether this is only the start.")

    @classmethod
    def of(cls, excerpt: Excerpt) -> Self:
        return cls(text=excerpt.content.decode(errors="replace"), is_cut=excerpt.is_cut)


class Body(BaseModel):
    """A misspelt key is refused: ignoring it could send a submission to the wrong contest."""

    model_config = ConfigDict(extra="forbid", strict=True)

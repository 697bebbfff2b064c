from django.db import models
from django.utils import timezone

from arena.contests.models import Contest, ContestProblem, Entry

MOST_CHARACTERS = 4000


class Clarification(models.Model):
    """An entrant's question and its answer. An announcement is an answer that nobody asked for."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="clarifications")
    problem = models.ForeignKey(ContestProblem, models.CASCADE, null=True, blank=True)
    asker = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="questions")
    question = models.TextField(max_length=MOST_CHARACTERS, blank=True)
    answer = models.TextField(max_length=MOST_CHARACTERS, blank=True)
    is_public = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{'question' if self.question else 'announcement'} {self.pk}"

    @property
    def is_general(self) -> bool:
        """Whether it can give nothing of the problems away."""
        return not self.question and self.problem_id is None

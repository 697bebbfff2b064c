from django.db import models


class Problem(models.Model):
    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=200)
    current = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.title


class Revision(models.Model):
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="revisions")

    def __str__(self) -> str:
        return f"{self.problem}, revision {self.pk}"

from typing import TypeAlias

from django.contrib.auth.models import AbstractUser, AnonymousUser, UserManager
from django.db import models
from django.db.models.functions import Lower


class AnyCaseUserManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.alias(lower=Lower("username")).get(lower=Lower(models.Value(username)))


class User(AbstractUser):
    """Superusers are the site's organisers; other staff run only the contests that name them."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField(
        max_length=100, blank=True, help_text="Shown on leaderboards in place of the username."
    )
    affiliation = models.CharField(max_length=100, blank=True)

    objects = AnyCaseUserManager()  # type: ignore[misc]

    class Meta:
        verbose_name = "account"
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_in_any_case",
                violation_error_message="That username is taken.",
            )
        ]

    def get_full_name(self) -> str:
        return self.display_name or self.username

    def get_short_name(self) -> str:
        return self.get_full_name()


Viewer: TypeAlias = User | AnonymousUser


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    # As in a session: it changes with the password.
    auth_hash = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

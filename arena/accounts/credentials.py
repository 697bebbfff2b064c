"""Accounts and passwords that organisers hand out. A password is seen once, and never stored."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.http import urlsafe_base64_encode

from arena.accounts import audit
from arena.accounts.models import User
from arena.accounts.roster import Person, RosterError

# Nothing that is easily misread on paper.
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


@dataclass(frozen=True)
class Credential:
    user: User
    # Empty for an account that keeps the password that it had.
    password: str
    team: str = ""


def new_password() -> str:
    return "-".join(get_random_string(4, ALPHABET) for _ in range(3))


def prepare_accounts(people: list[Person], *, allow_existing: bool) -> list[Credential]:
    """Check every row, then hash the passwords. New accounts are returned unsaved."""
    names = [person.username.lower() for person in people]
    known = User.objects.alias(lower=Lower("username")).filter(lower__in=names)
    existing = {user.username.lower(): user for user in known}
    credentials, faults = [], []
    first_lines: dict[str, int] = {}
    for person, name in zip(people, names, strict=True):
        user = existing.get(name) or _new_user(person)
        causes = [] if user.pk else _invalid_fields(user)
        if name and first_lines.setdefault(name, person.line) != person.line:
            causes.append(f"{person.username} is also on line {first_lines[name]}.")
        elif user.pk and not allow_existing:
            causes.append(f"{user.username} already has an account.")
        faults += [f"Line {person.line}: {cause}" for cause in causes]
        password = "" if user.pk else person.password or new_password()
        credentials.append(Credential(user, password, person.team))
    if faults:
        raise RosterError(*faults)
    for credential in credentials:
        if credential.password:
            credential.user.set_password(credential.password)
    return credentials


def _new_user(person: Person) -> User:
    return User(
        username=User.normalize_username(person.username),
        display_name=person.name,
        email=person.email,
        affiliation=person.affiliation,
    )


def _invalid_fields(user: User) -> list[str]:
    try:
        user.clean_fields(exclude=["password"])
    except ValidationError as error:
        return [
            f"{field.replace('_', ' ')} “{getattr(user, field)[:40]}”: {messages[0]}"
            for field, messages in error.message_dict.items()
        ]
    return []


def renew_passwords(users: Iterable[User], actor: User) -> list[Credential]:
    credentials = [Credential(user, new_password()) for user in users]
    for credential in credentials:
        credential.user.set_password(credential.password)
    with transaction.atomic():
        for credential in credentials:
            credential.user.save(update_fields=["password"])
            audit.record(actor, credential.user, "Issued a new password.")
    return credentials


def reset_link(user: User) -> str:
    identity = urlsafe_base64_encode(str(user.pk).encode())
    token = default_token_generator.make_token(user)
    return settings.SITE_URL + reverse("accounts:choose_password", args=[identity, token])

from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """OWASP's parameters. Django's take five times the memory, and a whole hall logs in at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

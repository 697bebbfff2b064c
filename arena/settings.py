from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import dj_email_url
import django_stubs_ext
from csp.constants import NONCE, NONE, SELF

from arena import environment

django_stubs_ext.monkeypatch()

DATA = environment.DATA
SITE_URL = environment.URL
REDIS_URL = environment.REDIS_URL
SECRET_KEY = environment.secret("django")
# Apart from SECRET_KEY, so that replacing that key changes no test.
SEED_SECRET = environment.secret("seeds")

DEBUG = False
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
ROOT_URLCONF = "arena.urls"
ASGI_APPLICATION = "arena.asgi.application"

INSTALLED_APPS = [
    "arena.jury.apps.JuryAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "arena.web",
    "arena.accounts",
    "arena.dispatch",
    "arena.catalog",
    "arena.contests",
    "arena.workspace",
    "arena.clarifications",
    "arena.jury",
    "arena.submissions",
    "arena.standings",
    "arena.play",
    "arena.similarity",
    "arena.clics",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "arena.web.streaming.stream_downloads",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).resolve().parent.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "arena.web.templatetags.display"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA / "arena.sqlite3",
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA mmap_size=268435456",
    },
}
DATABASES: dict[str, Any] = {"default": _SQLITE}
if environment.DATABASE_URL:
    DATABASES["default"] = dj_database_url.parse(environment.DATABASE_URL, conn_health_checks=True)
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 20}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # redis-py's default timeout would close idle WebSockets.
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_timeout": None}]},
    }
}

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["arena.accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"

SENDS_EMAIL = bool(environment.EMAIL_URL)
if SENDS_EMAIL:
    DEFAULT_FROM_EMAIL = f"arena@{urlsplit(SITE_URL).hostname}"
    vars().update(_EMAIL := dj_email_url.parse(environment.EMAIL_URL))
    EMAIL_TIMEOUT = _EMAIL["EMAIL_TIMEOUT"] or 20

_BEHIND_TLS = SITE_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _BEHIND_TLS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _BEHIND_TLS
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if _BEHIND_TLS else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "style-src": [SELF, NONCE],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Above what forms accept, so that they are the ones to refuse, and keep what was typed.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 << 20

STATIC_URL = "/static/"
TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": environment.LOG_FORMAT}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "arena": {"level": environment.LOG_LEVEL}},
}

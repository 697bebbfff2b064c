"""The login that `arena login` saves, for the commands that talk to a site."""

import os
import tempfile
from pathlib import Path

import click
import msgspec


class Login(msgspec.Struct, frozen=True):
    site: str
    token: str


def login_path() -> Path:
    return Path(click.get_app_dir("arena")) / "login.json"


def saved_login() -> Login | None:
    try:
        return msgspec.json.decode(login_path().read_bytes(), type=Login)
    except FileNotFoundError:
        return None
    except (OSError, msgspec.DecodeError) as error:
        message = f"Cannot read {login_path()} ({error}). Run `arena login URL` again."
        raise click.ClickException(message) from None


def save_login(login: Login) -> None:
    path = login_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file is private to its owner from its first byte.
        descriptor, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(descriptor, "wb") as file:
            file.write(msgspec.json.encode(login))
        Path(draft).replace(path)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}") from None

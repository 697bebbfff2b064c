"""The login that `arena login` saves, for the commands that talk to a site."""

import os
from pathlib import Path

import click
import msgspec


class Login(msgspec.Struct, frozen=True):
    site: str
    token: str = ""


def login_path() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "arena/login.json"


def saved_login() -> Login | None:
    try:
        return msgspec.json.decode(login_path().read_bytes(), type=Login)
    except FileNotFoundError:
        return None
    except (OSError, msgspec.DecodeError) as error:
        message = f"Cannot read {login_path()} ({error}). Run `arena login` again."
        raise click.ClickException(message) from None

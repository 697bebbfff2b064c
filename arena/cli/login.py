import platform
import sys
from urllib.parse import urlsplit

import click

from arena.cli._login import Login, save_login, saved_login
from arena.cli._site import THIS_MACHINE, Site, site_address


@click.command()
@click.argument("url", envvar="ARENA_URL", required=False)
@click.option("--username", "-u", help="Asked for, if you leave it out.")
@click.option("--token", is_flag=True, help="Ask for a token from your account's page instead.")
def command(url: str | None, username: str | None, token: bool) -> None:
    """Log in to a site, for submit, standings, fetch and play.

    The password is exchanged for a token, which alone is kept. It may come from standard input.
    """
    if not url:
        earlier = saved_login()
        url = earlier.site if earlier else click.prompt("Site", "http://127.0.0.1:8000")
    visitor = Site(site_address(url))
    # Before anything secret is asked for.
    visitor.get("/languages", limit=1)
    parts = urlsplit(visitor.url)
    if parts.scheme == "http" and parts.hostname not in THIS_MACHINE:
        click.secho(f"Connections to {visitor.url} are not encrypted.", fg="yellow", err=True)

    if token:
        secret = _ask_secretly("Token").strip()
        if not (secret.isascii() and secret.isprintable() and secret):
            raise click.ClickException("That is not a token.")
    else:
        username = username or click.prompt("Username")
        name = f"arena on {platform.node()}"[:100]
        password = _ask_secretly("Password")
        secret = visitor.post("/tokens", username=username, password=password, name=name)["token"]
    me = Site(visitor.url, secret).get("/me")
    save_login(Login(visitor.url, secret))
    click.echo(f"Logged in to {visitor.url} as {me['username']}.")


def _ask_secretly(what: str) -> str:
    if sys.stdin.isatty():
        return str(click.prompt(what, hide_input=True))
    return sys.stdin.readline().rstrip("\r\n")

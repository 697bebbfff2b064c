import click

from arena.cli._login import login_path, saved_login
from arena.cli._site import Refusal, Site, Unreachable


@click.command()
def command() -> None:
    """Forget the saved login, and revoke its token."""
    if (login := saved_login()) is None:
        click.echo("You are not logged in.")
        return
    login_path().unlink()
    site = Site(login.site, login.token)
    try:
        site.delete(f"/tokens/{site.get('/me')['token']}")
    except (Refusal, Unreachable) as error:
        if not (isinstance(error, Refusal) and error.status == 401):
            advice = "The login is forgotten here. Revoke its token on your account's page."
            raise click.ClickException(f"{error.message}\n{advice}") from None
    click.echo(f"Logged out of {login.site}.")

import shlex
from pathlib import Path

import click

from judge.authoring.scaffold import KINDS, scaffold


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.option("--kind", type=click.Choice(KINDS), default=KINDS[0], show_default=True)
@click.option("--title", help="The problem's title. By default, the folder's name.")
def command(folder: Path, kind: str, title: str | None) -> None:
    """Start a problem: write a small package that verifies."""
    if folder.exists() and any(folder.iterdir()):
        raise click.UsageError(f"{folder} is not empty.")
    try:
        scaffold(folder, title or folder.name.capitalize(), kind)
    except OSError as error:
        raise click.ClickException(f"Cannot write {folder}: {error.strerror or error}") from error
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            click.echo(f"  {path.relative_to(folder)}")
    click.echo(f"Edit these files, and check them with: arena verify {shlex.quote(str(folder))}")

import io
import zipfile
from pathlib import Path

import click

from arena.cli._finding import find_problem
from arena.cli._site import contest_option, open_site, site_option
from arena.cli._tables import plain

# The rest is starter code and attachments, which people edit.
ALWAYS_RENEWED = ("statement.html", "statement.md", "document.pdf")
MOST_LISTED = 20


@click.command()
@click.argument("problem")
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@contest_option
@click.option("--lang", help="The statement's language, where there are several.")
@click.option("--force", is_flag=True, help="Also replace the files that you have changed.")
@site_option
def command(
    problem: str,
    folder: Path | None,
    contest: str | None,
    lang: str | None,
    force: bool,
    site: str | None,
) -> None:
    """Download a problem's statement, samples and starter code.

    They go into FOLDER, or one named after the problem. Fetching again renews the statement, and
    keeps every other file that differs from the site's.
    """
    remote = open_site(site)
    found = find_problem(remote, contest, [problem])
    folder = folder or Path(Path(found["slug"]).name)
    kit = remote.download(f"/problems/{found['slug']}/kit", contest=found["contest"], lang=lang)
    try:
        with zipfile.ZipFile(io.BytesIO(kit)) as archive:
            names = archive.namelist()
            kept = [name for name in names if not force and _is_changed(archive, name, folder)]
            # It keeps every member inside the folder, whatever its name.
            archive.extractall(folder, [name for name in names if name not in kept])
    except (OSError, zipfile.BadZipFile) as error:
        raise click.ClickException(f"Cannot unpack into {folder}: {error}") from None

    click.echo(f"{found['label']}. {plain(found['title'])} is in {click.format_filename(folder)}:")
    fetched = [name for name in names if name not in kept]
    for name in fetched[:MOST_LISTED]:
        click.echo(f"  {plain(name)}")
    if len(fetched) > MOST_LISTED:
        click.echo(f"  and {len(fetched) - MOST_LISTED} more")
    for name in kept:
        click.secho(f"Kept your {plain(name)}, which differs. --force replaces it.", fg="yellow")


def _is_changed(archive: zipfile.ZipFile, name: str, folder: Path) -> bool:
    path = folder / name
    return name not in ALWAYS_RENEWED and path.is_file() and path.read_bytes() != archive.read(name)

from pathlib import Path

import click
from msgspec.structs import replace

from arena.cli._offline import workshop
from judge.authoring.generate import plan_tests
from judge.packages.export import export_folder, export_zip


@click.command()
@click.argument("package", metavar="PROBLEM")
@click.argument("target", type=click.Path(path_type=Path))
@click.option("--final", is_flag=True, help="Generate the final tests too.")
@click.option("--secret", help="Generate tests from this text, in place of your own secret.")
def command(package: str, target: Path, final: bool, secret: str | None) -> None:
    """Write a problem, with its generated tests, as a 2025-09 package.

    PROBLEM is a built-in name, or a folder or zip in any format that Arena reads. TARGET is a new
    folder, or a zip if it ends in .zip or .kpp.
    """
    if target.exists():
        raise click.UsageError(f"{target} already exists.")
    with workshop(package) as shop:
        problem = shop.problem
        left = tuple(each for each in problem.recipes if each.phase == "final" and not final)
        planned = plan_tests(problem, shop.secret() if secret is None else secret.encode())
        tests = shop.generate([each for each in planned if each.recipe not in left])
    problem = replace(problem, tests=(*problem.tests, *tests), recipes=left)
    try:
        if target.suffix in {".zip", ".kpp"}:
            with target.open("xb") as file:
                file.writelines(export_zip(replace(problem, name=target.stem), shop.store))
        else:
            export_folder(problem, shop.store, target)
    except OSError as error:
        raise click.ClickException(f"Cannot write {target}: {error.strerror or error}") from error
    click.echo(f"Wrote {target}, with {len(problem.tests)} tests.")

"""The `arena` command. Each subcommand is a module here, imported only when it is used."""

import gc
import importlib
import pkgutil
import sys

import click

# These use no sandbox, and import nothing that needs Linux.
PORTABLE = ("fetch", "login", "logout", "new", "play", "standings", "submit")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(__path__)
        return [module.name for module in modules if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        if sys.platform != "linux" and cmd_name not in PORTABLE:
            return _needs_linux(cmd_name)
        # Modules leave no garbage, so collecting among them only slows the start and the exit.
        gc.disable()
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        gc.freeze()
        gc.enable()
        return command


def _needs_linux(name: str) -> click.Command:
    @click.command(name, help="Needs Linux.", context_settings={"ignore_unknown_options": True})
    @click.argument("arguments", nargs=-1)
    def refuse(arguments: tuple[str, ...]) -> None:
        raise click.ClickException(f"`arena {name}` needs Linux, for the sandbox.")

    return refuse


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="arena")
def main() -> None:
    """A contest judge for classic, interactive and optimisation problems."""

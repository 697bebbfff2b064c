"""Installed programs that read users' files, such as pandoc, made ready for a cell."""

from judge.languages.registry import Language
from judge.languages.toolchain import find_toolchain
from judge.sandbox.records import Executable


def system_tool(name: str, mounts: tuple[str, ...] = ()) -> Executable:
    """`mounts` are patterns for the tool's data folders. Raises `LanguageError` if it is absent."""
    declared = Language(
        name,
        "Arena",
        (),
        (),
        "",
        "",
        tools=(name,),
        mounts=mounts,
        install=f"sudo apt install {name}",
    )
    toolchain = find_toolchain(declared)
    return Executable((toolchain.tools[name],), toolchain.mounts, toolchain.environment)

"""A problem's stored programs, read without the code that every entrant was given."""

from pathlib import PurePath

from arena.catalog.manifests import Manifest
from arena.dispatch.store import site_store
from arena.similarity.fingerprints import runs_in, without
from arena.similarity.tokens import Tokens, tokenise
from judge.languages import registry
from judge.store import Hash


def text_of(source: Hash) -> str:
    return site_store().read(source).decode(errors="replace")


class Reader:
    def __init__(self, manifest: Manifest) -> None:
        given = [*manifest.attachments.items()]
        given += [file for files in manifest.included_files.values() for file in files.items()]
        for language in registry.languages().values():
            for name in (language.id, *language.aliases):
                if source := manifest.starter_code.get(name):
                    given.append((f"main{language.extensions[0]}", source))
        self._given = runs_in(
            tokenise(text_of(file), name) for name, file in given if _is_code(name)
        )

    def tokens(self, source: Hash, file_name: str) -> Tokens:
        return without(tokenise(text_of(source), file_name), self._given)


def jury_files(manifest: Manifest) -> dict[str, Hash]:
    """By path under `submissions/`."""
    return {
        each.name if PurePath(each.name).name == name else f"{each.name}/{name}": source
        for each in manifest.submissions
        for name, source in each.program.files.items()
        if _is_code(name)
    }


def _is_code(file_name: str) -> bool:
    extension = PurePath(file_name).suffix
    known = registry.languages().values()
    return extension in (".h", ".hpp") or any(extension in each.extensions for each in known)

"""Parses YAML and XML from strangers, within bounds on what they may expand to."""

import re
from typing import Any
from xml.etree import ElementTree

import yaml

from judge.packages.report import PackageError
from judge.problem import MIB

MAX_YAML_BYTES = 1 * MIB
MAX_XML_BYTES = 4 * MIB
MAX_DEPTH = 32
# Characters and nodes, with every alias written out.
MAX_EXPANDED = 4 * MIB


class _Loader(yaml.CSafeLoader):
    """Numbers and dates stay text, so that `1e-6`, `010` and `no` reach a program as written."""

    yaml_implicit_resolvers: dict[Any, Any] = {}


for _kind, _pattern in {"null": "~|null|", "bool": "true|false", "merge": "<<"}.items():
    _Loader.add_implicit_resolver(
        f"tag:yaml.org,2002:{_kind}", re.compile(f"(?:{_pattern})$", re.IGNORECASE), None
    )


def parse_yaml(path: str, text: str) -> object:
    if len(text) > MAX_YAML_BYTES:
        raise PackageError(path, f"larger than {MAX_YAML_BYTES // MIB} MiB")
    try:
        _check_expansion(path, text)
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise PackageError(path, f"not valid YAML: {cause}") from error


def _check_expansion(path: str, text: str) -> None:
    """Events come without recursion, unlike the loader's nodes."""
    size = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        if (tag := getattr(event, "tag", None)) not in {None, "!", "tag:yaml.org,2002:str"}:
            raise PackageError(path, f"the YAML tag {tag} is not allowed")
        if isinstance(event, yaml.AliasEvent):
            # An alias to a collection that is still open would be endless.
            size += sizes.get(event.anchor, MAX_EXPANDED)
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 8
            size += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 8
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = size - start
        if len(opened) > MAX_DEPTH:
            raise PackageError(path, f"nested more than {MAX_DEPTH} levels deep")
        if size > MAX_EXPANDED:
            raise PackageError(path, "its aliases (*name) are undefined, or expand too far")


def parse_xml(path: str, text: str) -> ElementTree.Element:
    if len(text) > MAX_XML_BYTES:
        raise PackageError(path, f"larger than {MAX_XML_BYTES // MIB} MiB")
    # Entities can only be declared there.
    if "<!DOCTYPE" in text:
        raise PackageError(path, "a DOCTYPE is not allowed, since it can expand without bound")
    try:
        return ElementTree.fromstring(text.strip())
    except ElementTree.ParseError as error:
        raise PackageError(path, f"not valid XML: {error}") from error

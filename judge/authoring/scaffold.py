"""A small, complete package to start a new problem from."""

import json
import shutil
import uuid
from pathlib import Path

TEMPLATES = Path(__file__).with_name("templates")
KINDS = ("standard", "scored", "interactive")


def scaffold(folder: Path, title: str, kind: str) -> None:
    """Every kind is the standard template, with its own submissions and files laid over it."""
    litter = "__pycache__"
    base = shutil.ignore_patterns(litter, "submissions")
    shutil.copytree(TEMPLATES / "standard", folder, ignore=base, dirs_exist_ok=True)
    own = shutil.ignore_patterns(litter)
    shutil.copytree(TEMPLATES / kind, folder, ignore=own, dirs_exist_ok=True)
    metadata = folder / "problem.yaml"
    text = metadata.read_text().replace("NEW_UUID", str(uuid.uuid4()))
    metadata.write_text(text.replace("NEW_TITLE", json.dumps(title, ensure_ascii=False)), "utf-8")

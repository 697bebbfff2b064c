import pytest

from judge.packages import read_package
from judge.store import Store

MINIMAL = {
    "problem.yaml": "problem_format_version: 2025-09\nname: Sum\n",
    "statement/problem.en.md": "Add $a$ and $b$.\n",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/1.in": "2 2\n",
    "data/secret/1.ans": "4\n",
    "submissions/accepted/sum.py": "print(sum(map(int, input().split())))\n",
}


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


@pytest.fixture
def package_folder(tmp_path):
    """Writes a minimal package with some files changed; None removes one."""

    def write(changes=None):
        root = tmp_path / "sum"
        for name, content in (MINIMAL | (changes or {})).items():
            if content is not None:
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return root

    return write


@pytest.fixture
def read(package_folder, store):
    return lambda changes=None: read_package(package_folder(changes), store)

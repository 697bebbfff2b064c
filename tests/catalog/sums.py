"""A small package: add two numbers."""

import io
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile

SOLUTION = "print(sum(map(int, input().split())))\n"
VALIDATOR = r"""import re, sys
for number, line in enumerate(sys.stdin, 1):
    if number > 1 or not re.fullmatch(r"\d+ \d+\n", line):
        print(f"line {number}: expected one line of two numbers", file=sys.stderr)
        sys.exit(43)
sys.exit(42)
"""
HEADER = "problem_format_version: 2025-09\nname: Sums\n"
FILES = {
    "problem.yaml": HEADER + "limits: {time_limit: 5}\n",
    "statement/problem.en.md": "Add $a$ and $b$.\n\n![A figure](figure.svg)\n",
    "statement/figure.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "statement/notes.txt": "For the jury.",
    "attachments/tool.html": "<p>A tool</p>",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/a.in": "2 2\n",
    "data/secret/a.ans": "4\n",
    "data/secret/b.in": "5 6\n",
    "data/secret/b.ans": "11\n",
    "input_validators/validate.py": VALIDATOR,
    "submissions/accepted/sum.py": SOLUTION,
}
GENERATED = {
    "generators/pair.py": "import sys\nprint(sys.argv[1], sys.argv[2])\n",
    "arena.yaml": """
generators: {pair: {program: generators/pair.py}}
tests:
  - {name: random, generator: pair, count: 5}
  - {name: last, generator: pair, count: 2, phase: final}
""",
}


def write(folder, changes=None):
    for name, text in (FILES | (changes or {})).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def upload(changes=None, name="sums.zip"):
    """A change to None leaves that file out."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, text in (FILES | (changes or {})).items():
            if text is not None:
                archive.writestr(path, text)
    return SimpleUploadedFile(name, content.getvalue())

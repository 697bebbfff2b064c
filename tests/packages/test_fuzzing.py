"""Whatever is uploaded, reading it gives a problem that can be exported, or a `PackageError`."""

import random
import re
from html.parser import HTMLParser

import msgspec
import pytest

from judge.packages import PackageError, read_package
from judge.packages.export import export_zip
from judge.packages.statements import render_markdown
from judge.packages.text import normalised_chunks
from judge.problem import Problem
from tests.packages.kit import MINIMAL, MODERN, NO_LOOSE_TEST, polygon, write_zip
from tests.packages.test_export import PACKAGES

ROUNDS = [300, pytest.param(20_000, marks=pytest.mark.slow)]
RICH = NO_LOOSE_TEST | {
    "problem.yaml": MODERN + "type: [scoring]\nconstants: {e: {value: 1}}\nlanguages: [cpp]\n"
    "credits: {authors: [A]}\nlimits: {time_limit: 1, time_multipliers: {ac_to_time_limit: 2}}",
    "arena.yaml": "generators: {g: {program: g.py}}\ntests: [{generator: g, count: 2}]\n"
    "final: [secret/a/1]\nlegacy_scoring: {}\noutput_validators: [{program: g.py}]",
    "g.py": "",
    "domjudge-problem.ini": "timelimit='2'",
    "data/secret/a/test_group.yaml": "max_score: 40\nrequire_pass: sample\nargs: [{{e}}]",
    "data/secret/a/1.in": "",
    "data/secret/a/1.ans": "",
    "data/secret/a/1.yaml": "input_validator_args: {v: [a]}",
    "data/invalid_output/1.in": "",
    "data/invalid_output/1.out": "",
    "submissions/submissions.yaml": "accepted/*: {score: [1, 2], secret/{a,b}: {required: [AC]}}",
}
SEEDS = [MINIMAL | RICH, *PACKAGES.values(), polygon() | {"tests/02": None}]
SEEDS += [{"in/1.txt": "", "out/1.txt": "", "sol.py": "", "problem.md": ""}]
ODD = ["", "-1", "0", "1e999", "nan", "inf", "9" * 30, "[]", "{}", "[[a]]", "{a: b}", "~", "true"]
ODD += ["'", "*a", "..", "/", "%s", "é", "\0", "\n", "secret", "sample", "a/b", "'\\ud800'", "{"]
ODD += ['"\\ud800"', '"\\0"', "? [a]", "<<"]
WORD = re.compile(r"[\w./%-]+")
MARKUP = [
    "<script>",
    "<img src=x ",
    "onerror=a()",
    "<a href=",
    "javascript:a()",
    ">",
    "<",
    '"',
    "$",
]
MARKUP += ["$$", "\\text{", "}", "\\href{", "[a](", ")", "![", "<svg>", "<math>", "<mtext>", "\n\n"]
MARKUP += ["<style>", "<!--", "-->", "```", "<td style=", "<iframe ", "&#106;avascript:", "[^1]"]


def mutated(files, chance):
    files = dict(files)
    for _ in range(chance.randint(1, 2)):
        settings = [name for name in files if name.endswith((".yaml", ".xml", ".ini", "limit"))]
        if not settings or chance.random() < 0.2:
            name = chance.choice(list(files))
            content = files.pop(name)
            files[replaced(name, chance).lstrip("\0") or "a"] = (
                content if chance.random() < 0.7 else None
            )
        elif files[name := chance.choice(settings)]:
            files[name] = replaced(files[name], chance)
    return files


def replaced(text, chance):
    word = chance.choice(list(WORD.finditer(text)) or [re.match("", text)])
    return text[: word.start()] + chance.choice(ODD) + text[word.end() :]


def survives(path, store):
    try:
        problem, _ = read_package(path, store)
    except PackageError:
        return False
    assert msgspec.json.decode(msgspec.json.encode(problem), type=Problem) == problem
    return problem.recipes or b"".join(export_zip(problem, store))


@pytest.mark.parametrize("rounds", ROUNDS)
def test_changed_settings_and_names(store, tmp_path, rounds):
    chance = random.Random(1)
    packages = (mutated(chance.choice(SEEDS), chance) for _ in range(rounds))
    read = [bool(survives(write_zip(tmp_path / "a.zip", each), store)) for each in packages]
    assert rounds / 10 < sum(read) < rounds


@pytest.mark.parametrize("rounds", ROUNDS)
def test_damaged_zips(store, tmp_path, rounds):
    chance, path = random.Random(2), tmp_path / "a.zip"
    whole, read = write_zip(path, MINIMAL).read_bytes(), 0
    for _ in range(rounds):
        damaged = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(len(whole))] = chance.choice([0, 255, chance.randrange(256)])
        path.write_bytes(damaged)
        read += bool(survives(path, store))
    assert 0 < read < rounds


@pytest.mark.parametrize("rounds", ROUNDS)
def test_text_in_chunks_equals_text_in_one_piece(rounds):
    chance = random.Random(3)
    for _ in range(rounds):
        text = "".join(chance.choices("a\r\n\ufeffé😀", k=chance.randrange(9)))
        content, step = text.encode(), chance.randint(1, 4)
        chunks = [content[start : start + step] for start in range(0, len(content), step)]
        expected = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        assert b"".join(normalised_chunks("a", chunks)) == expected.encode()


class Inert(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag not in {"script", "style", "iframe", "svg", "object", "embed", "form"}
        for name, value in attributes:
            assert not name.startswith("on")
            assert name not in {"style", "src"}
            assert name != "href" or not value.strip().lower().startswith("javascript:")


@pytest.mark.parametrize("rounds", ROUNDS)
def test_no_statement_yields_script(rounds):
    chance = random.Random(4)
    for _ in range(rounds):
        Inert().feed(render_markdown("".join(chance.choices(MARKUP, k=chance.randint(1, 14)))))

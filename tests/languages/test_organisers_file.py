import pytest

from judge.languages import registry
from judge.languages.probing import probe
from judge.languages.registry import LanguageError

SHELL = """
shell:
  name: Shell
  extensions: [.sh]
  tools: [dash]
  compile: dash -n "$@"
  keep: ["*"]
  run: [dash, "/program/{entry}"]
  version: echo dash
  probe: read a b; echo $((a + b))
"""


@pytest.fixture
def declare(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_LANGUAGES", str(tmp_path / "languages.yaml"))
    return (tmp_path / "languages.yaml").write_text


def test_a_language_is_added_and_another_removed(declare, shop):
    declare("\ufeff" + (SHELL + "kotlin: null").replace("\n", "\r\n"))
    assert "kotlin" not in registry.languages()
    assert probe("shell").run_command == "dash /program/main.sh"
    assert shop.run("echo hello", "shell").stdout.read() == b"hello\n"


def test_a_python_library_is_added(declare, shop):
    declare("python3: {libraries: [numpy, mpmath]}")
    assert probe("python3").libraries[1].startswith("mpmath ")
    assert shop.run("import mpmath; print(mpmath.fac(5))").stdout.read() == b"120.0\n"


def test_a_header_library_is_added(declare, shop, tmp_path):
    (headers := tmp_path / "headers").mkdir()
    (headers / "club.h").write_text("#define CODE 7")
    declare(f"c: {{mounts: [/usr/include, {headers}], environment: {{CPATH: {headers}}}}}")
    assert shop.run("#include <club.h>\nint main() { return CODE; }", "c").wait().exit_code == 7


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SHELL.replace("a + b", "a - b"), "printed '-2' and not 42"),
        (SHELL.replace("[dash]", "[absent]\n  install: get it"), "absent.*To fix it: get it"),
        (SHELL + "  libraries: [absent]", "library absent is not installed"),
        (SHELL + "  libraries: [absent.part]", "library absent.part is not installed"),
        (SHELL + "  colour: red", "'shell'.*unknown field `colour`"),
        (SHELL + "  prepare: {command: x, when: (}", "'shell'.*regular expression"),
        (SHELL.replace("[.sh]", "[]"), "'shell'.*extensions"),
        ("- shell", "not a list of languages by id"),
        ("shell: [", "line 2|line 1"),
    ],
)
def test_a_bad_declaration_is_explained(declare, text, cause):
    declare(text)
    with pytest.raises(LanguageError, match=cause):
        probe("shell")


def test_python_and_cpp_are_probed_first():
    assert list(registry.languages())[:2] == ["python3", "cpp"]

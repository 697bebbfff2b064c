import pytest

from judge.languages import registry
from judge.languages.detection import detect_language, entry_point, source_name
from judge.problem import Program
from judge.sandbox.cell import Cell
from judge.sandbox.records import Limit
from tests.sandbox.shop import AMPLE

MAIN = "public static void main(String[] a) {}"


@pytest.mark.parametrize(
    ("source", "name", "entry"),
    [
        (f"public final class Abc {{ {MAIN} }}", "Abc.java", "Abc"),
        (f"class A {{}} class B {{ {MAIN} }}", "B.java", "B"),
        (f"package x.y; public class A {{ {MAIN} }}", "A.java", "x.y.A"),
        (f"public class A {{ static class B {{ {MAIN} }} }}", "A.java", "A$B"),
        (f'// public class No\nclass A {{ String s = "class C {{"; {MAIN} }}', "A.java", "A"),
        (f"public class A {{ Object o = A.class; char c = '}}'; {MAIN} }}", "A.java", "A"),
        ("class A {}", "Main.java", None),
    ],
)
def test_a_java_class_may_have_any_name(source, name, entry):
    assert source_name("java", source.encode()) == name
    assert entry_point(registry.language("java"), {name: source.encode()}) == entry


@pytest.mark.parametrize(
    ("names", "language"),
    [
        (["a.py"], "python3"),
        (["a.cc", "a.h"], "cpp"),
        (["a.c"], "c"),
        (["run", "a.py"], "script"),
        (["a.txt"], None),
    ],
)
def test_the_language_follows_from_the_names(names, language):
    assert detect_language(names) == language


def test_a_build_is_made_once(shop, monkeypatch):
    program = shop.program("print(1)")
    first = shop.build(program)
    monkeypatch.setattr(shop, "_compile", None)
    assert shop.build(program) == first


def test_several_files_need_an_entry_point(shop):
    files = {"a.py": shop.store.put(b"import b"), "b.py": shop.store.put(b"print('b')")}
    assert "no file main.py" in shop.build(Program(files, "python3")).message
    with Cell(shop.build(Program(files, "python3", "a.py")).executable) as cell:
        assert cell.run(AMPLE).stdout.read() == b"b\n"


@pytest.mark.parametrize(
    "source", [b"\0\1\2", b"print('\xff')", b"(" * 1000, b"-" * 100_000 + b"1"]
)
def test_python_that_cannot_be_parsed_is_a_compile_error(shop, source):
    build = shop.build(shop.program(source))
    assert build.executable is None
    assert build.message


def test_cpp_with_the_precompiled_header_has_exceptions_and_threads(shop):
    source = """
        #include <bits/stdc++.h>
        #include <bits/stdc++.h>
        #include <ext/pb_ds/assoc_container.hpp>
        thread_local int answer = 42;
        int main() {
            std::thread([] { try { throw answer; } catch (int n) { std::cout << n; } }).join();
            std::cout.flush();
            std::vector<char> huge(1L << 45);
            return huge[answer];
        }
    """
    with shop.run(source, "cpp") as run:
        assert (run.stdout.read(), run.wait().limit) == (b"42", Limit.MEMORY)

"""Kinds of fault that other judges have had with limits and compilers."""

import shutil

import pytest
from msgspec.structs import replace

from judge.grading import attempt
from judge.languages import compiling
from judge.problem import MIB, Limits

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="Java is not installed")
JAVA = """
    class Helper {}
    public class Solution {
        // 你好
        public static void main(String[] args) {
            String line = new java.util.Scanner(System.in).nextLine();
            System.out.println(line.length() + " " + line + "世界");
        }
    }
"""
STATIC_ARRAY = """
    volatile char huge[1 << 30];
    int main() { for (int i = 0; i < 1 << 30; i += 4096) huge[i] = 1; }
"""
REFUSED_ALLOCATION = """
    #include <stdlib.h>
    int main() { volatile char *memory = malloc(1L << 44); return memory[0] = 0; }
"""


@pytest.mark.parametrize(
    ("language", "source", "verdict", "words"),
    [
        ("c", STATIC_ARRAY, "MLE", "128 MiB of memory"),
        ("c", REFUSED_ALLOCATION, "MLE", "128 MiB of memory"),
        ("python3", "bytearray(1 << 44)", "MLE", "128 MiB of memory"),
        ("c", "#include <assert.h>\nint main() { assert(0); }", "RTE", "failed assertion"),
    ],
    ids=["static array", "malloc", "python", "assertion"],
)
def test_fault_07_too_much_memory_is_told_from_a_crash(kit, language, source, verdict, words):
    result = kit.result(kit.problem(), source, language)
    assert result.verdict == verdict
    assert words in result.explanation


def test_fault_08_a_large_input_is_not_the_programs_memory(kit):
    problem = kit.problem(kit.test(b"x" * 48 * MIB), memory=32)
    result = kit.result(problem, "import os\nwhile os.read(0, 1 << 16): pass")
    assert result.verdict == "AC"


def test_fault_09_recursion_may_use_the_memory_limit(kit):
    source = """
        int depth(int n) { volatile char pad[64] = {1}; return n ? depth(n - 1) + pad[0] : 0; }
        int main() { return depth(500000) != 500000; }
    """
    result = kit.result(kit.problem(), source, "c")
    assert result.verdict == "AC"
    assert result.memory_bytes > 30 * MIB


@needs_java
def test_fault_10_java_runs_under_a_small_memory_limit(kit):
    problem = kit.problem(kit.test("a", "1 a世界"), memory=64)
    assert kit.result(problem, JAVA, "java").verdict == "AC"


def test_fault_11_endless_blank_output_is_stopped_and_the_next_program_runs(kit):
    source = "for _ in range(10**5): print(' ' * 9999)"
    result = kit.result(kit.problem(), source)
    assert (result.verdict, result.explanation) == ("OLE", "The program wrote more than 1 MiB.")
    assert kit.result(kit.problem(), "pass").verdict == "AC"


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ({"compilation_seconds": 0.2}, "longer than the limit of 0.2 s"),
        ({"compilation_memory_bytes": 64 * MIB}, "more memory than the limit of 64 MiB"),
    ],
)
def test_fault_12_the_compiler_has_limits_and_the_error_names_them(kit, limit, words):
    macros = "".join(f"#define M{n + 1} {f'M{n} ' * 10}\n" for n in range(7))
    source = f"#define M0 1,\n{macros}char many[] = {{ M7 }}; int main() {{}}"
    compilation = kit.engine.compile(kit.problem(limits=Limits(**limit)), kit.program(source, "c"))
    assert not compilation.succeeded
    assert words in compilation.message


def test_fault_13_a_binary_that_is_too_large_is_called_so(kit, monkeypatch):
    monkeypatch.setattr(compiling, "MAX_PROGRAM_BYTES", 4 * MIB)
    program = kit.program("int big[2000000] = {1}; int main(int n) { return big[n]; }", "c")
    compilation = kit.engine.compile(kit.problem(), program)
    assert not compilation.succeeded
    assert "too large" in compilation.message


def test_fault_14_long_compiler_output_keeps_its_start_and_marks_the_cut(kit):
    source = "#error the first\n" + f"#error {'more ' * 200}\n" * 100
    message = kit.engine.compile(kit.problem(), kit.program(source, "c")).message
    assert "the first" in message[:200]
    assert "Cut" in message[-100:]
    assert len(message) < 70_000


@needs_java
def test_fault_15_a_java_class_may_have_any_name_and_its_file_name_is_kept(kit):
    assert list(kit.program(JAVA, "java").files) == ["Solution.java"]
    assert kit.result(kit.problem(kit.test("a", "1 a世界")), JAVA, "java").verdict == "AC"


@needs_java
def test_fault_16_java_source_input_and_output_are_utf_8(kit):
    assert kit.result(kit.problem(kit.test("你好", "2 你好世界")), JAVA, "java").verdict == "AC"


@pytest.mark.parametrize(
    ("charged", "verdict"), [([1.05, 0.95], "AC"), ([1.05, 1.05], "TLE"), ([0.95], "AC")]
)
def test_fault_40_a_narrow_time_out_is_rerun_once(kit, monkeypatch, charged, verdict):
    times, start = list(charged), attempt._Attempt._start

    def start_and_charge(*arguments):
        run = start(*arguments)
        measured = replace(run.wait(), cpu_seconds=times.pop(0))
        run.wait = lambda: measured
        return run

    monkeypatch.setattr(attempt._Attempt, "_start", start_and_charge)
    result = kit.result(kit.problem(seconds=1), "pass")
    assert (result.verdict, result.cpu_seconds, times) == (verdict, charged[-1], [])


def test_fault_40_a_clear_time_out_is_not_rerun(kit, monkeypatch):
    runs, start = [], attempt._Attempt._start
    monkeypatch.setattr(attempt._Attempt, "_start", lambda *a: runs.append(start(*a)) or runs[-1])
    assert kit.result(kit.problem(seconds=0.05), "for _ in range(10**9): pass").verdict == "TLE"
    # On a busy machine, running out of time on the clock earns a rerun.
    assert len(runs) == 1 or runs[0].wait().limit == "wall"

import pytest
from msgspec.structs import replace

from judge.languages import compiling
from judge.problem import MIB, Program


def compile_c(yard, source, **limits):
    problem = yard.problem()
    problem = replace(problem, limits=replace(problem.limits, **limits))
    return yard.engine.compile(problem, yard.program(source, "c"))


@pytest.mark.parametrize("line", ['#include "{}"', 'asm(".incbin \\"{}\\"");'])
def test_an_answer_cannot_be_included(yard, line):
    answer = yard.store.path(yard.put("int classified;"))
    compilation = compile_c(yard, line.format(answer) + "\nint main(void) {}")
    assert not compilation.succeeded
    assert "classified" not in compilation.message


def test_an_endless_device_runs_into_the_memory_limit(yard):
    source = '#include "/dev/zero"'
    compilation = compile_c(yard, source, compilation_memory_bytes=64 * MIB)
    assert not compilation.succeeded
    assert "more memory than the limit of 64 MiB" in compilation.message


def test_the_compilers_time_is_limited(yard):
    doubling = "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(25))
    source = f"#define A0\n{doubling}int main(void) {{ A25 }}"
    compilation = compile_c(yard, source, compilation_seconds=0.2)
    assert not compilation.succeeded
    assert "longer than the limit of 0.2 s" in compilation.message


def test_a_binary_that_is_too_large_is_called_so(yard, monkeypatch):
    monkeypatch.setattr(compiling, "MAX_PROGRAM_BYTES", 4 * MIB)
    compilation = compile_c(yard, "int big[1 << 21] = {1}; int main(void) { return big[9]; }")
    assert not compilation.succeeded
    assert "too large" in compilation.message


def test_a_long_message_keeps_its_start_and_marks_the_cut(yard):
    compilation = compile_c(yard, "".join(f"#error {n} {'x' * 999}\n" for n in range(100)))
    assert "#error 0 x" in compilation.message[:200]
    assert compilation.message.endswith("KiB are shown.]")


def test_a_build_script_cannot_smuggle_a_host_file_out_by_a_link(yard):
    answer = yard.store.path(yard.put("classified"))
    files = {
        "build": yard.put(f"#!/bin/sh\nln -s {answer} loot"),
        "run": yard.put("#!/bin/sh\ncat /program/loot || echo nothing"),
    }
    problem = yard.problem(yard.test("", "nothing"), seconds=60)
    assert yard.engine.run(problem, Program(files, "script"), problem.tests[0]).verdict == "AC"


def test_a_compilation_does_not_see_the_one_before(yard):
    files = {"main.c": yard.put("int main(void) { oops }"), "rival.h": yard.put("")}
    assert not yard.engine.compile(yard.problem(), Program(files, "c")).succeeded
    assert "No such file" in compile_c(yard, '#include "rival.h"\nint main(void) {}').message

import pytest
from msgspec.structs import replace

from judge.authoring.errors import AuthoringError, InvalidInputError
from judge.authoring.generate import generate_test, plan_tests, public_test
from judge.authoring.inputs import complete_input, run_on_input
from judge.authoring.scaffold import scaffold
from judge.authoring.seeds import PUBLIC_SEEDS
from judge.authoring.shrink import find_failing_input
from judge.packages import read_package
from judge.problem import Generator, Program, Validator


@pytest.fixture(scope="module")
def sums(kit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sums")
    scaffold(folder, "Sums", "standard")
    return read_package(folder, kit.store)[0]


def with_generator(kit, problem, source):
    return replace(problem, generators={"random": Generator(kit.program(source))})


def test_seeds_depend_on_the_secret_the_scope_and_the_test(sums):
    plans = [plan_tests(sums, *key) for key in [(b"a",), (b"b",), (b"a", "contest 1")]]
    seeds = {planned.seed for plan in plans for planned in plan}
    assert len(seeds) == 15
    assert all(PUBLIC_SEEDS.stop <= seed < 2**63 for seed in seeds)
    assert plan_tests(sums, b"a") == plans[0]
    assert plans[0][0].name == "secret/1-small-001"


def test_a_generated_test_gets_the_reference_answer(kit, sums):
    test = generate_test(kit.engine, sums, plan_tests(sums, b"a")[0])
    count, *numbers = map(int, kit.store.read(test.input).split())
    assert (count, int(kit.store.read(test.answer))) == (10, sum(numbers))


def test_a_generator_may_write_the_answer(kit, sums):
    problem = with_generator(kit, sums, "print('1\\n5'); open('testcase.ans', 'w').write('own')")
    assert kit.store.read(public_test(kit.engine, problem, 1).answer) == b"own"


@pytest.mark.parametrize(
    ("source", "cause"), [("print(0)", "invalid input: line 1"), ("1 / 0", "ZeroDivisionError")]
)
def test_a_faulty_generator_is_named_with_its_arguments(kit, sums, source, cause):
    with pytest.raises(AuthoringError, match=rf"(?s)random 7 100.*{cause}"):
        public_test(kit.engine, with_generator(kit, sums, source), 7)


def test_a_secret_seed_cannot_be_asked_for_as_a_public_one(kit, sums):
    with pytest.raises(AuthoringError, match="public seed"):
        public_test(kit.engine, sums, plan_tests(sums, b"a")[0].seed)


@pytest.mark.parametrize("typed", ["2\r\n3 4\r\n", "\ufeff2\n3 4", "2 \n3 4\t\n\n\n"])
def test_an_input_is_tidied_and_answered(kit, sums, typed):
    test = complete_input(kit.engine, sums, kit.test(typed))
    assert (kit.store.read(test.input), kit.store.read(test.answer)) == (b"2\n3 4\n", b"7\n")


def test_a_given_answer_is_kept(kit, sums):
    test = complete_input(kit.engine, sums, kit.test("1\n1\n", "9\r\n"))
    assert kit.store.read(test.answer) == b"9\n"


@pytest.mark.parametrize(
    ("given", "answer", "cause"),
    [("2\n3\n", "", "line 2: expected 2"), ("1\n1\n", "1".encode("utf-16"), "answer.*UTF-8")],
)
def test_a_bad_test_is_refused_with_the_cause(kit, sums, given, answer, cause):
    with pytest.raises(InvalidInputError, match=cause):
        complete_input(kit.engine, sums, kit.test(given, answer))


def test_checktestdata_scripts_validate(kit):
    script = Program({"bounds.ctd": kit.put("INT(1, 9) NEWLINE\nEOF\n")}, "checktestdata")
    problem = kit.problem(input_validators=(Validator(script),), answers="none")
    assert complete_input(kit.engine, problem, kit.test("5\n")).input == kit.put("5\n")
    with pytest.raises(InvalidInputError, match="1:1"):
        complete_input(kit.engine, problem, kit.test("10\n"))


@pytest.mark.parametrize(
    ("given", "check", "expected"),
    [(b"1\n1", True, ("AC", True)), (b"1\n2", True, ("WA", True)), (b"1\n2", False, ("AC", False))],
)
def test_own_input_is_judged_on_request(kit, sums, given, check, expected):
    run = run_on_input(kit.engine, sums, kit.program("print(1)"), given, check=check)
    assert (run.result.verdict, run.checked) == expected
    assert bool(kit.store.read(run.test.answer)) == check


def test_an_invalid_own_input_still_runs(kit, sums):
    run = run_on_input(kit.engine, sums, kit.program("print(input())"), b"hello")
    assert (run.result.output_preview, run.checked) == (b"hello\n", False)
    assert "line 1" in run.note


def test_the_smallest_failing_input_is_found(kit, sums):
    program = kit.program("input(); print(sum(map(int, input().split()[:2])))")
    found = find_failing_input(kit.engine, sums, program)
    assert kit.store.read(found.test.input).startswith(b"3\n")
    assert kit.store.read(found.result.output) != kit.store.read(found.test.answer)


def test_a_right_program_has_no_failing_input(kit, sums):
    found = find_failing_input(kit.engine, sums, sums.submissions[0].program, seconds=0.3)
    assert found.tried > 0
    assert found.test is None


def test_the_search_passes_over_sizes_that_the_generator_cannot_make(kit, sums):
    source = "import sys; n = int(sys.argv[2]); assert n > 2; print(n); print(*[1] * n)"
    problem = replace(sums, generators={"random": Generator(kit.program(source), max_size=9)})
    found = find_failing_input(kit.engine, problem, kit.program("print(0)"))
    assert kit.store.read(found.test.input) == b"3\n1 1 1\n"


def test_an_invalid_input_is_never_shown_as_the_programs_failure(kit, sums):
    problem = with_generator(kit, sums, "print('2\\n1')")
    with pytest.raises(AuthoringError, match="invalid input"):
        find_failing_input(kit.engine, problem, kit.program("print(0)"))

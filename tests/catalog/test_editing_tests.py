import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from pytest_django.asserts import assertContains

from arena.catalog import revisions
from arena.catalog.admin.fields import MAX_EDITABLE_BYTES
from arena.catalog.edits import tests
from arena.catalog.manifests import Manifest
from arena.dispatch.store import site_store
from judge.problem import Group


def contents(test):
    return site_store().read(test.input), site_store().read(test.answer)


def names(problem):
    return [test.name for test in problem.latest.manifest.tests]


def test_the_reference_answers_a_typed_input(admin, problem):
    response = admin.post("test", problem, input="20 22", group="secret")
    assertContains(response, "1 test added")
    assert contents(problem.draft.manifest.tests[-1]) == (b"20 22\n", b"42\n")
    assert len(problem.current.manifest.tests) == 3


@pytest.mark.parametrize("content", [b"7 8\r\n", b"\xef\xbb\xbf7 8\n", b"7 8", b"7 8 \n\n"])
def test_an_upload_is_read_however_it_was_saved(admin, problem, content):
    admin.post("test", problem, input_file=SimpleUploadedFile("t.txt", content), group="secret")
    assert contents(problem.draft.manifest.tests[-1]) == (b"7 8\n", b"15\n")


@pytest.mark.parametrize("uploaded", [False, True])
def test_an_invalid_input_names_its_line_and_stays_in_the_form(admin, problem, uploaded):
    text = "1 2\r\n<oops>"
    data = {"input_file": SimpleUploadedFile("t", text.encode())} if uploaded else {"input": text}
    response = admin.post("test", problem, **data)
    assertContains(response, "line 2: expected one line")
    assertContains(response, "&lt;oops&gt;</textarea>")
    assert problem.draft is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, "Type an input"),
        ({"input_file": SimpleUploadedFile("t.in", "1 2".encode("utf-16"))}, "t.in: line 1 is not"),
        ({"input": "1 2", "name": "../x"}, "Use letters"),
    ],
)
def test_bad_input_is_refused(admin, problem, data, message):
    assertContains(admin.post("test", problem, **data), message)
    assert problem.draft is None


def test_a_given_answer_is_kept_with_a_warning_if_the_reference_disagrees(admin, problem):
    response = admin.post("test", problem, input="1 1", answer="3")
    assertContains(response, "the reference solution gets: Wrong answer")
    assert contents(problem.draft.manifest.tests[-1])[1] == b"3\n"


def test_a_new_input_does_not_keep_the_old_answer(admin, problem):
    data = {"input": "9 9\r\n", "answer": "4\r\n", "group": "secret", "name": "a", "position": 1}
    admin.post("test", problem, query={"id": "secret/a"}, **data)
    edited = problem.draft.manifest.tests[1]
    assert (edited.id, contents(edited)) == ("secret/a", (b"9 9\n", b"18\n"))


def test_a_large_test_is_neither_shown_nor_lost(admin, problem):
    large = site_store().put(b"1" * (MAX_EDITABLE_BYTES + 1))
    test = replace(problem.current.manifest.tests[1], input=large)
    revisions.edit(problem, lambda manifest: tests.save(manifest, test), None, "")
    assert len(admin.get("test", problem, id=test.id).content) < MAX_EDITABLE_BYTES
    admin.post("test", problem, query={"id": test.id}, answer="4\n", name="big", position=2)
    assert problem.draft.manifest.tests[2] == replace(test, name="secret/big")


def test_tests_are_moved_made_samples_and_removed(admin, problem):
    admin.post("tests", problem, up="secret/b")
    assert names(problem) == ["sample/1", "secret/b", "secret/a"]
    admin.post("tests", problem, sample="secret/a")
    assert names(problem) == ["sample/1", "sample/a", "secret/b"]
    assert [test.id for test in problem.draft.manifest.samples] == ["sample/1", "secret/a"]
    admin.post("tests", problem, remove="sample/1")
    assert names(problem) == ["sample/a", "secret/b"]
    assertContains(admin.post("tests", problem, remove="sample/1"), "has been removed")


def test_a_new_test_gets_the_problems_tolerance(admin, make_problem):
    rule = "output_validator_args: [float_tolerance, 0.1]"
    problem = make_problem({"data/secret/test_group.yaml": rule})
    admin.post("test", problem, input="1 1")
    assert problem.draft.manifest.tests[-1].output_validator_args == ("float_tolerance", "0.1")


GROUPS = ["sample", "secret/a", "secret/b"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(GROUPS), st.integers(0, 9), st.integers(-1, 9))))
def test_any_edits_match_a_list_for_each_group(steps):
    manifest = Manifest("p", "P", groups=tuple(map(Group, ["", "secret", *GROUPS])))
    expected = {group: [] for group in GROUPS}
    for group, index, position in steps:
        known = manifest.tests[index : index + 1]
        test = replace(known[0], group=group) if known else tests.blank(manifest, group)
        manifest = tests.move(tests.save(manifest, test), test.id, position)
        expected = {name: [id for id in ids if id != test.id] for name, ids in expected.items()}
        expected[group].insert(max(position - 1, 0), test.id)
    assert [test.id for test in manifest.tests] == [id for ids in expected.values() for id in ids]
    assert len({test.name for test in manifest.tests}) == len(manifest.tests)

import pytest
from msgspec.structs import replace

from arena.catalog import changes, manifests, revisions
from arena.catalog.models import Problem
from arena.catalog.signals import revision_published
from arena.dispatch.store import site_store
from tests.cast import make_contest, make_user


def edit(problem, actor=None, **fields):
    revisions.edit(problem, lambda manifest: replace(manifest, **fields), actor, "Edited.")
    return problem.draft


def test_a_draft_takes_effect_only_when_published(problem, organiser):
    heard = []

    def listen(revision, **_):
        heard.append(revision)

    revision_published.connect(listen)
    draft = edit(problem, organiser, title="Totals")
    assert (problem.title, problem.current.manifest.title, heard) == ("Sums", "Sums", [])
    revisions.publish(draft, organiser)
    problem.refresh_from_db()
    assert (problem.title, problem.current, problem.draft) == ("Totals", draft, None)
    assert heard == [draft]


def test_two_editors_keep_each_others_changes(problem):
    edit(Problem.objects.get(), title="Totals")
    assert edit(problem, authors="The club").manifest.title == "Totals"


def test_undoing_an_edit_leaves_no_draft(problem):
    edit(problem, title="Totals")
    assert edit(problem, title="Sums") is None


def test_publishing_a_candidate_keeps_later_edits_and_never_goes_back(problem):
    first, second, third = (edit(problem, title=title) for title in "ABC")
    revisions.publish(second, None)
    assert Problem.objects.get().draft == third
    with pytest.raises(revisions.Refused, match="newer revision"):
        revisions.publish(first, None)


def test_a_problem_without_tests_cannot_be_published(problem):
    with pytest.raises(revisions.Refused, match="Add a test"):
        revisions.publish(edit(problem, tests=()), None)


def test_changes_are_described_and_only_some_call_for_a_rejudge(problem):
    old = problem.current.manifest
    sample, a, b = old.tests
    worded = replace(old, title="X", tests=(replace(sample, description="Easy."), a, b))
    assert changes.describe(old, worded) == ["1 test changed", "title changed"]
    assert not changes.affect_grading(old, worded)
    reordered = replace(old, tests=(b, a))
    assert changes.describe(old, reordered) == ["1 test removed", "tests reordered"]
    assert changes.affect_grading(old, reordered)
    assert changes.affect_grading(old, replace(old, minimise=True))


def test_the_first_stored_format_opens_and_a_later_one_is_refused():
    stored = b'{"format_version":%d,"problem":{"name":"a","title":"A","limits":{"time_seconds":1}}}'
    limits = manifests.load(site_store().put(stored % 1)).limits
    assert (limits.time_seconds, limits.memory_bytes) == (1, 2**31)
    with pytest.raises(manifests.NewerManifestError):
        manifests.load(site_store().put(stored % (manifests.FORMAT_VERSION + 1)))


def test_staff_manage_what_they_made_and_what_only_their_contests_use(make_problem, admin):
    staff, colleague = (make_user(name, is_staff=True) for name in ("staff", "colleague"))
    theirs, other = make_contest("theirs"), make_contest("other")
    theirs.staff.add(staff, colleague)
    make_problem(name="made", actor=staff)
    unused, only, shared = (make_problem(name=name) for name in ("unused", "only", "shared"))
    theirs.problems.create(problem=only, label="A")
    theirs.problems.create(problem=shared, label="B")
    other.problems.create(problem=shared, label="A")
    assert {each.slug for each in Problem.objects.managed_by(staff)} == {"made", "only"}

    admin.client.force_login(staff)
    for name in ("change", "tests", "test", "rules", "programs", "export", "clone", "reimport"):
        assert [admin.get(name, each).status_code for each in (shared, unused)] == [404, 404]
    assert admin.get("tests", only).status_code == 200

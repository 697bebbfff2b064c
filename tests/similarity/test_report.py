from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from arena.dispatch.store import site_store
from arena.similarity import comparing
from arena.similarity.comparing import make_report
from arena.similarity.models import PATIENCE
from judge.problem import JurySubmission, Program
from tests.cast import make_user
from tests.chromium import assert_accessible
from tests.similarity.classroom import hand_in, program
from tests.standings.stage import add_problem, make_round

STARTER, SOLUTION = program("starter"), program("jury")


def set_course(slug="course"):
    contest = make_round(slug, labels="")
    solution = Program({"best.py": site_store().put(SOLUTION.encode())}, "python3")
    add_problem(
        contest,
        "A",
        starter_code={"python3": site_store().put(STARTER.encode())},
        submissions=(JurySubmission("accepted/best.py", solution),),
    )
    return contest


def set_course_with_a_copy(slug="course"):
    contest = set_course(slug)
    hand_in(contest, "<b>Ada</b>", STARTER + program(1) + "print('</pre><script>')\n")
    hand_in(contest, "Bo", STARTER + program(2, statements=5) + program(1, style=3))
    return contest


def found(contest):
    pairs = make_report(contest).pairs.all()
    return [(each.jury_name or each.first.entry.name, each.second.entry.name) for each in pairs]


def test_copies_are_ranked_and_honest_work_is_not_listed(db):
    contest = set_course()
    for number in range(6):
        hand_in(contest, f"honest {number}", STARTER + program(number, number))
    hand_in(contest, "honest 0", STARTER + program(0))
    hand_in(contest, "in part", STARTER + program(1, 7, statements=12) + program(11))
    hand_in(contest, "padded", program(12) + program(2, style=8) + program(13))
    hand_in(contest, "baseline", SOLUTION, kind="baseline")
    assert found(contest) == [("honest 2", "padded"), ("honest 1", "in part")]
    hand_in(contest, "leak", program("jury", style=9))
    assert ("accepted/best.py", "leak") in found(contest)[:2]


def test_a_common_template_is_ignored_but_a_common_copy_is_not(db):
    contest = set_course()
    for number in range(12):
        hand_in(contest, f"own {number}", program("template") + program(number, statements=8))
    assert found(contest) == []
    for number in range(12):
        hand_in(contest, f"copy {number}", program("leak", number, statements=8))
    assert len(found(contest)) == 12 * 11 // 2


def test_a_source_that_is_slow_to_read_is_named_and_skipped(db, monkeypatch):
    contest = set_course()
    monkeypatch.setattr(comparing, "READING_SECONDS", 0.01)
    slow = hand_in(contest, "slow", "x=1\n" * 30_000)
    assert make_report(contest).skipped == [slow.pk]


def test_only_the_contests_staff_see_it(db, client, participant):
    contest, other = set_course_with_a_copy(), set_course("other")
    pair = make_report(contest).pairs.get()
    pages = [
        reverse("admin:similarity_report", args=[contest.pk]),
        reverse("admin:similarity_pair", args=[contest.pk, pair.pk]),
    ]
    contest.staff.add(own := make_user("own", is_staff=True))
    other.staff.add(stranger := make_user("stranger", is_staff=True))
    for user, status in [(participant, 302), (own, 200), (stranger, 404)]:
        client.force_login(user)
        assert [client.get(page).status_code for page in pages] == [status] * 2
    assert client.get(reverse("admin:similarity_pair", args=[other.pk, pair.pk])).status_code == 404


def test_a_run_that_died_can_be_started_again(db, client, organiser):
    report = make_report(set_course())
    report.alive_at = timezone.now() - PATIENCE
    report.save()
    client.force_login(organiser)
    text = client.get(reverse("admin:similarity_report", args=[report.contest_id])).text
    assert "did not finish" in text and "Compare again" in text


def test_staff_compare_and_read_a_pair_in_a_browser(live_site, new_page):
    contest, page = live_site.call(set_course_with_a_copy, "similar"), new_page()
    live_site.log_in(page, live_site.create_organiser("similarity-jury"))
    page.goto(live_site.url + reverse("admin:similarity_report", args=[contest.pk]))
    page.get_by_role("button", name="Compare the submissions").click()
    expect(page.locator("tbody tr")).to_contain_text("<b>Ada</b>")
    page.get_by_role("link", name="Side by side").click()
    expect(page.locator("pre").first).to_contain_text("</pre><script>")
    expect(page.locator(".line .line")).to_have_count(0)
    page.locator("#first-1").click()
    expect(page.locator("#second-1")).to_be_in_viewport()
    assert_accessible(page)

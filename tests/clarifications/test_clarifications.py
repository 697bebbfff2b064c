import pytest

from arena.clarifications.models import Clarification
from arena.contests.entering import add_entry
from tests.cast import HOUR, make_contest
from tests.stepped import place

PAGE = "/contests/round/clarifications/"


@pytest.fixture
def post(client):
    def post_as(user, **form):
        client.force_login(user)
        return client.post(PAGE, form)

    return post_as


@pytest.fixture
def read(client):
    def read_as(user):
        client.force_login(user)
        return client.get(PAGE).text

    return read_as


def test_an_answer_is_private_until_it_is_told_to_everyone(
    post, read, participant, rival, organiser
):
    contest = make_contest()
    place(contest=contest)
    add_entry(contest, [participant])
    add_entry(contest, [rival])
    post(participant, text="Is <b>n</b> even?")
    assert "Is &lt;b&gt;n&lt;/b&gt; even?" in read(organiser)
    question = Clarification.objects.get()

    post(organiser, answers=question.pk, text="Not always")
    assert "Not always" in read(participant)
    assert "even?" not in read(rival)

    post(organiser, answers=question.pk, text="Not always", public="")
    assert "Not always" in read(rival)


def test_an_announcement_about_a_problem_waits_for_the_start(post, read, participant, organiser):
    contest = make_contest(starts_in=HOUR)
    listed = place(contest=contest)
    add_entry(contest, [participant])
    post(organiser, text="Bring a pencil")
    post(organiser, text="The limit is now 9", problem=listed.pk)
    assert "Bring a pencil" in read(participant)
    assert "The limit is now 9" not in read(participant)


def test_only_entrants_ask_and_only_staff_answer(post, participant, rival):
    add_entry(make_contest(), [participant])
    assert post(rival, text="May I?").status_code == 403
    post(participant, text="May I?")
    post(participant, answers=Clarification.objects.get().pk, text="Yes", public="")
    assert not Clarification.objects.exclude(answer="").exists()


def test_a_flood_of_questions_is_refused_and_keeps_the_text(post, participant):
    add_entry(make_contest(), [participant])
    responses = [post(participant, text=f"Question {n}") for n in range(25)]
    refused = next(response for response in responses if response.status_code == 200)
    assert "questions" in refused.context["form"].non_field_errors()[0]
    assert refused.context["form"]["text"].value() in refused.text

"""Asking, answering and announcing."""

from django.db import transaction
from django.utils import timezone

from arena.accounts import audit
from arena.accounts.models import User
from arena.clarifications.audiences import groups_to_tell
from arena.clarifications.models import Clarification
from arena.contests.models import Contest, ContestProblem, Entry
from arena.dispatch.broadcast import relay_on_commit
from arena.web.rates import Rate

QUESTIONS = Rate("questions", 10, 300)


def ask(entry: Entry, problem: ContestProblem | None, question: str) -> Clarification:
    QUESTIONS.spend(entry.pk)
    asked = entry.questions.create(contest=entry.contest, problem=problem, question=question)
    _tell(asked)
    return asked


@transaction.atomic
def answer(clarification: Clarification, text: str, actor: User, *, public: bool) -> None:
    clarification.answer, clarification.is_public = text, public
    clarification.answered_at = timezone.now()
    clarification.save()
    audit.record(actor, clarification, f"{'Told everyone' if public else 'Answered'}: {text[:200]}")
    _tell(clarification)


def announce(contest: Contest, problem: ContestProblem | None, text: str, actor: User) -> None:
    answer(Clarification(contest=contest, problem=problem), text, actor, public=True)


def _tell(clarification: Clarification) -> None:
    if clarification.answer:
        heading = "Answer" if clarification.question else "Announcement"
    else:
        heading = "Question"
    if clarification.problem:
        heading += f" about {clarification.problem.label}"
    message = {
        "heading": heading,
        "question": clarification.question,
        "answer": clarification.answer,
    }
    for group in groups_to_tell(clarification):
        relay_on_commit(group, message)

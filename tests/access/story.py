"""One contest, really graded, from before its start until its results are published."""

import time
from urllib.parse import quote

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import F
from django.test import Client

from arena.accounts import tokens
from arena.catalog.models import Preparation
from arena.catalog.revisions import create_problem
from arena.clarifications import posting
from arena.contests.entering import add_entry
from arena.contests.models import Contest
from arena.contests.practice import open_practice
from arena.dispatch.store import site_store
from arena.similarity.models import Report
from arena.standings import keeper, reveal
from arena.submissions import rejudging
from arena.submissions.models import Submission
from tests.access.people import USERS
from tests.access.problems import problems, spy
from tests.cast import HOUR, PASSWORD, make_contest, make_user
from tests.stepped import submit


class Story:
    def __init__(self, pipeline):
        self.pipeline, self.keeper = pipeline, keeper.Keeper()
        self.users = {role: make_user(role) for role in sorted(USERS)}
        self._change("participant", email="SECRET-email@example.org")
        self._change("admin", is_staff=True, is_superuser=True)
        self.sessions = {role: _session_of(user) for role, user in self.users.items()}
        issued = {role: tokens.issue(user, "tests") for role, user in self.users.items()}
        self.tokens = {role: secret for role, (_, secret) in issued.items()}

        staff = self._change("staff", is_staff=True)
        score, game = (create_problem(each, staff) for each in problems(site_store()))
        in_practice = open_practice([score, game]).problems.get(problem=score)
        practised = submit(self.users["participant"], in_practice, spy("SECRET-practice-source"))

        contest = make_contest(starts_in=HOUR, freeze=HOUR, team_size=2, format="absolute")
        contest.staff.add(staff)
        self.score = contest.problems.create(problem=score, label="A", final_tests=True)
        self.game = contest.problems.create(problem=game, label="B")
        members = [self.users["participant"], self.users["teammate"]]
        self.team = add_entry(contest, members, "Pair", team_code="SECRET-team-code")
        add_entry(contest, [self.users["rival"]])
        hidden = make_contest("SECRET-hidden", visibility="private")
        hidden.staff.add(self._change("neighbour", is_staff=True))
        self.settle()

        self.names = {
            "password": quote(PASSWORD),
            "user": self.users["participant"].pk,
            "token": issued["participant"][0].pk,
            "log_entry": LogEntry.objects.first().pk,
            "problem": score.pk,
            "revision": score.current_id,
            "input_hash": score.current.manifest.tests[-1].input,
            "preparation": Preparation.objects.create(
                problem=score, slug="score", purpose="check", stage="done"
            ).pk,
            "contest": contest.pk,
            "contest_type": ContentType.objects.get_for_model(Contest).pk,
            "entry": contest.entries.create(name="Has not submitted").pk,
            "hidden": hidden.slug,
            "hidden_id": hidden.pk,
            "hidden_code": hidden.invitation_code,
            "practice": practised.pk,
            "baseline": self.score.submissions.get(is_reference=True).pk,
        }

    @property
    def contest(self):
        return Contest.objects.get(slug="round")

    def begin(self, phase):
        """Its submissions are left ungraded, so that sockets can open first."""
        self._save(visibility="private" if phase == "private" else "public")
        match phase:
            case "before":
                self._submit("team", "staff", self.score, spy("SECRET-trial-source"))
                self._submit("team_game", "staff", self.game, spy("SECRET-trial-source"))
                self.names["rival"] = self.names["team"]
            case "during":
                self._advance(2 * HOUR)
                self._submit("team", "participant", self.score, spy("SECRET-team-source"))
                self._submit("team_game", "teammate", self.game, spy("SECRET-team-source"))
                self._submit("rival", "rival", self.score, spy("SECRET-rival-source"))
            case "frozen":
                self._advance(3.5 * HOUR)
                self._submit("rival", "rival", self.score, spy("SECRET-rival-source", 918273))
            case "ended":
                self._advance(HOUR)
            case "after":
                reveal.publish_result(self.contest, None)
        report, _ = Report.objects.get_or_create(contest=self.contest)
        pair = {"first_id": self.names["team"], "second_id": self.names["rival"]}
        pair |= dict.fromkeys(("strength", "shared", "first_percent", "second_percent"), 1)
        self.names["pair"] = report.pairs.create(problem=self.score, **pair).pk
        rejudged = Submission.objects.filter(pk=self.names["rival"])
        self.names["rejudge"] = rejudging.start(rejudged, self.users["staff"]).pk

    def happen(self):
        """All that sockets hear of. The remark comes last."""
        self._keep_standings()
        staff = self.users["staff"]
        question = posting.ask(self.team, None, "SECRET-question")
        posting.answer(question, "SECRET-reply", staff, public=False)
        self.settle()
        posting.announce(self.contest, self.score, "SECRET-remark", staff)

    def settle(self):
        self.pipeline.settle()
        self._keep_standings()

    def _keep_standings(self):
        self.pipeline.step()
        self.keeper._next_sweep = 0
        self.keeper.step(keeper.inbox.take(0), time.monotonic())

    def _submit(self, name, role, listed, source):
        submission = submit(self.users[role], listed, source)
        self.names |= {name: submission.pk, f"{name}_judging": submission.judging_id}

    def _advance(self, span):
        contest = self.contest
        Submission.objects.update(created_at=F("created_at") - span)
        self._save(starts_at=contest.starts_at - span, ends_at=contest.ends_at - span)

    def _save(self, **fields):
        contest = self.contest
        vars(contest).update(fields)
        contest.save()

    def _change(self, role, **fields):
        vars(self.users[role]).update(fields)
        self.users[role].save()
        return self.users[role]


def _session_of(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key

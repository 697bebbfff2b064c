from prometheus_client.parser import text_string_to_metric_families

from arena.accounts import tokens
from arena.dispatch.store import site_store
from tests.stepped import DOUBLE, place, submit


def test_metrics_are_for_staff(client, participant, organiser):
    def status(user):
        _, bearer = tokens.issue(user, "Prometheus")
        return client.get("/metrics", headers={"Authorization": f"Bearer {bearer}"}).status_code

    assert (status(participant), status(organiser)) == (403, 200)
    assert client.get("/metrics").status_code == 403
    client.force_login(participant)
    assert client.get("/metrics").status_code == 403


def test_metrics_follow_the_queue(pipeline, client, participant, organiser):
    def read():
        families = text_string_to_metric_families(client.get("/metrics").text)
        return {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}

    client.force_login(organiser)
    lost = submit(participant, place(), f"{DOUBLE}  # never to be found")
    site_store().path(lost.source).unlink()
    pipeline.step()
    during = read()
    assert during["arena_jobs_running", "interactive"] == 1
    assert during["arena_judgings_unfinished", "queued"] == 1
    assert during["arena_worker_slots", "worker"] == during["arena_up", "coordinator"] == 1
    pipeline.settle()
    after = read()
    assert after["arena_jobs_running", "interactive"] == 0
    assert after["arena_judge_errors",] == after["arena_submissions_total",] == 1
    assert after["arena_verdict_seconds", "0.5"] > 0

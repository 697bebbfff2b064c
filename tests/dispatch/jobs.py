"""A kind of job, and a handler that remembers what it hears."""

import msgspec

from arena.dispatch.handlers import Handler
from arena.dispatch.models import Priority
from arena.dispatch.queue import enqueue_all
from judge.jobs.base import Job
from judge.worker.protocol import Report

heard = []


class Echo(Job[int, str], frozen=True):
    text: str
    language: str = "python3"

    def languages(self):
        return {self.language}

    def run(self, context):
        if self.text == "fail":
            raise RuntimeError("out of order")
        context.emit(1)
        context.emit(2)
        return self.text


class Listener(Handler[Echo]):
    def on_events(self, events):
        heard.extend(events)

    def on_result(self, result):
        if result == "unrecordable":
            raise ValueError(result)
        heard.append(result)

    def on_failure(self, reason):
        heard.append(f"failed: {reason}")


def queue(text, owner="a", priority=Priority.BULK, seconds=1, language="python3", **options):
    jobs = [(Echo(text, language), seconds)]
    return enqueue_all(jobs, Listener, subject=text, priority=priority, owner=owner, **options)[0]


def result_of(assignment):
    text = msgspec.Raw(msgspec.json.encode(assignment_text(assignment)))
    return Report(assignment.job_id, assignment.attempt, result=text)


def assignment_text(assignment):
    return msgspec.json.decode(assignment.job)["text"]

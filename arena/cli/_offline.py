"""What the commands that need no site share: a cache, engines, and the problem with its tests."""

import hashlib
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import click
import msgspec

from arena.cli._progress import ProgressBar
from arena.cli._tables import plain
from judge.authoring.errors import AuthoringError
from judge.authoring.generate import PlannedTest, generate_test
from judge.grading.cells import HelperError
from judge.grading.engine import Engine
from judge.grading.parallel import spread
from judge.grading.sources import SourceError
from judge.packages import PackageError, read_package
from judge.problem import Problem, Test
from judge.results import Verdict
from judge.sandbox.cache import default_folder
from judge.sandbox.records import SandboxError
from judge.store import Store

Kept = TypeVar("Kept")


class Workshop:
    def __init__(self, source: str, resources: ExitStack, cores: Sequence[int | None]) -> None:
        self.folder = default_folder()
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.store = Store(self.folder / "files")
        self.problem, self.reading = read_package(source, self.store)
        self.progress = resources.enter_context(ProgressBar())
        self.engines = [resources.enter_context(Engine(self.store, core=core)) for core in cores]

    def secret(self) -> bytes:
        """This user's own, so that generated tests can be kept from one command to the next."""
        path = self.folder / "secret"
        if not path.exists():
            with tempfile.NamedTemporaryFile(dir=self.folder) as new, suppress(FileExistsError):
                Path(new.name).write_text(os.urandom(32).hex())
                path.hardlink_to(new.name)
        return path.read_bytes()

    def generate(self, planned: Sequence[PlannedTest]) -> list[Test]:
        """A test is made again only when something that it comes from has changed."""
        problem = self.problem
        reference = [s.program for s in problem.submissions if s.name == problem.reference]
        makers = (
            problem.input_validators,
            problem.answers,
            reference if problem.answers == "reference" else None,
            problem.included_files,
            problem.groups,
        )
        keys = {p.name: (p, problem.generators.get(p.recipe.generator), makers) for p in planned}
        kept = (self.recall(keys[plan.name], Test) for plan in planned)
        tests = {t.name: t for t in kept if t and t.input in self.store and t.answer in self.store}
        missing = [plan for plan in planned if plan.name not in tests]
        for plan, test in spread(self.engines, lambda e, p: generate_test(e, problem, p), missing):
            tests[plan.name] = test
            self.remember(keys[plan.name], test)
            self.progress.show("Generating tests", len(tests), len(planned))
        return [tests[plan.name] for plan in planned]

    def recall(self, key: object, kind: type[Kept]) -> Kept | None:
        try:
            return msgspec.json.decode(self._note(key).read_bytes(), type=kind)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def remember(self, key: object, value: object) -> None:
        self._note(key).parent.mkdir(exist_ok=True)
        self._note(key).write_bytes(msgspec.json.encode(value))

    def _note(self, key: object) -> Path:
        name = hashlib.sha256(msgspec.json.encode(key, order="deterministic")).hexdigest()
        return self.folder / "notes" / name


@contextmanager
def workshop(
    source: str, as_json: bool = False, jobs: int | None = None, *, timed: bool = True
) -> Iterator[Workshop]:
    """Whatever is wrong with the package or the machine ends the command with a plain message.

    Unless runs are `timed`, there is one engine, and its cells start side by side on any core.
    """
    # Commands that run side by side start from different cores.
    cores = sorted(os.sched_getaffinity(0))
    first = os.getpid() % len(cores)
    cores = (cores[first:] + cores[:first])[:jobs]
    try:
        with ExitStack() as resources:
            yield Workshop(source, resources, cores if timed else [None])
    except BrokenPipeError:
        raise
    except (PackageError, AuthoringError, HelperError, SandboxError, SourceError, OSError) as error:
        if as_json:
            verdict = Verdict.CE if isinstance(error, SourceError) else Verdict.JE
            print_json({"verdict": verdict, "score": None, "message": str(error), "tests": []})
        raise click.ClickException(plain(str(error))) from error


def print_json(fields: dict[str, object]) -> None:
    click.echo(msgspec.json.Encoder(decimal_format="number").encode(fields))


def matching(
    problem: Problem, names: Sequence[str], patterns: Sequence[str], kind: str
) -> set[str]:
    """The names that contain any of the patterns; all of them if there is no pattern."""
    for pattern in patterns:
        if not any(pattern in name for name in names):
            raise click.UsageError(f"No {kind} of {problem.name} has {pattern!r} in its name.")
    return {name for name in names if not patterns or any(p in name for p in patterns)}

"""A problem as the engine sees it, whatever format it was read from.

Every record is immutable and names its files by hash, so a `Problem` is also the manifest that
the site stores as a revision and that travels to a worker.
"""

from decimal import Decimal
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge import globs
from judge.store import EMPTY, Hash

KIB = 1 << 10
MIB = 1 << 20

Phase = Literal["provisional", "final"]


class Record(Struct, frozen=True, omit_defaults=True):
    """Defaults are left out of stored manifests, so changing one needs a migration."""


class Program(Record, frozen=True):
    """Source files by relative path. The language "script" means `build` and `run` scripts."""

    files: dict[str, Hash]
    language: str
    entry_point: str | None = None


class Validator(Record, frozen=True):
    program: Program
    name: str = ""
    protocol: Literal["kattis", "testlib"] = "kattis"
    # What a testlib checker's partial credit is out of.
    points_scale: Decimal = Decimal(100)


class Limits(Record, frozen=True):
    # None until it has been inferred from the jury's submissions.
    time_seconds: float | None = None
    memory_bytes: int = 2048 * MIB
    output_bytes: int = 8 * MIB
    code_bytes: int = 128 * KIB
    compilation_seconds: float = 60
    compilation_memory_bytes: int = 2048 * MIB
    validation_seconds: float = 60
    validation_memory_bytes: int = 2048 * MIB
    validation_output_bytes: int = 8 * MIB
    validation_passes: int = 2
    accepted_to_time_limit: float = 2
    time_limit_to_exceeded: float = 1.5
    time_resolution: float = 1
    # Whether it is an error, not just a warning, if no time limit leaves both margins.
    strict_margins: bool = True


class Recipe(Record, frozen=True):
    """How to make `count` inputs, each from a seed of its own."""

    generator: str
    name: str = ""
    # None is the generator's largest size.
    size: int | None = None
    args: tuple[str, ...] = ()
    count: int = 1
    phase: Phase | None = None
    # Polygon's way: this one test is completed, and the generator, if any, gets only `args`.
    test: "Test | None" = None
    # Where such a generator writes the input, if not to standard output.
    output_file: str = ""


class Test(Record, frozen=True):
    """`id` survives reordering and editing; `name` is the path under `data/`."""

    __test__ = False

    id: str
    name: str
    input: Hash
    answer: Hash = EMPTY
    group: str = "secret"
    # None counts in both phases.
    phase: Phase | None = None
    args: tuple[str, ...] = ()
    input_validator_args: tuple[str, ...] = ()
    output_validator_args: tuple[str, ...] = ()
    visualizer_args: tuple[str, ...] = ()
    # For the input validators of these names, in place of `input_validator_args`.
    named_validator_args: dict[str, tuple[str, ...]] = {}
    files: dict[str, Hash] = {}
    interaction: Hash | None = None
    # What a statement shows in place of the input and the answer.
    shown_input: Hash | None = None
    shown_output: Hash | None = None
    description: str = ""
    hint: str = ""
    full_feedback: bool = False
    # What generated it, so that a variant of the problem can make its own.
    recipe: Recipe | None = None
    # The static validator reads the source, given `output_validator_args`; nothing is run.
    static: bool = False

    @property
    def is_sample(self) -> bool:
        return self.group.partition("/")[0] == "sample"


class ValidatorCheck(Record, frozen=True):
    """An input that must be refused or, given `output`, an output that must be judged `valid`."""

    test: Test
    output: Hash | None = None
    valid: bool = False


class Scoring(Record, frozen=True, tag="2025-09"):
    """A group's rule in the 2025-09 format. No `max_score` means unbounded."""

    aggregation: Literal["pass-fail", "sum", "min"] = "pass-fail"
    max_score: Decimal | None = None
    require_pass: tuple[str, ...] = ()
    # What the group's static test is worth.
    static_score: Decimal = Decimal(0)


class LegacyScoring(Record, frozen=True, tag="legacy"):
    """A group's rule in the legacy format, with inherited keys filled in."""

    on_reject: Literal["break", "continue"] = "break"
    custom_grader: bool = False
    grader_flags: tuple[str, ...] = ()
    accept_score: Decimal = Decimal(1)
    reject_score: Decimal = Decimal(0)
    min_score: Decimal | None = None
    max_score: Decimal | None = None


class Group(Record, frozen=True):
    """Named by its path under `data/`; the root is ""."""

    name: str
    scoring: Scoring | LegacyScoring = Scoring()
    # Its arguments are those that a test added to the group starts with.
    template: Test = Test("", "", EMPTY)


class Expectation(Record, frozen=True):
    """What a jury submission must get on the tests whose names match the glob `tests`."""

    tests: str = "*"
    permitted: tuple[str, ...] = ("AC", "WA", "TLE", "RTE")
    required: tuple[str, ...] = ()
    score_range: tuple[Decimal, Decimal] | None = None
    message: str = ""
    use_for_time_limit: bool = True

    def covers(self, test_or_group_name: str) -> bool:
        return globs.matches(self.tests, test_or_group_name)


class JurySubmission(Record, frozen=True):
    """`name` is the path under `submissions/`."""

    name: str
    program: Program
    expectations: tuple[Expectation, ...] = ()


class Baseline(Record, frozen=True):
    name: str
    submission: str


class Generator(Record, frozen=True):
    """Called as `program SEED SIZE ARGS...`; it prints an input and may write `testcase.ans`."""

    program: Program
    min_size: int = 1
    max_size: int = 1


class Document(Record, frozen=True):
    """A statement or an editorial, with the pictures and other files that it names."""

    source: Hash
    format: Literal["md", "tex", "pdf", "html"] = "md"
    language: str = "en"
    files: dict[str, Hash] = {}
    # What pandoc made of LaTeX. It is not sanitised yet.
    html: Hash | None = None


class Problem(Record, frozen=True):
    name: str
    title: str
    uuid: str = ""
    authors: str = ""
    source: str = ""
    license: str = ""
    rights_owner: str = ""
    limits: Limits = Limits()
    scored: bool = False
    minimise: bool = False
    interactive: bool = False
    multi_pass: bool = False
    # Empty allows every language.
    languages: tuple[str, ...] = ()

    statements: tuple[Document, ...] = ()
    editorial: Document | None = None
    attachments: dict[str, Hash] = {}
    # By language.
    starter_code: dict[str, Hash] = {}
    included_files: dict[str, dict[str, Hash]] = {}

    # Both in judging order.
    groups: tuple[Group, ...] = (Group(""), Group("sample"), Group("secret"))
    tests: tuple[Test, ...] = ()
    validator_checks: tuple[ValidatorCheck, ...] = ()

    input_validators: tuple[Validator, ...] = ()
    # All must accept; with none, tokens are compared.
    output_validators: tuple[Validator, ...] = ()
    interactor: Validator | None = None
    static_validator: Validator | None = None
    grader: Program | None = None
    visualizer: Program | None = None
    submissions: tuple[JurySubmission, ...] = ()

    # From arena.yaml.
    reference: str | None = None
    baselines: tuple[Baseline, ...] = ()
    # On a scored problem, one rejected test makes the whole score zero.
    all_tests_must_pass: bool = False
    # What writes a test's answer: the reference solver, nothing, or a program of its own.
    answers: Literal["reference", "none"] | Program = "reference"
    generators: dict[str, Generator] = {}
    # Secret tests still to be generated.
    recipes: tuple[Recipe, ...] = ()
    public_inputs: Recipe | None = None
    small_inputs: tuple[Recipe, ...] = ()
    play: Recipe | None = None

    @property
    def credit(self) -> str:
        return " · ".join(filter(None, (self.authors, self.source)))

    @property
    def samples(self) -> tuple[Test, ...]:
        return tuple(test for test in self.tests if test.is_sample and not test.static)

    def new_test(self, name: str, input: Hash, answer: Hash = EMPTY, group: str = "secret") -> Test:
        """A test with its group's arguments, such as a float tolerance. Its id is its name."""
        template = next(each.template for each in self.groups if each.name == group)
        return replace(template, id=name, name=name, input=input, answer=answer, group=group)

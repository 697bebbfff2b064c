"""Small fields, by hand and at random, for the tests that need no database."""

from array import array
from itertools import count

from msgspec.structs import replace

from arena.standings.compute import compute_table
from arena.standings.records import Attempt, Column, Entrant, Field, Result, Rules, with_ranks
from judge.results import Verdict

AC, WA, CE = Result(Verdict.AC), Result(Verdict.WA), Result(Verdict.CE)
PASS_FAIL = Column(1, "A")
SCORED = Column(1, "A", scored=True)
COST = Column(1, "A", scored=True, minimise=True)


def tests(*scores):
    """A result from its tests' scores, None for a failed one."""
    passed = {f"t{at}": score for at, score in enumerate(scores) if score is not None}
    failed = len(scores) - len(passed)
    packed = array("d", passed.values()).tobytes()
    verdict = Verdict.WA if failed else Verdict.AC
    return Result(verdict, sum(passed.values()), failed, None, tuple(passed), packed)


tests.__test__ = False


def subtasks(*scores):
    return Result(Verdict.AC, sum(scores), subtasks={str(at): s for at, s in enumerate(scores)})


def field_of(form, columns, baselines=(), **entrants):
    """Each entrant has a list of (column id, minute, result), or with a final result as well."""
    ids = count(1)
    people = [
        Entrant(at, name, kind="baseline", ranked=False) if name in baselines else Entrant(at, name)
        for at, name in enumerate(entrants)
    ]
    attempts = [
        Attempt(next(ids), at, column, minute * 60, *results)
        for at, made in enumerate(entrants.values())
        for column, minute, *results in made
    ]
    return Field(Rules(form), columns, people, attempts)


def table_of(*arguments, **entrants):
    return compute_table(field_of(*arguments, **entrants))


def summary(table):
    return [(rank, row.name, row.points) for rank, row in with_ranks(table.rows)]


def random_result(rng, column):
    if rng.random() < 0.25:
        return rng.choice([None, CE])
    if not column.scored:
        return rng.choice([AC, WA])
    if rng.random() < 0.2:
        return subtasks(*(rng.choice([0, 3]) for _ in range(3)))
    return tests(*(rng.choice([None, 0, 1, 2, 3, 3]) for _ in range(3)))


def random_attempt(rng, field, id_):
    column = rng.choice(field.columns)
    attempt = Attempt(id_, rng.choice(field.entrants).id, column.id, rng.randrange(8) * 45)
    return rejudged(rng, field, attempt)


def rejudged(rng, field, attempt):
    column = field.columns[attempt.column - 1]
    results = random_result(rng, column), random_result(rng, column)
    return replace(attempt, result=results[0], final_result=results[1])


def random_field(rng, form, attempts=25):
    columns = []
    for at in range(1, 4):
        scored, final = rng.random() < 0.7, rng.random() < 0.4
        column = Column(
            at,
            str(at),
            weight=rng.choice([1, 1, 0.5, 3]),
            scored=scored,
            minimise=scored and rng.random() < 0.4,
            par=rng.choice([None, 0, 7]),
            full_score=rng.choice([None, 9]),
            has_final_tests=final,
            in_final_phase=final and rng.random() < 0.5,
        )
        columns.append(column)
    entrants = [Entrant(at, f"e{at}") for at in range(5)]
    entrants += [Entrant(5, "u", "", "unofficial", False), Entrant(6, "b", "", "baseline", False)]
    field = Field(Rules(form), columns, entrants, [])
    return replace(field, attempts=[random_attempt(rng, field, at) for at in range(attempts)])

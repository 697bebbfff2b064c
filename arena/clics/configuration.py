"""The objects that are set before a contest starts."""

import hashlib
from collections.abc import Iterator
from datetime import timedelta

from arena.clics import times
from arena.clics.perspective import Object, Perspective
from arena.contests.models import Entry
from arena.standings.records import Attempt, Column, Result
from judge.languages import registry
from judge.problem import KIB, MIB
from judge.results import Verdict


def contest(view: Perspective) -> Iterator[Object]:
    contest = view.contest
    penalty = times.relative(timedelta(minutes=contest.penalty_minutes))
    yield {
        "id": contest.slug,
        "name": contest.title,
        "formal_name": contest.title,
        "start_time": times.absolute(view.start),
        "duration": times.relative(view.duration),
        "scoreboard_freeze_duration": times.relative(contest.freeze) if contest.freeze else None,
        "scoreboard_type": "pass-fail" if view.pass_fail else "score",
        **({"penalty_time": penalty} if view.pass_fail else {}),
    }


def judgement_types(view: Perspective) -> Iterator[Object]:
    for verdict in Verdict:
        penalty = view.pass_fail and verdict not in (Verdict.AC, Verdict.CE, Verdict.JE)
        solved = verdict == Verdict.AC
        yield {"id": verdict.value, "name": verdict.label, "penalty": penalty, "solved": solved}


def languages(view: Perspective) -> Iterator[Object]:
    """With any that the site does not know, but a ghost or an old submission has."""
    known = registry.languages()
    used = {sent.language for sent in view.sent.values()}
    for id_ in sorted(used | set(view.contest.languages or known)):
        language = known.get(id_)
        yield {
            "id": id_,
            "name": language.name if language else id_,
            "entry_point_required": False,
            "extensions": [each.lstrip(".") for each in language.extensions] if language else [],
        }


def problems(view: Perspective) -> Iterator[Object]:
    """Of a problem that is closed to the viewer, the standings show the label alone."""
    readable = {listed.pk: listed for listed in view.seat.problems}
    for ordinal, column in enumerate(view.scope.columns):
        problem = {
            "id": str(column.id),
            "label": column.label,
            "name": f"Problem {column.label}",
            "ordinal": ordinal,
            "test_data_count": 0,
        }
        if not view.pass_fail and (most := _most_points(view, column)) is not None:
            problem["max_score"] = most
        if listed := readable.get(column.id):
            limits = listed.manifest.limits
            problem |= {
                "name": listed.problem.title,
                "test_data_count": len(listed.manifest.tests),
                "time_limit": round(limits.time_seconds or 0, 3),
                "memory_limit": limits.memory_bytes // MIB,
                "output_limit": limits.output_bytes // MIB,
                "code_limit": limits.code_bytes // KIB,
            }
        yield problem


def _most_points(view: Perspective, column: Column) -> float | None:
    """What a full score earns or, where there is none, a score level with the reference."""
    if column.scored and view.format.reads_tests:
        return None
    perfect = Attempt(0, 0, column.id, 0, Result(Verdict.AC, column.full_score or column.par))
    return view.format.cell(view.scope.rules, column, [perfect]).points


def groups(view: Perspective) -> Iterator[Object]:
    for kind in sorted({str(Entry.Kind.OFFICIAL)} | {each.kind for each in view.roster.entrants}):
        yield {"id": kind, "name": Entry.Kind(kind).label}


def organizations(view: Perspective) -> Iterator[Object]:
    for name in sorted({entrant.affiliation for entrant in view.roster.entrants} - {""}):
        yield {"id": _organization_id(name), "name": name, "formal_name": name}


def _organization_id(affiliation: str) -> str:
    return hashlib.sha256(affiliation.encode()).hexdigest()[:16]


def teams(view: Perspective) -> Iterator[Object]:
    for entrant in sorted(view.roster.entrants, key=lambda each: each.id):
        organization = _organization_id(entrant.affiliation) if entrant.affiliation else None
        yield {
            "id": str(entrant.id),
            "name": entrant.name,
            "label": str(entrant.id),
            "organization_id": organization,
            "group_ids": [entrant.kind],
        }

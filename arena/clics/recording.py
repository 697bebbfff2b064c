"""Reads a saved event feed, of any version since 2020-03, into what happened in its contest."""

import io
from collections.abc import Iterator
from datetime import timedelta
from typing import IO, Any

import msgspec
from msgspec import Raw, Struct

from arena.clics import times
from judge.results import Verdict

MOST_OBJECTS = 1_000_000
MOST_LINE_CHARACTERS = 64 << 20

# Some systems write ids as numbers.
Id = str | int


class FeedError(Exception):
    """Its text names the line and the cause."""


class _Event(Struct):
    type: str
    data: Raw = Raw(b"null")
    id: Id | None = None
    # Until 2022-07. Beside it, `id` is the event's own and not the object's.
    op: str | None = None


class _Object(Struct):
    id: Id


class _Contest(_Object):
    scoreboard_type: str | None = None
    main_scoreboard_group_id: Id | None = None


class _Named(_Object):
    name: str | None = None
    formal_name: str | None = None
    display_name: str | None = None
    label: Id | None = None
    short_name: str | None = None
    hidden: bool | None = None
    organization_id: Id | None = None
    group_ids: list[Id] | None = None


class _JudgementType(_Object):
    solved: bool
    penalty: bool | None = None


class _Submission(_Object):
    team_id: Id
    problem_id: Id
    contest_time: str
    language_id: Id | None = None

    def __post_init__(self) -> None:
        times.parse_relative(self.contest_time)


class _Judgement(_Object):
    submission_id: Id
    judgement_type_id: str | None = None
    score: float | None = None
    current: bool | None = None
    # DOMjudge's word for it before 2026-01.
    valid: bool | None = None


_TYPES: dict[str, type[_Object]] = {
    "contest": _Contest,
    "contests": _Contest,
    "judgement-types": _JudgementType,
    "problems": _Named,
    "groups": _Named,
    "organizations": _Named,
    "teams": _Named,
    "submissions": _Submission,
    "judgements": _Judgement,
}


class RecordedProblem(Struct, frozen=True):
    label: str
    # Its id and its names, by which it may be recognised.
    names: frozenset[str]


class RecordedTeam(Struct, frozen=True):
    name: str
    affiliation: str


class Run(Struct, frozen=True):
    team: str
    problem: str
    time: timedelta
    language: str
    verdict: Verdict
    score: float | None


class Recording(Struct, frozen=True):
    """Of the teams on the scoreboard, by the feed's own ids."""

    problems: dict[str, RecordedProblem]
    teams: dict[str, RecordedTeam]
    runs: list[Run]
    # Submissions without a result: a spectator's feed has none for those behind the freeze.
    unjudged: int


def read_feed(file: IO[bytes]) -> Recording:
    objects: dict[str, dict[str, Any]] = {name: {} for name in _TYPES}
    objects["contests"] = objects["contest"]
    for number, line in _lines(file):
        try:
            _apply(msgspec.json.decode(line, type=_Event), objects)
        except (msgspec.DecodeError, RecursionError) as error:
            raise FeedError(
                f"Line {number} is not a CLICS event: {error}. "
                "An event feed has one whole JSON object on each line."
            ) from None
        if sum(map(len, objects.values())) > MOST_OBJECTS:
            raise FeedError(f"The feed has more than {MOST_OBJECTS:,} objects.")
    for needed in ("problems", "teams", "submissions"):
        if not objects[needed]:
            raise FeedError(f"The feed lists no {needed}. Save it from its beginning to its end.")
    return _recording(objects)


def _lines(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    text = io.TextIOWrapper(file, "utf-8-sig")
    try:
        for number, line in enumerate(iter(lambda: text.readline(MOST_LINE_CHARACTERS), ""), 1):
            if line.strip():
                yield number, line
    except UnicodeDecodeError:
        raise FeedError("The file is not UTF-8 text. Unpack it, or save it as UTF-8.") from None


def _apply(event: _Event, objects: dict[str, dict[str, Any]]) -> None:
    if event.type not in _TYPES:
        return
    known, kind = objects[event.type], _TYPES[event.type]
    if event.op == "delete":
        known.pop(str(msgspec.json.decode(event.data, type=_Object).id), None)
        return
    data = msgspec.json.decode(event.data, type=kind | list[kind] | None)  # type: ignore[valid-type]
    if data is None:
        known.pop(str(event.id), None)
    elif isinstance(data, list):
        known.clear()
        known.update((str(each.id), each) for each in data)
    else:
        known[str(data.id)] = data


def _recording(objects: dict[str, dict[str, Any]]) -> Recording:
    teams = _teams(objects)
    problems = {
        id_: RecordedProblem(
            str(each.label or id_), frozenset(filter(None, [id_, each.name, each.short_name]))
        )
        for id_, each in objects["problems"].items()
    }
    # Without a mark, the latest judgement of a submission is the one that stands.
    standing = {
        str(each.submission_id): each
        for each in objects["judgements"].values()
        if each.judgement_type_id not in (None, "JE") and False not in (each.current, each.valid)
    }
    # Where scores decide nothing has a penalty, and a rejection may still earn points.
    scored = any(each.scoreboard_type == "score" for each in objects["contest"].values())
    runs, unjudged = [], 0
    for id_, sent in objects["submissions"].items():
        team, problem = str(sent.team_id), str(sent.problem_id)
        if team not in teams or problem not in problems:
            continue
        if not (judgement := standing.get(id_)):
            unjudged += 1
            continue
        verdict = _verdict(judgement.judgement_type_id, objects["judgement-types"], scored)
        time, language = times.parse_relative(sent.contest_time), str(sent.language_id or "")
        runs.append(Run(team, problem, time, language, verdict, judgement.score))
    return Recording(problems, teams, sorted(runs, key=lambda run: run.time), unjudged)


def _teams(objects: dict[str, dict[str, Any]]) -> dict[str, RecordedTeam]:
    hidden = {id_ for id_, group in objects["groups"].items() if group.hidden}
    main = {str(each.main_scoreboard_group_id or "") for each in objects["contest"].values()} - {""}
    teams = {}
    for id_, team in objects["teams"].items():
        groups = set(map(str, team.group_ids or []))
        if team.hidden or (groups and groups <= hidden) or not main <= groups:
            continue
        organization = objects["organizations"].get(str(team.organization_id))
        affiliation = organization and (organization.formal_name or organization.name)
        teams[id_] = RecordedTeam(team.display_name or team.name or id_, affiliation or "")
    return teams


def _verdict(id_: str, types: dict[str, _JudgementType], scored: bool) -> Verdict:
    """Ours that counts the same: a rejection that cost nothing becomes a compile error."""
    declared = types.get(id_) or _JudgementType(id_, solved=id_ == "AC")
    if declared.solved:
        return Verdict.AC
    if id_ == "CE" if scored or declared.penalty is None else not declared.penalty:
        return Verdict.CE
    return Verdict(id_) if id_ in ("TLE", "MLE", "OLE", "RTE") else Verdict.WA

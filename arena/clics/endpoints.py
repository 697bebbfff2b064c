"""The types of object, each after those that it refers to, with the properties that it can have."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from arena.clics import activity, configuration
from arena.clics.perspective import Object, Perspective


class Endpoint(NamedTuple):
    objects: Callable[[Perspective], Iterator[Object]]
    properties: str


ENDPOINTS = {
    "contest": Endpoint(
        configuration.contest,
        "id name formal_name start_time duration scoreboard_freeze_duration scoreboard_type "
        "penalty_time",
    ),
    "judgement-types": Endpoint(configuration.judgement_types, "id name penalty solved"),
    "languages": Endpoint(configuration.languages, "id name entry_point_required extensions"),
    "problems": Endpoint(
        configuration.problems,
        "id label name ordinal test_data_count max_score time_limit memory_limit output_limit "
        "code_limit",
    ),
    "groups": Endpoint(configuration.groups, "id name"),
    "organizations": Endpoint(configuration.organizations, "id name formal_name"),
    "teams": Endpoint(configuration.teams, "id name label organization_id group_ids"),
    "submissions": Endpoint(
        activity.submissions,
        "id language_id problem_id team_id time contest_time entry_point files",
    ),
    "judgements": Endpoint(
        activity.judgements,
        "id submission_id judgement_type_id score start_time start_contest_time end_time "
        "end_contest_time max_run_time",
    ),
    "runs": Endpoint(
        activity.runs, "id judgement_id ordinal judgement_type_id time contest_time run_time"
    ),
    "clarifications": Endpoint(
        activity.clarifications,
        "id from_team_id to_team_ids reply_to_id problem_id text time contest_time",
    ),
    "awards": Endpoint(activity.awards, "id citation team_ids"),
    "state": Endpoint(activity.state, "started frozen ended thawed finalized end_of_updates"),
}
SINGLETONS = ("contest", "state")


def access() -> Object:
    properties = {name: endpoint.properties for name, endpoint in ENDPOINTS.items()}
    properties |= {"scoreboard": "time contest_time state rows", "event-feed": "type id data token"}
    endpoints = [{"type": name, "properties": text.split()} for name, text in properties.items()]
    return {"capabilities": [], "endpoints": endpoints}

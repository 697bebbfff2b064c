"""A contest's rules in words."""

from collections import defaultdict

from django.template.defaultfilters import pluralize

from arena.catalog.models import FinalSet
from arena.contests.models import Contest, ContestProblem
from arena.standings.formats import FORMATS
from arena.standings.scope import rules_of
from arena.submissions.finals import final_set_of
from arena.web.templatetags.display import clock


def rules_in_words(contest: Contest) -> list[str]:
    """They name no problem, since they are shown before the start."""
    paragraphs = FORMATS[contest.format].describe(rules_of(contest))
    problems = list(contest.problems.all())
    if weights := [
        f"{each.label} × {each.weight.normalize():f}" for each in problems if each.weight != 1
    ]:
        paragraphs.append(f"Points are weighted: {', '.join(weights)}.")
    paragraphs += _limits_on_submitting(problems)
    if final := [each.label for each in problems if each.final_tests]:
        paragraphs.append(
            f"Results on {', '.join(final)} are provisional. After the end, final tests are run, "
            "and they alone decide."
        )
    if contest.window:
        paragraphs.append("Times are counted from the start of each entrant's own window.")
    if contest.freeze:
        paragraphs.append(
            f"The standings freeze {clock(contest.freeze)} before the end. Later submissions are "
            "shown as pending until the result is revealed; you still see your own verdicts."
        )
    if contest.standings_hidden:
        paragraphs.append("The standings are hidden until the organisers publish them.")
    return paragraphs


def _limits_on_submitting(problems: list[ContestProblem]) -> list[str]:
    labels: dict[str, list[str]] = defaultdict(list)
    for each in problems:
        if each.wait:
            labels[f"wait {clock(each.wait)} between submissions"].append(each.label)
        if (cap := each.submission_cap) is not None:
            labels[f"you have {cap} submission{pluralize(cap)}"].append(each.label)
    limits = [
        f"On {'each of ' * (len(named) > 1)}{', '.join(named)}, {limit}."
        for limit, named in labels.items()
    ]
    return [" ".join([*limits, "Compile errors do not count towards this."])] if limits else []


def drawn_final_sets(contest: Contest) -> dict[str, FinalSet]:
    """By label, for the problems whose final tests are generated from seeds."""
    places = contest.problems.filter(final_tests=True).exclude(problem__current=None)
    return {place.label: drawn for place in places if (drawn := final_set_of(place)).plan}

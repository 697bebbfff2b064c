"""A contest's rules in words."""

from arena.contests.models import Contest
from arena.standings.formats import FORMATS
from arena.standings.scope import rules_of
from arena.web.templatetags.display import clock


def rules_in_words(contest: Contest) -> list[str]:
    """They name no problem, since they are shown before the start."""
    paragraphs = FORMATS[contest.format].describe(rules_of(contest))
    problems = list(contest.problems.all())
    if weights := [
        f"{each.label} × {each.weight.normalize():f}" for each in problems if each.weight != 1
    ]:
        paragraphs.append(f"Points are weighted: {', '.join(weights)}.")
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

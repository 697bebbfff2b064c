from django import template

from arena.contests.models import Contest
from arena.standings.rules import drawn_final_sets, rules_in_words

register = template.Library()


@register.inclusion_tag("standings/rules.html")
def contest_rules(contest: Contest) -> dict[str, object]:
    return {
        "contest": contest,
        "paragraphs": rules_in_words(contest),
        "final_sets": drawn_final_sets(contest),
    }

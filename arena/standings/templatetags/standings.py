from django import template
from django.utils.html import format_html_join

from arena.contests.models import Contest
from arena.standings.rules import rules_in_words

register = template.Library()


@register.simple_tag
def contest_rules(contest: Contest) -> str:
    return format_html_join("\n", "<p>{}</p>", ((each,) for each in rules_in_words(contest)))

"""The organisers' pages. Importing each module registers it."""

from django.contrib import admin
from django.contrib.auth.models import Group

from arena.jury.admin import accounts, audit, contests, entrants, rejudges, submissions

__all__ = ["accounts", "audit", "contests", "entrants", "rejudges", "submissions"]

# Rights come from being an organiser or a contest's staff.
admin.site.unregister(Group)

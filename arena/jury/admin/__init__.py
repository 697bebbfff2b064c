"""The organisers' pages. Importing each module registers it."""

from django.contrib import admin
from django.contrib.auth.models import Group

from arena.jury.admin import accounts, audit, contests, entrants

__all__ = ["accounts", "audit", "contests", "entrants"]

admin.site.site_header = admin.site.site_title = "Arena admin"
admin.site.index_title = "What would you like to do?"
admin.site.enable_nav_sidebar = False
# Rights come from being an organiser or a contest's staff.
admin.site.unregister(Group)

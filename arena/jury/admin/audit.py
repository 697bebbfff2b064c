from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest, HttpResponse

from arena.jury.admin.scoped import ReadOnly


@admin.register(LogEntry)
class AuditAdmin(ReadOnly, admin.ModelAdmin[LogEntry]):
    list_display = ["action_time", "user", "object_repr", "action"]
    list_display_links = None
    list_select_related = ["user"]
    list_per_page = 50
    ordering = ["-id"]
    search_fields = ["user__username", "object_repr", "change_message"]
    show_full_result_count = False

    @admin.display(description="What happened")
    def action(self, entry: LogEntry) -> str:
        return "Deleted." if entry.is_deletion() else entry.get_change_message()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Audit log"})

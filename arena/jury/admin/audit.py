from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest


@admin.register(LogEntry)
class AuditAdmin(admin.ModelAdmin[LogEntry]):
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

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

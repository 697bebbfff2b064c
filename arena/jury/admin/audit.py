from django.contrib import admin
from django.contrib.admin.models import LogEntry

from arena.jury.admin.scoped import ReadOnly, TitledAdmin
from arena.web.templatetags.display import moment


@admin.register(LogEntry)
class AuditAdmin(ReadOnly, TitledAdmin[LogEntry]):
    heading = "Audit log"
    list_display = ["when", "user", "object_repr", "action"]
    list_display_links = None
    list_select_related = ["user"]
    ordering = ["-id"]
    search_fields = ["user__username", "object_repr", "change_message"]

    def when(self, entry: LogEntry) -> str:
        return moment(entry.action_time)

    @admin.display(description="What happened")
    def action(self, entry: LogEntry) -> str:
        return "Deleted." if entry.is_deletion() else entry.get_change_message()

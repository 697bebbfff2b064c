from django.contrib import admin
from django.urls import include, path

from arena.server.metrics import metrics

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/", include("arena.api.urls")),
    path("accounts/", include("arena.accounts.urls")),
    path("metrics", metrics, name="metrics"),
    path("", include("arena.dispatch.urls")),
    path("", include("arena.contests.urls")),
    path("", include("arena.workspace.urls")),
    path("", include("arena.clarifications.urls")),
    path("", include("arena.standings.urls")),
    path("", include("arena.play.urls")),
    path("", include("arena.clics.urls")),
]

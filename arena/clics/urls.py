from django.urls import include, path

from arena.clics import views

app_name = "clics"

_of_a_contest = [
    path("access", views.access, name="access"),
    path("scoreboard", views.scoreboard, name="scoreboard"),
    path("event-feed", views.event_feed, name="event_feed"),
    path("submissions/<int:id>/files", views.files, name="files"),
    path("<slug:kind>", views.objects, name="objects"),
    path("<slug:kind>/<id>", views.objects, name="object"),
]

urlpatterns = [
    path("clics/", views.information, name="information"),
    path("clics/contests", views.contests, name="contests"),
    path("clics/contests/<slug:contest>", views.objects, {"kind": "contest"}, name="contest"),
    # Tools are given a contest's address, and people end it with a slash as often as not.
    path("clics/contests/<slug:contest>/", views.objects, {"kind": "contest"}, name="contest"),
    path("clics/contests/<slug:contest>/", include(_of_a_contest)),
]

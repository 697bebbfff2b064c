from django.urls import include, path

from arena.standings import views

app_name = "standings"

pages = [
    path("", views.board, name="board"),
    path("snapshot.json", views.snapshot, name="snapshot"),
    path("viewer.json", views.viewer, name="viewer"),
    path("results.<slug:kind>", views.export, name="export"),
    path("sources.zip", views.sources, name="sources"),
    path("seeds/<int:problem>.txt", views.seeds, name="seeds"),
    path("resolver/", views.resolver, name="resolver"),
    path("resolver/ceremony.json", views.ceremony, name="ceremony"),
    path("publish/", views.publish, name="publish"),
]

urlpatterns = [path("contests/<slug:contest>/standings/", include(pages))]

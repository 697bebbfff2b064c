from django.urls import path, re_path

from arena.dispatch import views

app_name = "dispatch"
urlpatterns = [
    path("healthz", views.health, name="health"),
    re_path(r"^work/files/(?P<digest>[0-9a-f]{64})$", views.job_file, name="file"),
]

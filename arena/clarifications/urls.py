from django.urls import path

from arena.clarifications import views

app_name = "clarifications"

urlpatterns = [
    path("contests/<slug:contest>/clarifications/", views.index, name="index"),
    path("contests/<slug:contest>/clarifications/news/", views.news, name="news"),
]

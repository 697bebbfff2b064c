from django.urls import path

from arena.contests import views

app_name = "contests"

urlpatterns = [
    path("contests/", views.index, name="index"),
    path("contests/<slug:contest>/", views.detail, name="detail"),
    path("contests/<slug:contest>/enter/", views.enter, name="enter"),
    path("contests/<slug:contest>/invitation/<code>/", views.invitation, name="invitation"),
]

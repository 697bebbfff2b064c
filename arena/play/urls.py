from django.urls import path

from arena.play import views

app_name = "play"

urlpatterns = [
    path("problems/<slug:slug>/play/", views.game, name="game"),
    path("contests/<slug:contest>/problems/<slug:slug>/play/", views.game, name="game"),
    path("submissions/<int:pk>/runs/", views.runs, name="runs"),
    path("submissions/<int:pk>/runs/<slug:key>/", views.run, name="run"),
]

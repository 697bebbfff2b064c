from django.urls import include, path
from django.views.generic import RedirectView

from arena.workspace.views import (
    comparisons,
    downloads,
    editorials,
    languages,
    problems,
    submissions,
    trials,
)

app_name = "workspace"

# In practice, and again under each contest.
of_a_problem = [
    path("", problems.statement, name="problem"),
    path("try/", trials.try_source, name="try"),
    path("editorial/", editorials.editorial, name="editorial"),
    path("samples.zip", downloads.samples, name="samples"),
    path("inputs/", downloads.inputs, name="inputs"),
    path("files/statement/<language>/<path:name>", problems.statement_file, name="statement_file"),
    path("files/editorial/<path:name>", editorials.editorial_file, name="editorial_file"),
    path("files/attachments/<path:name>", downloads.attachment, name="attachment"),
]

urlpatterns = [
    path("", RedirectView.as_view(url="/problems/"), name="home"),
    path("languages/", languages.languages, name="languages"),
    path("problems/", problems.index, name="problems"),
    path("problems/<slug:problem>/", include(of_a_problem)),
    path("contests/<slug:contest>/problems/<slug:problem>/", include(of_a_problem)),
    path("contests/<slug:contest>/submissions/", submissions.index, name="submissions"),
    path("submissions/", submissions.index, name="submissions"),
    path("submissions/<int:pk>/", submissions.detail, name="submission"),
    path("submissions/<int:pk>/results/", submissions.results, name="results"),
    path("submissions/<int:pk>/compare/", comparisons.compare, name="compare"),
    path("submissions/<int:pk>/bug/", trials.find_bug, name="find_bug"),
    path("submissions/<int:pk>/inspect/<int:judging>/", trials.inspect_test, name="inspect"),
]

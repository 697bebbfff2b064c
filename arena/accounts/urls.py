from django.contrib.auth import views as auth_views
from django.urls import path
from django.views.generic import TemplateView

from arena.accounts import token_views, views
from arena.accounts.forms import LoginForm

app_name = "accounts"

login = auth_views.LoginView.as_view(form_class=LoginForm, template_name="accounts/login.html")
change_password = auth_views.PasswordChangeView.as_view(
    template_name="accounts/form.html",
    extra_context={"heading": "Change your password", "action": "Change password"},
    success_url="/accounts/profile/",
)
choose_password = auth_views.PasswordResetConfirmView.as_view(
    template_name="accounts/choose_password.html", post_reset_login=True, success_url="/"
)
reset_sent = TemplateView.as_view(template_name="accounts/reset_sent.html")

urlpatterns = [
    path("signup/", views.sign_up, name="sign_up"),
    path("login/", login, name="login"),
    path("logout/", auth_views.LogoutView.as_view(), name="logout"),
    path("profile/", views.profile, name="profile"),
    path("tokens/", token_views.make, name="make_token"),
    path("tokens/<int:pk>/revoke/", token_views.revoke, name="revoke_token"),
    path("password/", change_password, name="change_password"),
    path("reset/", views.forgot_password, name="forgot_password"),
    path("reset/sent/", reset_sent, name="reset_sent"),
    path("reset/<uidb64>/<token>/", choose_password, name="choose_password"),
    path("organiser/<token>/", views.become_first_organiser, name="first_organiser"),
]

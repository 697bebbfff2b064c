from typing import cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme

from arena.accounts import first_organiser
from arena.accounts.forms import ProfileForm, ResetForm, SignUpForm
from arena.accounts.models import User
from arena.accounts.signals import profile_changed
from arena.accounts.tokens import tokens_of
from arena.web.rates import client_address


def _sign_up_form(request: HttpRequest) -> SignUpForm:
    return SignUpForm(request.POST or None, address=client_address(request))


def sign_up(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    onward = wanted if url_has_allowed_host_and_scheme(wanted, None) else "/"
    form = _sign_up_form(request)
    if form.is_valid():
        auth.login(request, form.save())
        return redirect(onward if onward.startswith("/") else "/")
    return render(request, "accounts/sign_up.html", {"form": form, "next": onward})


def become_first_organiser(request: HttpRequest, token: str) -> HttpResponse:
    if not first_organiser.accepts(token):
        raise Http404("This link has been used: the site already has an organiser.")
    form = _sign_up_form(request)
    existing = request.user if isinstance(request.user, User) else None
    if request.method == "POST" and (existing or form.is_valid()):
        user = existing or form.save()
        first_organiser.promote(user, token)
        auth.login(request, user)
        return redirect("admin:index")
    return render(request, "accounts/first_organiser.html", {"form": form})


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=cast(User, request.user))
    if form.is_valid():
        profile_changed.send(User, user=form.save())
        messages.success(request, "Saved.")
        return redirect("accounts:profile")
    context = {"form": form, "tokens": tokens_of(form.instance)}
    return render(request, "accounts/profile.html", context)


def forgot_password(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_EMAIL:
        return render(request, "accounts/ask_for_reset.html")
    view = auth_views.PasswordResetView.as_view(
        form_class=ResetForm,
        template_name="accounts/form.html",
        email_template_name="accounts/reset_email.txt",
        extra_email_context={"site_url": settings.SITE_URL},
        extra_context={"heading": "Reset your password", "action": "Email me a link"},
        success_url=reverse_lazy("accounts:reset_sent"),
    )
    return cast(HttpResponse, view(request))

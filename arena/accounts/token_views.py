from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.accounts import tokens
from arena.accounts.models import Token, User


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
        error_messages = {"name": {"required": "Give the token a name."}}


@require_POST
@login_required
@never_cache
def make(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if form.is_valid():
        try:
            token, secret = tokens.issue(cast(User, request.user), form.cleaned_data["name"])
            return render(request, "accounts/new_token.html", {"token": token, "secret": secret})
        except forms.ValidationError as refusal:
            form.add_error("name", refusal)
    messages.error(request, str(form.errors["name"][0]))
    return redirect("accounts:profile")


@require_POST
@login_required
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(Token, user=request.user, pk=pk)
    token.delete()
    messages.success(request, f"Revoked “{token.name}”.")
    return redirect("accounts:profile")

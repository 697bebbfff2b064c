from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms

from arena.accounts.models import User
from arena.web.rates import Rate, TooOften, client_address

# A whole hall may share one address, so the tight limit is on one account from one address.
GUESSES_AT_AN_ACCOUNT = Rate("tries at this account's password", 10, 60)
LOGINS_FROM_AN_ADDRESS = Rate("logins from this address", 3000, 600)
SIGN_UPS_FROM_AN_ADDRESS = Rate("sign-ups from this address", 1000, 3600)
RESETS_OF_AN_ACCOUNT = Rate("password resets for this address", 5, 3600)


def spend(rate: Rate, who: object) -> None:
    try:
        rate.spend(who)
    except TooOften as refusal:
        raise forms.ValidationError(str(refusal), "too_often") from None


class LoginForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match.",
    }

    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        address = client_address(self.request)
        spend(GUESSES_AT_AN_ACCOUNT, (self.cleaned_data.get("username", "").lower(), address))
        spend(LOGINS_FROM_AN_ADDRESS, address)
        return super().clean()


class SignUpForm(auth_forms.UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth_forms.UsernameField}
        labels = {"email": "Email (optional)"}
        help_texts = {
            "username": "Shown on leaderboards. Letters, digits and @ . + - _",
            "email": "Used only to reset your password.",
        }

    def __init__(self, *args: Any, address: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.address = address
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].help_text = ""

    def clean(self) -> dict[str, Any] | None:
        spend(SIGN_UPS_FROM_AN_ADDRESS, self.address)
        return super().clean()


class ProfileForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["display_name", "affiliation", "email"]


class ResetForm(auth_forms.PasswordResetForm):
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        spend(RESETS_OF_AN_ACCOUNT, email.lower())
        return email

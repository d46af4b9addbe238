from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts.mail.addresses import MAX_LENGTH
from accounts.models import Token, Topic, User
from accounts.time_zones import time_zones
from rules.refusals import Invalid, Refused


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Put an action's refusal beside the field that it is about."""
    try:
        yield
    except (Invalid, Refused) as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


def new_password_field() -> forms.CharField:
    return forms.CharField(
        label=_("New password"),
        help_text=_("Eight characters or more."),
        max_length=200,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {"invalid_login": _("That username and password do not match.")}


class SignUpForm(forms.Form):
    display_name = forms.CharField(label=_("Your name at the table"), max_length=60, required=False)
    username = auth_forms.UsernameField(label=_("Username"), help_text=_("To sign in with."), max_length=40)
    password = new_password_field()
    password.label = _("Password")
    time_zone = forms.CharField(required=False, strip=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    def clean_time_zone(self) -> str:
        # The browser fills this in, so a strange value is nobody's mistake.
        guess: str = self.cleaned_data["time_zone"]
        return guess if guess in time_zones() else "UTC"


class SetPasswordForm(forms.Form):
    password = new_password_field()


class ChangePasswordForm(forms.Form):
    current_password = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    password = new_password_field()

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if not user.has_usable_password():
            del self.fields["current_password"]

    def clean_current_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("That is not your current password."))


class ProfileForm(forms.Form):
    display_name = forms.CharField(label=_("Your name at the table"), max_length=60, required=False)
    language = forms.ChoiceField(
        label=_("Language"), choices=[("", _("Follow my browser")), *settings.LANGUAGES], required=False
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(name, name.replace("_", " ")) for name in time_zones()]
    )
    theme = forms.ChoiceField(label=_("Theme"), choices=User.Theme.choices)


class MailboxForm(forms.Form):
    address = forms.CharField(
        label=_("Your address"),
        help_text=_("Leave it empty to get no e-mail."),
        max_length=MAX_LENGTH,
        required=False,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    topics = forms.MultipleChoiceField(
        label=_("Write to me about"),
        choices=Topic.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class TokenForm(forms.ModelForm[Token]):
    campaign = forms.TypedChoiceField(label=_("Campaign"), coerce=int, empty_value=None, required=False)
    days = forms.TypedChoiceField(
        label=_("It expires"),
        choices=[("", _("Never")), (1, _("In a day")), (30, _("In 30 days")), (365, _("In a year"))],
        coerce=int,
        empty_value=None,
        required=False,
    )

    class Meta:
        model = Token
        fields = ["name", "campaign", "days", "read_only"]

    def __init__(self, campaigns: Mapping[int, str], *args: Any) -> None:
        super().__init__(*args)
        self.fields["campaign"].choices = [("", _("All of mine")), *campaigns.items()]  # type: ignore[attr-defined]

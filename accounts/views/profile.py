"""One's own account, and the owner's list of everyone's."""

from django.conf import settings
from django.contrib import auth, messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from accounts import access, actions, links
from accounts.forms import ChangePasswordForm, ProfileForm, TokenForm, refusals_shown_on
from accounts.views.entry import form_page
from core.middleware_marks import holding_secret


@form_page
def profile(request: HttpRequest) -> HttpResponse:
    user = access.user_of(request)
    form = ProfileForm(request.POST or None, initial=model_to_dict(user, ProfileForm.base_fields))
    if form.is_valid():
        actions.update_profile(user, **form.cleaned_data)
        with translation.override(user.language or translation.get_language_from_request(request)):
            messages.success(request, _("Your profile is saved."))
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form, "sends_email": bool(settings.MAIL_RELAY)})


@form_page
def password(request: HttpRequest) -> HttpResponse:
    user = access.user_of(request)
    form = ChangePasswordForm(user, request.POST or None)
    if form.is_valid():
        actions.set_password(user, form.cleaned_data["password"])
        auth.update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed, and your other devices are signed out."))
        return redirect("profile")
    return render(request, "accounts/password.html", {"form": form})


@form_page
def tokens(request: HttpRequest) -> HttpResponse:
    user = access.user_of(request)
    campaigns = access.campaigns_of(user)
    form, secret = TokenForm(campaigns, request.POST or None), None
    if form.is_valid():
        with refusals_shown_on(form):
            secret = actions.create_token(user, **form.cleaned_data)[1]
            form = TokenForm(campaigns)
    context = {"form": form, "secret": secret, "campaigns": campaigns, "tokens": user.tokens.order_by("-pk")}
    return holding_secret(render(request, "accounts/tokens.html", context))


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    actions.revoke_token(access.token_for(access.user_of(request), token_id))
    return redirect("tokens")


@require_GET
def accounts(request: HttpRequest) -> HttpResponse:
    everyone = access.accounts_for(access.user_of(request)).order_by("username")
    return render(request, "accounts/accounts.html", {"accounts": everyone})


@require_POST
def reset_link(request: HttpRequest, account_id: int) -> HttpResponse:
    account = access.account_for(access.user_of(request), account_id)
    context = {"account": account, "link": links.password_link(account)}
    return holding_secret(render(request, "accounts/accounts.html#link", context))

"""Ways in and out."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts import actions, links
from accounts.access import user_of
from accounts.forms import SetPasswordForm, SignInForm, SignUpForm, refusals_shown_on
from accounts.models import User
from rules.refusals import NotFound

form_page = require_http_methods(["GET", "POST"])


class SignIn(LoginView):
    http_method_names = ["get", "head", "post"]
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(open_sign_up=settings.OPEN_SIGN_UP, **kwargs)


def start_session(request: HttpRequest, user: User) -> None:
    previous = request.user.pk
    auth.login(request, user, backend="accounts.sessions.ModelBackend")
    if previous:
        actions.recheck_sockets(previous)


def signed_up(request: HttpRequest, form: SignUpForm, add: Callable[..., User] = actions.add_user) -> bool:
    if form.is_valid():
        with refusals_shown_on(form):
            start_session(request, add(**form.cleaned_data))
            return True
    return False


@login_not_required
@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        raise NotFound(_("This server takes new players by invitation. Ask your GM for a link."))
    form = SignUpForm(request.POST or None)
    if signed_up(request, form):
        return redirect("home")
    return render(request, "accounts/sign_up.html", {"form": form})


@login_not_required
@form_page
def first_account(request: HttpRequest, code: str) -> HttpResponse:
    if not links.opens_first_account(code):
        raise spent_link()
    form = SignUpForm(request.POST or None)
    if signed_up(request, form, actions.add_first_owner):
        return redirect("home")
    return render(request, "accounts/sign_up.html", {"form": form, "first": True})


@login_not_required
@form_page
def set_password(request: HttpRequest, user_id: int, code: str) -> HttpResponse:
    user = links.password_link_user(user_id, code)
    if user is None:
        raise spent_link()
    form = SetPasswordForm(request.POST or None)
    if form.is_valid():
        actions.set_password(user, form.cleaned_data["password"])
        start_session(request, user)
        return redirect("home")
    return render(request, "accounts/set_password.html", {"form": form, "account": user})


@login_not_required
@require_GET
def demo_sign_in(request: HttpRequest, code: str) -> HttpResponse:
    user = links.demo_link_user(code)
    if user is None:
        raise spent_link()
    start_session(request, user)
    return redirect("home")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    auth.logout(request)
    actions.recheck_sockets(user.pk)
    return redirect("sign-in")


def spent_link() -> NotFound:
    return NotFound(_("This link has been used or has expired. Ask whoever runs the server for a new one."))

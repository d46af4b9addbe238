"""Choosing e-mail, and the two pages that letters link to. Those need no sign-in, as a mail app has none."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import access, links
from accounts.forms import MailboxForm, refusals_shown_on
from accounts.mail import actions
from accounts.views.entry import form_page
from rules.refusals import NotFound


@form_page
def mailbox(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_RELAY:
        raise NotFound
    user = access.user_of(request)
    current = access.mailbox_of(user)
    form = MailboxForm(request.POST or None, initial={"address": current.address, "topics": current.topics})
    if form.is_valid():
        with refusals_shown_on(form):
            actions.change_mailbox(user, **form.cleaned_data)
            messages.success(request, _("Saved"))
            return redirect("email")
    return render(request, "accounts/email.html", {"form": form, "mailbox": current})


@require_POST
def confirm_again(request: HttpRequest) -> HttpResponse:
    actions.confirm_again(access.user_of(request))
    messages.success(request, _("Another link is on its way."))
    return redirect("email")


# Mail servers open links to scan them, so both of these act only on a POST.
@login_not_required
@form_page
def confirm(request: HttpRequest, code: str) -> HttpResponse:
    found = links.confirmation_link_mailbox(code)
    if found is None:
        raise NotFound(
            _("This link has expired, or the address has changed. Ask for another in your profile.")
        )
    if request.method == "POST":
        actions.confirm(found)
        return redirect(request.path)
    return render(request, "accounts/confirm_email.html", {"mailbox": found})


@csrf_exempt  # a mail app's own button posts here (RFC 8058)
@login_not_required
@form_page
def unsubscribe(request: HttpRequest, code: str) -> HttpResponse:
    found = links.unsubscribe_link_mailbox(code)
    if found is None:
        raise NotFound(_("That address has been removed already, and gets no more e-mail."))
    if request.method == "POST":
        actions.unsubscribe(found)
        found.refresh_from_db()
    return render(request, "accounts/unsubscribe.html", {"mailbox": found})

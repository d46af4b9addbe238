from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts import links
from accounts.forms import SignUpForm
from accounts.models import User
from accounts.views.entry import signed_up
from campaigns import access, actions
from campaigns.controls import blank_controls, done
from campaigns.forms import INVITE_INPUTS, ROLE
from campaigns.live.presence import with_presence
from campaigns.models import Role
from campaigns.roles import role_name
from campaigns.writing import refuse_if_archived
from rules.inputs import clean_all, read_form


@require_GET
def people(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = access.member_for(request, campaign_id)
    context = {
        "viewer": viewer,
        "members": with_presence(access.members_of(viewer.campaign)),
        "roles": [(role, role_name(viewer.campaign, role)) for role in Role.values],
    }
    if viewer.is_gm:
        context |= {
            "invites": viewer.campaign.invites.open().order_by("-pk"),
            "invite_controls": blank_controls(INVITE_INPUTS, "invite"),
            "links_are_local": links.work_on_this_computer_only(),
        }
    return render(request, "campaigns/people.html", context)


@require_POST
def invite(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm_for(request, campaign_id)
    actions.invite(member, **clean_all(INVITE_INPUTS, read_form(INVITE_INPUTS, request.POST)))
    return done()


@require_POST
def revoke_invite(request: HttpRequest, code: str) -> HttpResponse:
    invite = access.open_invite(code)
    actions.revoke_invite(access.member_for(request, invite.campaign_id), invite)
    return done()


@require_POST
def change_role(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    actions.change_role(access.gm_for(request, campaign_id), member_id, ROLE.clean(request.POST.get("role")))
    return done()


@require_POST
def remove(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    member = access.member_for(request, campaign_id)
    actions.remove_member(member, member_id)
    return HttpResponseClientRedirect(reverse("home")) if member_id == member.pk else done()


@login_not_required
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    """An invitation is also the way to an account, for someone who has none."""
    invite = access.open_invite(code)
    form = None
    if not isinstance(request.user, User):
        refuse_if_archived(invite.campaign)
        form = SignUpForm(request.POST or None)
        signed_up(request, form)
    if isinstance(request.user, User):
        if request.method == "POST":
            return redirect(actions.accept_invite(request.user, code).campaign)
        if access.memberships_of(request.user).filter(campaign=invite.campaign).exists():
            return redirect(invite.campaign)
    return render(request, "campaigns/join.html", {"invite": invite, "form": form})
